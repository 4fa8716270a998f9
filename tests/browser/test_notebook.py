"""The phone's screen in play, as a player uses it."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.late_game import TOKENS, prepare
from tests.browser.guests import (
    IPHONE,
    SHORT_PHONE,
    SMALLEST_PHONE,
    barriers,
    cut_short,
    hard_to_read,
    overflow,
    until,
)

BOXES = """(controls) => controls.map((control) => {
    const {x, y, right, bottom} = control.getBoundingClientRect();
    const guarded = control.hasAttribute("data-unsteady");
    return {name: control.ariaLabel ?? control.textContent, box: [x, y, right, bottom], guarded};
})"""
# Counts the tokens that reach down to the answer of the player's investigator, or its outline.
TOUCHED_TOKENS = """(answers) => answers.flatMap((answer) =>
    [...answer.closest(".block").querySelectorAll(".answers .token")].filter((token) =>
        token.getBoundingClientRect().bottom > answer.getBoundingClientRect().top - 0.9)).length"""


def boxes(phone, selector=".block"):
    return [found["box"] for found in phone.page.locator(selector).evaluate_all(BOXES)]


@pytest.fixture
def pair(evening):
    """The phone on turn and the other one, in a game of two."""
    evening.start("--players", "Ann,Bob")
    first = evening.public()["turn"]
    paths = evening.seat_paths()
    phones = [evening.phone(IPHONE, paths[seat]) for seat in (first, 1 - first)]
    for phone in phones:
        expect(phone.secret).to_be_visible()
    return phones


def test_round_8_of_five_fits_and_the_map_never_moves(evening):
    prepare(evening.folder / "state", stored=0)
    evening.start()
    token = TOKENS[evening.public()["turn"]]
    phone = evening.phone(IPHONE, f"/#token={token}", reduced_motion="reduce")
    expect(phone.secret).to_be_visible()
    for width, height in (SHORT_PHONE, IPHONE[::-1], IPHONE):
        phone.page.set_viewport_size({"width": width, "height": height})
        bricks, frame = boxes(phone), boxes(phone, ".city-frame")[0]
        assert len(bricks) == 14
        assert all(frame[1] <= top and bottom <= frame[3] for _, top, _, bottom in bricks)
        assert overflow(phone.page) == (0, 0)
        assert (cut_short(phone.page), hard_to_read(phone.page)) == ([], [])
        assert phone.page.locator(".visits .own").evaluate_all(TOUCHED_TOKENS) == 0

    card = phone.offered()[0]
    for step in (phone.tile(card), phone.button(f"Take {card}"), phone.button("Solve"), phone.news):
        step.click()
        assert boxes(phone) == bricks
        assert (barriers(phone.page), cut_short(phone.page)) == ([], [])
    expect(phone.page.locator("#log .logged")).to_have_count(35)


def test_a_clue_is_crossed_out_in_two_taps_and_marks_outlast_everything(evening, pair):
    phone, _ = pair
    phone.send("Downtown")
    expect(phone.page.locator("[data-covered]")).to_have_count(7)
    phone.page.reload()
    phone.page.locator(".visits:has(.own)").tap()
    phone.button("Cross out the rest").tap()
    outside = phone.marked()
    assert {"Lakeside", "Road House"} < outside and "Main Street" not in outside

    evening.stop()
    expect(phone.page.get_by_text("The table is not answering")).to_be_visible()
    assert boxes(phone, "#offline")[0][3] <= boxes(phone, ".strip-news")[0][1]
    for _ in ("crossed", "circled"):
        phone.big_card("Downtown").tap()
    assert phone.marked("circled") == {"Downtown"}
    evening.start()
    until(lambda: '"unsaved":[]' in phone.page.evaluate("localStorage['pi-table.marks']"))
    token = phone.page.evaluate("localStorage['pi-table.token']")
    other_browser = evening.phone(IPHONE, f"/#token={token}")
    until(lambda: other_browser.marked("circled") == {"Downtown"})
    assert other_browser.marked() == outside

    phone.page.reload()
    for _ in ("circled", "crossed", "the whole stroke"):
        phone.button("Undo").click()
    assert phone.marked() == phone.marked("circled") == set()
    until(lambda: other_browser.marked() == set())


def test_a_circled_solution_takes_two_taps_and_the_rival_is_warned_at_the_top(evening, pair):
    phone, rival = pair
    for card in rival.peek():
        phone.select(card)
        for _ in ("crossed", "circled"):
            phone.big_card(card).tap()
    phone.button("Solve").tap()
    phone.confirm("Yes, solve")
    expect(rival.news).to_contain_text(re.compile(r"^This is your last turn\. \w+ has solved"))
    assert sorted(evening.public()["scores"]) == [0, 7]


def test_a_prepared_move_waits_for_a_fresh_confirmation(evening, pair):
    phone, waiting = pair
    waiting.select("Lakeside")
    waiting.button("Send an investigator").click()
    waiting.button("Confirm on your turn").click(force=True)
    waiting.select("Downtown")
    phone.send("Trocadero")
    expect(waiting.panel).to_contain_text("An investigator to Lakeside?")
    assert evening.public()["moves"] == 1
    waiting.confirm("Yes, send one")
    assert evening.public()["moves"] == 2

    evening.press("Waterfront")
    expect(phone.page.locator("[data-selected] .plate")).to_have_text("Waterfront")
    expect(waiting.page.locator("[data-selected] .plate")).to_have_text("Lakeside")


def test_a_repeated_tap_marks_no_card_and_keeps_the_selection(evening):
    evening.start("--players", "Ann,Bob")
    phone = evening.phone_on_turn(IPHONE)
    page, clock, tiles = phone.page, phone.page.clock, evening.public()["tiles"]
    place = next(place for place in tiles if tiles[place]["crime"])
    clock.install(time=0)
    clock.pause_at(5)
    phone.tap(phone.tile(place), times=2)
    phone.button("Send an investigator").click()
    clock.run_for(600)
    yes = phone.button("Yes, send one").bounding_box()
    spot = yes["x"] + yes["width"] / 2, yes["y"] + yes["height"] / 2
    page.touchscreen.tap(*spot)
    expect(phone.big_card(place)).to_be_visible()
    for marked in (set(), set(), {tiles[place]["crime"]}):
        clock.run_for(600)
        page.touchscreen.tap(*spot)
        assert phone.marked() == marked


def test_the_longest_held_case_fits_the_smallest_phone(evening):
    evening.start("--players", "Ann,Bob")
    phone = evening.phone_on_turn(SMALLEST_PHONE)
    phone.secret.dispatch_event("pointerdown", {"button": 0})
    names = phone.dossier.locator(".exhibit bdi")
    expect(names).to_have_count(3)
    names.evaluate_all("(names) => names.forEach((name) => (name.textContent = 'Kidnapping'))")
    assert phone.dossier.evaluate("(box) => box.scrollWidth - box.clientWidth") == 0


def test_the_notebook_stays_in_use_during_a_countdown_but_makes_no_move(evening, pair):
    phone, rival = pair
    bricks, case = boxes(phone), phone.peek()
    phone.select("Lakeside")
    rival.choose("Table", "Deal this case again")
    expect(phone.news).to_contain_text("this case is dealt again")
    assert (boxes(phone), phone.peek()) == (bricks, case)
    phone.big_card("Lakeside").click()
    phone.button("Send an investigator").click()
    phone.button("Confirm on your turn").click(force=True)
    phone.button("Veto").click()
    expect(rival.news).to_contain_text("has vetoed it")
    assert (phone.marked(), evening.public()["moves"]) == ({"Lakeside"}, 0)
    phone.confirm("Yes, send one")
    assert evening.public()["moves"] == 1


def test_help_comes_in_steps_and_warns_before_a_hopeless_attempt(evening, pair):
    phone, rival = pair
    phone.send("Downtown")
    expect(phone.page.locator(".city [data-shaded]")).to_have_count(0)
    card = rival.offered()[0]
    rival.take(card)
    rival.choose("My notebook: plain", "Assisted")
    expect(phone.news).to_contain_text("assisted")
    shaded = rival.page.locator(".slot:has([data-shaded]):not(:has(.own))").last
    excluded = shaded.locator(".caption").text_content()
    shaded.click()
    expect(rival.panel.get_by_role("button", name=f"rules out {excluded}.")).to_be_visible()

    for step, says in [("Hint", "No marks yet"), ("A nudge", "Think about"), ("The reason", "")]:
        rival.button(step).click()
        expect(rival.panel).to_contain_text(says)
    rival.button("The move").click()
    openly = rival.page.locator(".city [data-shaded]").count()
    rival.secret.dispatch_event("pointerdown", {"button": 0})
    expect(rival.news).to_contain_text("It tells you most")
    assert rival.page.locator(".city [data-shaded]").count() > openly
    assert barriers(rival.page) == []
    rival.secret.dispatch_event("pointerup")
    assert "It tells you most" not in rival.page.content()

    rival.button("Solve").click()
    for card in ("Doc", "Murder", "Lakeside", excluded):
        rival.tile(card).click()
    expect(rival.news).to_contain_text("rules this out")


def test_the_keyboard_can_mark_and_move_and_a_repeated_key_confirms_nothing(evening, pair):
    phone, _ = pair
    keys = phone.page.keyboard
    phone.page.get_by_role("button", name="Lakeside").first.focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowLeft", "Enter"):
        keys.press(key)
    expect(phone.panel).to_have_accessible_name("Central Station")
    phone.panel.get_by_role("button", name="Central Station. Cross it out").press("Enter")
    expect(phone.page.locator("#news")).to_have_text("Central Station (crossed out)")
    phone.button("Send an investigator").press("Enter")
    keys.press("Enter")
    assert evening.public()["moves"] == 0
    for key in ("Tab", "Enter"):
        keys.press(key)
    expect(phone.page.locator("#news")).to_contain_text("investigator to Central Station")


WATCH_THE_CONTROLS = """() => {
    const boxes = () => new Map([...document.querySelectorAll("button, select, input")]
        .filter((control) => control.checkVisibility())
        .map((control) => [control, JSON.stringify(control.getBoundingClientRect())]));
    Object.assign(window, {changed: 0, unguarded: []});
    const {set} = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    Object.defineProperty(WebSocket.prototype, "onmessage", {set(handle) {
        set.call(this, (message) => {
            const before = boxes();
            handle(message);
            for (const [control, box] of boxes()) {
                if (before.get(control) === box) continue;
                changed++;
                if (getComputedStyle(control).pointerEvents !== "none")
                    unguarded.push(control.outerHTML);
            }
        });
    }});
    dispatchEvent(new Event("online"));
}"""


def test_whatever_the_table_sends_a_control_stays_or_ignores_the_next_tap(evening):
    evening.start()
    ann, bob = evening.phone(IPHONE), evening.phone(IPHONE)
    ann.join(evening, "Ann", "red")
    ann.page.evaluate(WATCH_THE_CONTROLS)
    lobby = boxes(ann, ".item")
    bob.join(evening, "Bob", "blue")
    expect(ann.page.locator(".seats b")).to_have_text(["Ann", "Bob"])
    assert boxes(ann, ".item") == lobby

    bob.choose("Start the game")
    expect(ann.secret).to_be_visible()
    if ann.on_turn():
        ann.send("Downtown")
    ann.page.evaluate("unguarded = []")
    ann.select("Lakeside")
    bob.take(bob.offered()[0])
    expect(ann.title).to_have_text("Your turn")
    evening.press("Waterfront")
    expect(ann.panel).to_have_accessible_name("Waterfront")
    bob.choose("Table", "Pause")
    expect(ann.button("Veto")).to_be_visible()
    assert ann.page.evaluate("changed") > 20
    assert ann.page.evaluate("unguarded") == []
