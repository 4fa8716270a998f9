import json

import pytest
from playwright.sync_api import expect

from pi_engine.bundle import bundled
from tests.browser.guests import (
    SMALLEST_PHONE,
    TABLET,
    WORDS,
    cut_short,
    enlarge_the_text,
    hard_to_read,
    overflow,
)

pytestmark = pytest.mark.browsers
AS_IT_LANDS = """(answer) => {
    answer.getAnimations().forEach((each) => each.finish());
    answer.style.scale = 3;
}"""

OUTSIDE_THEIR_PLACE = """(pieces) => pieces.filter((piece) => {
    const [inner, outer] = [piece, piece.closest(".place")].map((e) => e.getBoundingClientRect());
    return inner.right > outer.right || inner.bottom > outer.bottom;
}).length"""


def plain_words(page, names):
    """The pseudo-language doubles every vowel, so a plain one has bypassed the catalogue."""
    found = []
    for text, _, kept in page.evaluate(WORDS):
        for name in sorted(names, key=len, reverse=True):
            text = text.replace(name, "")
        if not kept and set(text) & set("aeiou"):
            found.append(text)
    return found


def cards_of(table):
    return [card for at, tiles in table["tiles"].items() for card in (at, *tiles.values()) if card]


def test_every_word_is_translated_and_fits_the_smallest_phone(evening):
    evening.start("--players", "ANN,BOB", settings='[table]\nlanguage = "de"')
    phone = evening.phone_on_turn(SMALLEST_PHONE, locale="qps")
    page, cards = phone.page, cards_of(evening.public())

    def readable():
        phone.settled()
        assert (plain_words(page, cards), hard_to_read(page), overflow(page)[0]) == ([], [], 0)

    readable()
    page.locator(".slot:has([data-offered])").first.click()
    for _ in ("Take", "Yes"):
        readable()
        phone.panel.locator(".primary").first.click()
    expect(page.locator(".own")).to_have_count(1)
    readable()
    assert cut_short(page) == []
    translatable = [text for text, _, kept in page.evaluate(WORDS) if not kept and text in cards]
    assert translatable == []

    enlarge_the_text(page)
    assert (overflow(page)[0], cut_short(page)) == (0, [])
    page.locator(".own").evaluate(AS_IT_LANDS)
    assert overflow(page)[0] == 0

    phone.open_the_menu()
    page.locator("#language").select_option("fr")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    page.goto(f"{page.url}table")
    expect(page.locator("html")).to_have_attribute("lang", "de")


@pytest.mark.parametrize(("code", "names"), [("de", "german"), ("fr", "french"), ("es", "spanish")])
def test_no_language_breaks_a_word_on_the_smallest_phone(evening, code, names):
    names = json.dumps(str(bundled("examples") / f"{names}.toml"))
    evening.start("--players", "Maximiliane,Bob", settings=f"[table]\nnames = {names}")
    page = evening.phone_on_turn(SMALLEST_PHONE, locale=code).page
    expect(page.locator("html")).to_have_attribute("lang", code)
    assert (hard_to_read(page), cut_short(page), overflow(page)[0]) == ([], [], 0)
    enlarge_the_text(page)
    assert (hard_to_read(page), cut_short(page), overflow(page)[0]) == ([], [], 0)


def test_the_table_screen_shows_five_investigators_at_one_place(evening):
    evening.start("--players", "Ann,Bob,Cat,Dan,Eve")
    screen = evening.visit("/table", TABLET)
    picture = json.loads(
        screen.evaluate(
            "new Promise((got) => new WebSocket('/ws/table').onmessage = (m) => got(m.data))"
        )
    )
    said = [
        f"Maximilian {seat}'s investigator: 1 disc and 2 cubes (1 here, 2 next door)."
        for seat in range(5)
    ]
    picture["clues"] = [
        {"seat": seat, "location": 6, "lamp": "investigator", "discs": 1, "cubes": 2, "text": text}
        for seat, text in enumerate(said)
    ]
    picture["lines"] = ["Central Station: take the Frenchy card", "Hold to do it.", *said]
    screen.route_web_socket("**/ws/table", lambda table: table.send(json.dumps(picture)))
    screen.reload()

    expect(screen.locator(".report")).to_have_count(5)
    assert screen.locator(".report").evaluate_all(OUTSIDE_THEIR_PLACE) == 0
    assert (screen.locator(".note p").count(), cut_short(screen)) == (7, [])
