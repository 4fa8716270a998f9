"""The notebook, by the phone page's messages and by a unit's menus."""

import json
from itertools import count

import pytest

from pi_engine.game.moves import Investigate
from pi_engine.game.players import Colour
from pi_engine.table.features.notebook_levels import SetNotebook
from pi_engine.table.model.saved import NotebookLevel
from pi_engine.testing import SimulatedTable
from tests.internals import feed
from tests.players import CITY, LOCATIONS, move_by_handheld, place_of, whole_text

SEQ = count()


def phone_of(table, seat):
    return table.new_handheld("phone", twin_of=table.handheld(seat))


def tap(table, phone, **message):
    """Sends what the page would, and returns the refusal."""
    phone.refusal = None
    key = message.pop("key", None) or phone.screen["notebook"]["key"]
    phone.send(json.dumps({"key": key, "seq": next(SEQ), **message}).encode())
    table.advance(0.1)
    return phone.refusal


def test_a_move_counts_once_and_only_for_the_seat_on_turn(table):
    ann, bob = phone_of(table, 0), phone_of(table, 1)
    move = {"type": "move", "after": 0, "kind": "investigator", "cards": ["Downtown"]}
    anns_key = ann.screen["notebook"]["key"]
    assert tap(table, bob, **move)
    assert tap(table, bob, key=anns_key, **move)
    assert tap(table, table.new_handheld("phone"), key=anns_key, **move)
    for wrong in ({"after": 1}, {"cards": []}, {"cards": ["Doc"]}, {"kind": "attempt"}):
        assert tap(table, ann, **move | wrong)
    assert table.public_view()["moves"] == 0
    assert tap(table, ann, **move) is None
    assert tap(table, ann, **move)
    assert table.public_view()["moves"] == 1


def test_marks_show_in_the_open_whatever_the_card_and_outlast_a_restart(table):
    ann, unit = phone_of(table, 0), table.handheld(0)
    suspect, crime, location = ann.secret.splitlines()[1:4]
    marks = [[suspect, "crossed"], [crime, "circled"], [location, "crossed"], [location, None]]
    assert tap(table, ann, type="mark", marks=marks) is None
    assert tap(table, ann, type="mark", marks=[[location, "crossed"], ["Nobody", "crossed"]])
    table.restart()
    view = ann.screen["notebook"]
    assert (view["crossed"], view["circled"]) == ([suspect], [crime])
    assert phone_of(table, 1).screen["notebook"]["crossed"] == []
    unit.choose("Notebook", "Pencil marks", "Suspects")
    assert f"x {suspect}" in unit.choices
    unit.choose(f"x {suspect}", f"o {suspect}")
    assert ann.screen.get("notebook") is None and suspect in unit.choices


def test_a_units_pencil_list_follows_the_map_and_has_the_strokes_of_a_clue(table):
    ann, phone = table.handheld(0), phone_of(table, 0)
    move_by_handheld(table, Investigate("Lakeside"))
    offered = phone.screen["notebook"]["clues"][0]["strokes"]
    ann.choose("Notebook", "Pencil marks", "Suspects")
    places = [LOCATIONS.index(place_of(table, card)) for card in ann.choices[:12]]
    assert places == sorted(places)
    ann.choose("Back", "From a clue", "Your investigator at Lakeside")
    assert ann.choices[:-1] == [stroke["label"] for stroke in offered]
    ann.choose("Cross out the rest", *["Back"] * 4)
    assert set(phone.screen["notebook"]["crossed"]) == set(offered[-1]["cards"])
    ann.choose("Notebook", "Pencil marks", "From a clue", "Your", "Cross out the rest: undo")
    ann.choose(*["Back"] * 4)
    assert phone.screen["notebook"]["crossed"] == []


def test_help_is_taken_in_everyones_sight_and_comes_in_steps(table):
    ann, bob, phone = table.handheld(0), table.handheld(1), phone_of(table, 0)
    for location in ("Downtown", "Lakeside", "Waterfront"):
        move_by_handheld(table, Investigate(location))
    assert phone.screen["notebook"]["help"] is None
    ann.choose("My notebook: plain", "Assisted")
    assert "Ann's notebook is now assisted." in whole_text(bob)
    help = phone.screen["notebook"]["help"]
    ann.choose("Notebook")
    for label, step in [("Hint", "check"), ("A nudge", "nudge"), ("The reason", "reason")]:
        ann.choose(label)
        assert help[step]["text"] in ann.text
    ann.choose("The move")
    assert "It tells you most" in ann.secret and "It tells you most" not in ann.text

    excluded = next(card for card in help["ruled_out"] if card in CITY.locations)
    ann.choose("Back", "Back", "Solve", "Doc", "Murder", excluded)
    assert "Your investigator at Downtown rules this out." in ann.text


@pytest.mark.parametrize("mode", ["together", "puzzle"])
def test_those_who_share_a_case_share_their_marks_and_a_puzzle_gets_no_help(mode):
    with SimulatedTable.new(["Ann", "Bob"], mode=mode) as table:
        ann, bob = phone_of(table, 0), phone_of(table, 1)
        feed(table, SetNotebook(Colour.BLUE, NotebookLevel.COACH))
        tap(table, ann, type="mark", marks=[["Doc", "crossed"]])
        view = bob.screen["notebook"]
        assert (view["crossed"], view["help"] is None) == (["Doc"], mode == "puzzle")
        assert bob.secret is None


def test_a_helped_unit_lists_what_is_left_first_and_names_each_clue_once(table):
    ann, phone = table.handheld(0), phone_of(table, 0)
    for location in ("Downtown", "Lakeside", "Waterfront"):
        move_by_handheld(table, Investigate(location))
    ann.choose("Solve", "Doc")
    assert ann.choices[:10] == list(CITY.crimes)
    ann.choose("Back", "Back", "My notebook", "Assisted")
    out = list(phone.screen["notebook"]["help"]["ruled_out"])
    ann.choose("Solve", "Doc")
    assert ann.choices[:10] == sorted(CITY.crimes, key=out.__contains__) != list(CITY.crimes)
    ann.choose("Back", "Back", "Notebook", "Ruled out")
    assert ann.text.count("Your investigator at Downtown rules out") == 1
    assert all(card in ann.text for card in out)


@pytest.mark.parametrize("page", ["Notebook", "Look up", "Take a card"])
def test_an_open_page_says_what_a_hold_on_the_board_would_do(table, page):
    ann = table.handheld(0)
    ann.choose(page)
    card = table.public_view()["display"][0]
    table.tap(place := place_of(table, card))
    assert ann.text.startswith(f"{place}: take the ")
