import re
import shutil

import pytest
from playwright.sync_api import expect

from pi_engine.deduction.case_sets import index_cases
from pi_engine.game.moves import Accuse, TakeEvidence
from pi_engine.table.features.ending import BackToLobby
from pi_engine.table.features.games import Start
from pi_engine.table.features.moves import MakeMove
from pi_engine.testing import SimulatedTable
from pi_engine.testing.table import SEAT_TOKENS
from tests.browser.guests import (
    CUT_SHORT,
    IPHONE,
    SMALLEST_PHONE,
    TABLET,
    WATCH_THE_CONTROLS,
    barriers,
    hard_to_read,
    overflow,
)
from tests.internals import feed
from tests.players import game_of

pytestmark = pytest.mark.browsers

NAMES = ["Ann", "Maximilianne", "Zoë", "Bartholomew", "<b>Eve"]
BADGES_OFF_THE_LINE = """(curves) => curves.filter((curve) => {
    const line = curve.querySelector("polyline"), points = line.points;
    const end = points.getItem(points.length - 1).matrixTransform(line.getScreenCTM());
    const {x, y, width, height} = curve.querySelector(".badge").getBoundingClientRect();
    return Math.hypot(x + width / 2 - end.x, y + height / 2 - end.y) > 2;
}).length"""


def finish(table):
    while (game := game_of(table)).turn is not None:
        case = game.minigames[-1].deal.cases[game.turn]
        feed(table, MakeMove(game.turn, Accuse(case), game.moves))


def play_badly(table):
    """Each takes a card, and then names a case that its answer has ruled out."""
    for turn in range(2 * len(NAMES)):
        game = game_of(table)
        minigame, seat = game.minigames[-1], game.turn
        if turn < len(NAMES):
            move = TakeEvidence(minigame.display[0])
        else:
            asked, answer = minigame.turns[turn - len(NAMES)], minigame.deal.layout.answer
            cases = index_cases(game.city).each(index_cases(game.city).all)
            move = Accuse(next(c for c in cases if answer(asked.move, c) != asked.answer))
        feed(table, MakeMove(seat, move, game.moves))


@pytest.fixture
def played(evening):
    """A table at the end of its twelfth game, which began badly."""
    with SimulatedTable.new(NAMES, seed=1, cases=1) as table:
        for _ in range(11):
            finish(table)
            feed(table, BackToLobby())
            feed(table, Start())
        play_badly(table)
        finish(table)
        table._service.close()
        shutil.copytree(table.folder, evening.folder / "state")
    evening.start()
    return evening


def test_a_mistake_is_shown_on_the_phone_the_table_screen_and_the_history(played):
    screen = played.visit("/table", TABLET, reduced_motion="reduce")
    expect(screen.locator(".honour")).to_have_count(5)
    expect(screen.locator(".solution .icon")).to_have_count(15)
    assert screen.locator(".closed, .closed li, #headline").evaluate_all(CUT_SHORT) == []
    assert (overflow(screen), barriers(screen)) == ((0, 0), [])
    ranked, revealed = (screen.locator(f"{side} .who b") for side in (".winners", ".reveal"))
    assert ranked.all_text_contents() == revealed.all_text_contents()

    ann = played.phone(SMALLEST_PHONE, f"/#token={SEAT_TOKENS[0]}", reduced_motion="reduce")
    expect(ann.page.locator(".winners > li")).to_have_count(5)
    assert (hard_to_read(ann.page), barriers(ann.page)) == ([], [])
    expect(ann.item("Look up")).to_have_count(0)
    ann.choose("The story of the case, move by move")
    ann.button("Next").click()
    verdict = ann.page.locator(".verdict")
    expect(verdict).to_contain_text("Already ruled out")
    expect(verdict).to_contain_text("had got")
    expect(ann.page.locator("[data-mark=circled]")).to_have_count(1)
    assert (overflow(ann.page)[0], barriers(ann.page)) == (0, [])
    ann.page.set_viewport_size({"width": IPHONE[0], "height": IPHONE[1]})
    expect(ann.page.locator(".map-key")).to_be_in_viewport(ratio=1)

    screen.goto(screen.url.removesuffix("/table") + "/history#game=12")
    expect(screen.locator(".curve polyline")).to_have_count(5)
    assert screen.locator(".curve").evaluate_all(BADGES_OFF_THE_LINE) == 0
    for name in ("Case 1", "Ann", "Next"):
        screen.get_by_role("button", name=name).first.click()
    expect(screen.locator(".why")).to_have_text(verdict.locator(".why").inner_text())
    assert barriers(screen) == []


def test_the_history_works_out_skill_and_back_returns_to_the_same_place(played):
    page = played.visit("/history", SMALLEST_PHONE)
    expect(page.get_by_role("row", name="Ann").locator("td").last).to_have_text(re.compile(r"\d"))
    oldest = page.get_by_role("link", name="Game 1", exact=True)
    oldest.click(trial=True)
    place = page.evaluate("scrollY")
    oldest.click()
    expect(page.locator(".winners")).to_be_visible()
    assert (place > 500, page.evaluate("scrollY")) == (True, 0)
    page.go_back()
    expect(oldest).to_be_in_viewport()
    assert page.evaluate("scrollY") == place

    page.get_by_role("link", name="<b>Eve").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Eve")
    page.get_by_label("From game").fill("11")
    page.keyboard.press("Enter")
    expect(page.locator(".totals dd").first).to_have_text("2")
    assert (overflow(page)[0], hard_to_read(page), barriers(page)) == (0, [], [])


def test_a_control_of_the_history_that_moves_or_leads_elsewhere_ignores_the_next_tap(played):
    page = played.visit("/history#game=99", SMALLEST_PHONE, has_touch=True)
    title = page.get_by_role("heading", level=1)
    expect(page.get_by_role("alert")).to_contain_text("no finished game")
    expect(page.get_by_role("link", name="Table screen")).to_be_visible()
    page.evaluate(WATCH_THE_CONTROLS)
    for address, heading in [
        ("game=12", "Game 12"),
        ("", "Past games"),
        ("person=Ann", "Ann"),
        ("person=Zoë", "Zoë"),
        ("", "Past games"),
    ]:
        page.evaluate("(address) => location.hash = address", address)
        expect(title).to_have_text(heading)
    changed = page.evaluate("changed")
    assert changed["unguarded"] == []
    assert {"All games", "Table screen", "Game 12", "Ann"} <= set(changed["guarded"])
    played.complaints.remove(next(line for line in played.complaints if "/games/99" in line))
