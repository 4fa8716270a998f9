"""The firmware under MicroPython: what it draws, and what its keys do."""

import json

import pytest
import segno
import zxingcpp

from pi_engine.handhelds.protocol.link import LONGEST_LINE
from pi_engine.handhelds.simulator import pico
from pi_engine.lights.palette import ON_SCREEN
from tests.firmware import reading
from tests.firmware.conftest import HOME

CASE = {"type": "secret", "label": "the case you hold", "text": "Bob's case\nPop\nRick's Café"}
NAME = {"type": "entry", "id": 7, "label": "Your name", "text": "", "longest": 4}


def text(words, **fields):
    return {"type": "text", "text": words, **fields}


def menu(*items):
    items = [{"label": item} if isinstance(item, str) else item for item in items]
    return {"type": "menu", "items": [{"id": n, **item} for n, item in enumerate(items)]}


def show(script, unit, title, *blocks, **fields):
    script.show(title, *blocks, **fields)
    unit.sees(title)


def chosen(script, unit, count):
    unit.until(lambda: len(script.choices()) >= count)
    return [message["item"] for message in script.choices()]


def test_the_held_case_is_there_while_the_key_is_down_and_gone_after(script, unit):
    show(script, unit, "Your turn", CASE, menu("Solve"))
    before = unit.pico.picture
    assert unit.text() == "Your turn Hold X to see the case you hold Solve"
    unit.pico.hold("x")
    assert unit.text() == "For your eyes Bob's case Pop Rick's Café"
    unit.tap("a")
    unit.pico.hold()
    assert unit.pico.picture == before
    assert script.choices() == []


def test_a_held_case_follows_the_table_and_scrolls(script, unit):
    show(script, unit, "Notebook", CASE)
    unit.pico.hold("x")
    script.show("Notebook", CASE | {"text": "\n".join(f"Clue {n}" for n in range(12))})
    unit.sees("Clue 9")
    unit.tap("down")
    assert unit.rows()[-1] == "Clue 11"
    show(script, unit, "Scores")
    assert unit.text() == "Scores"


@pytest.mark.parametrize("style", ["plain", "strong"])
def test_every_letter_of_the_protocol_can_be_read_back(script, unit, style):
    letters = "".join(map(chr, [*range(0x21, 0x7F), *range(0xC0, 0x100)])).replace("|", "")
    letters += "¡¿«»œŒ„“”"
    show(script, unit, "Letters", text(letters + "\u4e2d", style=style))
    assert "".join(unit.rows()[1:]) == letters + "?"


def test_the_widest_names_lose_no_letter(script, unit):
    player, card = "W" * 12, "W" * 18
    item = {"label": card, "rgb": "#e8483b", "role": "back"}
    script.show(f"{player} took {card}", menu(item), colour="red", rgb="#e8483b")
    unit.sees("took")
    assert unit.text().count("W") == 12 + 18 + 18


def test_each_colour_has_its_band_and_symbol(script, unit):
    for (colour, rgb), symbol in zip(ON_SCREEN.items(), reading.SYMBOLS.values(), strict=True):
        show(script, unit, colour, colour=colour, rgb=rgb)
        assert unit.rows()[0] == f"{symbol} {colour}"
        band = unit.pico.picture.getpixel((200, 10))
        assert band == pytest.approx(tuple(bytes.fromhex(rgb[1:])), abs=8)


def test_a_long_menu_scrolls_and_wraps_without_the_table(script, unit):
    show(script, unit, "Where?", menu(*(f"Place {n}" for n in range(14))))
    for n in [*range(14), 0]:
        assert unit.cursor() == f"Place {n}"
        unit.tap("down")
    unit.tap("up", "up", "press")
    assert chosen(script, unit, 1) == [13]
    assert script.choices()[0]["revision"] == script.screen["revision"]


def test_a_held_joystick_runs_to_the_end_and_stops(script, unit):
    show(script, unit, "Where?", menu(*(f"Place {n}" for n in range(14))))
    unit.pico.change(4000, keys=["down"])
    assert unit.cursor() == "Place 13"


def test_a_bouncing_key_chooses_once(script, unit):
    show(script, unit, "Sure?", menu("Yes", "No"))
    unit.pico.play([(600, {}), (0, {"keys": ["a"]}), (0, {"keys": []}), (90, {"keys": ["a"]})])
    unit.pico.hold()
    unit.tap("down", "a")
    assert chosen(script, unit, 2) == [0, 1]


def test_text_before_and_after_a_menu_can_all_be_read(script, unit):
    before, after = ([f"{word} {n}" for n in range(25)] for word in ("Before", "After"))
    show(script, unit, "Rules", text("\n".join(before)), menu("Go"), text("\n".join(after)))
    seen = {row for picture in unit.read_through() for row in reading.rows(picture)}
    assert seen == {"Rules", "Go", *before, *after}


def test_nothing_is_chosen_unseen(script, unit):
    show(script, unit, "Rules", text("Line\n" * 30), menu("End the game", "Stay"))
    unit.tap("a")
    assert unit.cursor() == "End the game"
    unit.tap("down", "a")
    assert chosen(script, unit, 1) == [1]


def test_the_cursor_stays_while_the_page_does(script, unit):
    show(script, unit, "Waiting", menu("Cards", "Tiles"), page="home")
    unit.tap("down")
    show(script, unit, "Still waiting", menu("Clues", "Cards", "Tiles"), page="home")
    assert unit.cursor() == "Tiles"
    show(script, unit, "Changed", menu("Clues", "Cards", "Tiles: off"), page="home")
    assert unit.cursor() == "Tiles: off"
    show(script, unit, "Your turn", menu("Solve", "Tiles: off"), page="turn", attention=True)
    assert unit.cursor() == "Solve"


def test_a_turn_is_told_at_the_top_and_leaves_the_cursor_where_it_was(script, unit):
    cards = menu(*(f"Card {n}" for n in range(14)))
    show(script, unit, "Marks", cards, page="marks")
    unit.tap(*["down"] * 12)
    script.show("Marks", text("It is your turn."), cards, page="marks", attention=True)
    unit.sees("It is your turn.")
    unit.tap("a")
    assert (unit.cursor(), script.choices()) == ("Card 12", [])


def test_a_page_that_fills_in_later_is_still_read_from_its_top(script, unit):
    show(script, unit, "Ann wins", menu("Leave"), page="end")
    ranks = [text(f"Rank {n}") for n in range(15)]
    script.show("Ann wins", *ranks, menu("Again", "Leave"), page="end")
    unit.sees("Rank 0")
    unit.tap("a")
    assert unit.cursor() == "Again"


def test_going_back_finds_the_cursor_but_a_new_turn_does_not(script, unit):
    script.answering = False

    def leads_to(key, page):
        sent = len(script.choices())
        unit.tap(key)
        chosen(script, unit, sent + 1)
        show(script, unit, page, menu("One", "Two", {"label": "Back", "role": "back"}), page=page)
        return unit.cursor()

    show(script, unit, "Home", menu("One", "Two"), page="Home")
    unit.tap("down")
    assert [leads_to("a", "Options"), leads_to("a", "Home")] == ["One", "Two"]
    assert [leads_to("a", "Hint"), leads_to("a", "Nudge"), leads_to("b", "Home")][-1] == "Two"
    assert [leads_to("a", "Cards"), leads_to("a", "Sure"), leads_to("a", "Home")][-1] == "One"


@pytest.mark.parametrize("together", ["1 disc", "-2 points", "carte ?"])
def test_no_line_ends_between_words_that_belong_together(script, unit, together):
    for filler in range(24, 42, 2):
        show(script, unit, f"Try {filler}", text(f"{'l' * filler} {together}"))
        assert any(row.endswith(together) for row in unit.rows())


def test_back_rules_and_lamps_have_keys(script, unit):
    roles = [{"label": role, "role": role} for role in ("back", "rules", "my-lamps")]
    show(script, unit, "Menu", menu("Other", *roles))
    assert unit.rows()[2:5] == ["back B", "rules >", "my-lamps Y"]
    unit.tap("b", "right", "y")
    assert chosen(script, unit, 3) == [1, 2, 3]
    show(script, unit, "Other menu", menu("Other", *roles))
    unit.tap("left")
    assert chosen(script, unit, 4)[-1] == 1


def test_a_name_is_typed_corrected_and_sent_with_the_latest_revision(script, unit):
    show(script, unit, "Join", NAME, page="join")
    unit.tap("a")
    unit.type("Zoëxxx")
    assert unit.rows()[3] == "Zoëx_"
    show(script, unit, "Join us", NAME, menu("Join as blue"), page="join")
    unit.tap("b", "y")
    chosen(script, unit, 1)
    revision = script.screen["revision"]
    entered = {"type": "enter", "revision": revision, "seq": 1, "item": 7, "text": "Zoë"}
    assert script.choices() == [entered]


def test_the_pairing_digit_is_big(script, unit):
    for digit in range(10):
        show(script, unit, f"Find {digit}", text(str(digit), style="big"))
        assert reading.big_digit(unit.pico.picture) == digit


@pytest.mark.parametrize(
    "words", ["http://192.0.2.7:8000/", f"WIFI:T:WPA;S:{'n' * 32};P:{'p' * 50};;"]
)
def test_a_camera_reads_the_qr_code_even_below_text(script, unit, words):
    code = ["".join(map(str, row)) for row in segno.make_qr(words, error="L").matrix]
    show(script, unit, "Phones", text("One\nTwo\nThree\nFour"), text("Scan\n" * 6, qr=code))
    read = {found.text for shot in unit.read_through() for found in zxingcpp.read_barcodes(shot)}
    assert read == {words}


def test_a_refusal_shows_for_a_few_seconds(script, unit):
    script.send({"type": "refused", "code": "illegal", "reason": "It is not your turn."})
    unit.sees("It is not your turn.")
    unit.until(lambda: unit.text() == "Welcome", hurry=200)


def test_what_a_later_table_may_add_is_ignored(script, unit):
    script.send({"type": "fanfare"})
    show(script, unit, "New", {"type": "video"}, text("Old", style="neon", size=3), mood="grim")
    assert unit.text() == "New Old"


def test_the_backlight_dims_when_idle_and_wakes_for_a_key_or_a_turn(script, unit):
    assert unit.pico.backlight == 1
    unit.until(lambda: unit.pico.backlight < 0.1, hurry=1000)
    unit.tap("down")
    assert unit.pico.backlight == 1
    unit.until(lambda: unit.pico.backlight < 0.1, hurry=1000)
    show(script, unit, "Bob's turn")
    assert 0 < unit.pico.backlight < 0.1
    show(script, unit, "Your turn", attention=True)
    assert unit.pico.backlight == 1


def test_the_battery_shows_only_with_a_gauge(script, switch_on):
    unit = switch_on({HOME.ssid: script.at_the_gateway()})

    def bars():
        pixels = [unit.pico.picture.getpixel((x, 10)) for x in (214, 218, 222, 226, 230)]
        return pixels.count(reading.WHITE) if pixels[0] == reading.BLACK else None

    unit.sees("Welcome", hurry=100)
    assert bars() is None
    for millivolts, level in (4200, 4), (3600, 2), (3050, 0):
        unit.pico.change(millivolts=millivolts)
        unit.until(lambda level=level: bars() == level, hurry=1000)


@pytest.mark.parametrize(
    "fill",
    [
        lambda n: menu(*"abcdefghij" * (n // 10)),
        lambda n: text("ab\n" * n),
        lambda n: text("W" * n),
        lambda n: text("é" * n),
        lambda n: CASE | {"text": "Doc: no\n" * n},
    ],
)
def test_the_fullest_screens_fit_the_heap_with_room_to_spare(script, request, monkeypatch, fill):
    monkeypatch.setattr(pico, "HEAP", "152K")
    unit = request.getfixturevalue("unit")
    count = 2000
    while len(json.dumps(fill(count), separators=(",", ":"))) > LONGEST_LINE - 100:
        count -= 10
    for turn in range(5):
        show(script, unit, f"Full {turn}", fill(count))
        unit.tap("x", "up")
    assert unit.pico.boots == 1
