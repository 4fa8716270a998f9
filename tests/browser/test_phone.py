import json

import pytest
from playwright.sync_api import expect

from tests.browser.guests import barriers, until


@pytest.fixture
def ann(evening):
    """A phone of its own in Ann's seat, in a game against Bob."""
    evening.start("--players", "Ann,Bob")
    phone = evening.phone(path=evening.seat_paths()[0])
    expect(phone.secret).to_be_visible()
    return phone


def test_the_secret_is_in_the_page_only_while_it_is_held(ann):
    page = ann.page
    finger = page.context.new_cdp_session(page)
    box = ann.secret.bounding_box()
    spot = {"x": box["x"] + 20, "y": box["y"] + 20}

    def touch(phase, *points):
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": points})

    def mouse_down():
        ann.secret.hover()
        page.mouse.down()

    def key_down():
        page.keyboard.up("Space")
        ann.secret.focus()
        page.keyboard.down("Space")

    for hold, let_go in [
        (lambda: touch("Start", spot), lambda: touch("End")),
        (lambda: touch("Start", spot), lambda: touch("Cancel")),
        (mouse_down, page.mouse.up),
        (mouse_down, lambda: page.mouse.move(100, 100)),
        (key_down, lambda: page.keyboard.up("Space")),
        (key_down, lambda: page.keyboard.press("Shift+Tab")),
        (key_down, lambda: page.evaluate("dispatchEvent(new Event('blur'))")),
    ]:
        hold()
        expect(ann.dossier).to_contain_text("not yours")
        let_go()
        until(lambda: "not yours" not in page.content())

    key_down()
    expect(ann.dossier).to_contain_text("not yours")
    assert barriers(page) == []


def test_a_screen_reader_gets_the_secret_and_the_glass_does_not(ann):
    case = ann.peek()
    ann.page.get_by_role("button", name="Use earphones").press("Enter")
    heard = ann.page.get_by_role("status").filter(has_text="not yours")
    assert heard.locator("bdi").all_text_contents() == case
    assert heard.bounding_box()["width"] == 1
    ann.page.keyboard.press("Tab")
    assert "not yours" not in ann.page.content()


def test_the_browsers_back_goes_back_a_page_at_a_time(ann):
    home = ann.title.inner_text()
    ann.choose("Rules", "Cards")
    expect(ann.title).to_have_text("Cards")
    for title in ("Rules", home):
        ann.page.evaluate("history.back()")
        expect(ann.title).to_have_text(title)
    ann.choose("Rules", "Back")
    expect(ann.title).to_have_text(home)
    until(lambda: ann.page.evaluate("history.state") is None)
    for opener in (ann.button("Menu"), ann.news):
        opener.click()
        expect(ann.page.get_by_role("dialog")).to_be_visible()
        ann.page.go_back()
        expect(ann.page.get_by_role("dialog")).to_be_hidden()
        expect(ann.title).to_have_text(home)
    ann.button("Solve").click()
    ann.page.go_back()
    expect(ann.panel).to_have_accessible_name("Evidence cards")


def test_a_phone_finds_its_seat_after_a_reload_and_a_power_cut(evening, ann):
    case = ann.peek()
    assert "token" not in ann.page.url
    ann.page.reload()
    assert ann.peek() == case

    evening.stop()
    expect(ann.page.get_by_text("The table is not answering")).to_be_visible()
    ann.open_the_menu()
    ann.page.locator("#language").select_option("fr")
    expect(ann.page.locator("html")).to_have_attribute("lang", "en")
    evening.start()
    expect(ann.page.locator("html")).to_have_attribute("lang", "fr")
    assert ann.peek() == case

    evening.stop()
    with ann.page.expect_event("load"):  # As after an upgrade: the page is out of date.
        evening.start(settings='[table]\nlanguage = "de"')
    assert ann.peek() == case


def test_a_phone_hangs_up_on_a_silent_socket_and_when_it_is_unlocked(evening):
    evening.start()
    page = evening.phone().page
    sockets = []
    page.clock.install()
    page.route_web_socket("**/ws/handheld", lambda silent: sockets.append(silent))
    page.reload()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))

    def calls():
        page.evaluate("0")
        return len(sockets)

    before = until(calls)
    page.clock.run_for(10_000)
    later = until(lambda: calls() > before and calls())
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    until(lambda: calls() > later)


def test_blocks_with_nothing_to_say_take_no_room(evening):
    evening.start()
    page = evening.phone().page
    blocks = [
        {"type": "text", "text": "", "hint": {}},
        {"type": "from-a-later-release"},
        {"type": "text", "text": "Wrong: -2 points."},
    ]
    screen = {"type": "screen", "revision": 1, "page": "home", "title": "Hello", "blocks": blocks}
    page.route_web_socket("**/ws/handheld", lambda table: table.send(json.dumps(screen)))
    page.reload()

    expect(page.locator("h1")).to_have_text("Hello")
    assert page.locator(".blocks > *").all_text_contents() == ["Wrong: −2\N{NO-BREAK SPACE}points."]


def test_typing_goes_on_while_someone_else_joins(evening):
    evening.start()
    ann, bob = evening.phone((360, 300)), evening.phone()
    ann.page.get_by_label("Your name").press_sequentially("An")
    ann.page.evaluate("scrollTo(0, 20)")

    bob.join(evening, "Bob", "red")
    expect(ann.item("Join as red")).to_have_count(0)
    assert ann.page.evaluate("scrollY") == 20

    ann.page.keyboard.type("n")
    ann.choose("Join as blue")
    ann.press_the_sign(evening)
    expect(bob.page.locator(".seats b")).to_have_text(["Bob", "Ann"])


def test_a_name_outlasts_a_reload_and_nobody_joins_without_it(evening):
    evening.start()
    phone = evening.phone()
    name, too_long = phone.page.get_by_label("Your name"), phone.page.locator(".entry em")
    name.press_sequentially("Bartholomew Jr")
    phone.page.reload()
    expect(name).to_have_value("Bartholomew Jr")
    expect(too_long).to_have_text("At most 12 characters.")
    phone.choose("Join as blue")
    expect(phone.page.locator("#refusal")).to_contain_text("12")
    phone.settled()
    expect(phone.title).to_have_text("Welcome to P.I.")

    name.fill("Detective 🕵️‍♀️🕵️‍♀️")
    expect(too_long).to_have_count(0)
    phone.choose("Join as blue")
    expect(phone.title).to_have_text("Find your place")


def test_what_is_typed_is_sent_by_its_own_button_and_by_nothing_else(evening):
    evening.start()
    ann = evening.phone()
    ann.join(evening, "Ann", "red")
    ann.choose("Add a bot", "Easy", "Players: 2", "Ann")
    name = ann.page.get_by_label("Name", exact=True)
    name.fill("Half")
    ann.choose("Back", "Easy bot")
    expect(name).to_have_value("Easy bot")
    name.fill("Half")
    ann.choose("Sit one earlier")
    expect(ann.item("Sit one later")).to_be_visible()
    name.fill("Rob")
    ann.choose("OK")
    until(lambda: [player["name"] for player in evening.public()["players"]] == ["Rob", "Ann"])
