"""What one player does takes nothing from another, and whoever is overruled is told."""

import json

import pytest

from pi_engine.game.moves import TakeEvidence
from pi_engine.testing import SimulatedTable
from tests.players import (
    CITY,
    finish,
    game_of,
    items_of,
    move_by_handheld,
    sit_down,
    solve,
    whole_text,
)


def send(handheld, label):
    """Does not wait for the answer."""
    (item,) = (item for item in items_of(handheld) if item["label"].startswith(label))
    choice = {"type": "choose", "revision": handheld.screen["revision"], "item": item["id"]}
    handheld.send(json.dumps(choice).encode())


def test_a_half_entered_solution_outlives_a_reload(table):
    ann = table.handheld(0)
    ann.choose("Solve", "Doc", "Murder")
    ann.drop()
    ann.reconnect()
    assert (ann.title, ann.text) == ("Hiding where?", "Doc, Murder")


def test_another_players_save_leaves_you_in_your_menu(table):
    bob, cat = table.handheld(1), table.handheld(2)
    bob.choose("Look up")
    cat.choose("Notebook", "Pencil marks", "Suspects")
    table.set_disk("stalled")
    cat.choose("Doc")
    bob.choose("Scores")
    table.set_disk("ok")
    table.advance(1)
    assert bob.title == "Scores"


def test_a_resend_loop_on_a_stalled_disk_crowds_out_nobody(table):
    cat = table.handheld(2)
    cat.choose("Notebook", "Pencil marks", "Suspects")
    table.set_disk("stalled")
    for _ in range(150):
        send(cat, "Doc")
    table.tap("Lakeside")
    table.hold("Lakeside")
    table.set_disk("ok")
    table.advance(1)
    assert table.public_view()["moves"] == 1


def test_a_late_hold_is_explained_to_its_maker_and_not_to_the_next_player(table):
    ann, bob = table.handheld(0), table.handheld(1)
    table.tap("Lakeside")
    table.set_disk("stalled")
    move_by_handheld(table, TakeEvidence("Murder"))
    table.hold("Lakeside")
    table.set_disk("ok")
    table.advance(0.1)
    assert (ann.refusal, bob.refusal) == ("That turn is over.", None)


def test_the_briefing_stays_when_another_begins_and_the_lesson_names_the_menus(lobby):
    ann, bob = sit_down(lobby, "Ann"), sit_down(lobby, "Bob")
    ann.choose("Learn to play")
    lobby.advance(16)
    ann.choose("Begin the lesson")
    assert "You hold The Tutor's case, not yours." in whole_text(bob)
    card = whole_text(ann).split("Take the ")[1].split(" card, at")[0]
    ann.choose("Take a card", card, "Yes")
    assert lobby.public_view()["moves"] == 1


def test_a_player_who_is_alone_with_bots_waits_for_nobody():
    with SimulatedTable.new(["Ann"], bots=["easy"]) as table:
        table.handheld(0).choose("Table", "Pause")
        assert table.handheld(0).title == "Paused"


def test_the_wait_is_short_when_the_others_have_gone(table):
    for seat in (1, 2):
        table.handheld(seat).drop()
    table.handheld(0).choose("Table", "Pause")
    assert "In 5 seconds" in table.handheld(0).text
    table.advance(5)
    assert table.handheld(0).title == "Paused"


def test_resuming_warns_whom_it_unseats_and_leaves_the_rest_as_tonight(table):
    ann = table.handheld(0)
    for proposal in (("Seats and bots", "Bob", "Hand to a bot: easy"), ("End the game early",)):
        ann.choose("Table", *proposal)
        table.advance(15)
    dan = sit_down(table, "Dan")
    ann.choose("Options", "Scoring", "By-round", "Back", "Past games")
    assert ann.choices[0].endswith(", unfinished: Ann, Bob, Cat")
    ann.choose("1", "Resume it")
    assert "It has no seat for Dan." in dan.text
    table.advance(15)
    assert "no seat for you" in dan.text
    assert [player["bot"] for player in table.public_view()["players"]] == [None] * 3
    assert game_of(table).rules.scoring == "by-solvers"
    table.restart()
    finish(table)
    ann.choose("Play again", "Options")
    assert "Scoring: by round" in ann.choices


@pytest.mark.parametrize(
    ("first_move", "tie_break"),
    [
        ((), "the win is shared"),
        (("Send an investigator", "Downtown", "Yes"), "more investigators left"),
    ],
)
def test_a_tie_names_its_tie_break(first_move, tie_break):
    with SimulatedTable.new(["Ann", "Bob"]) as table:
        if first_move:
            table.handheld(table.public_view()["turn"]).choose(*first_move)
            move_by_handheld(table, TakeEvidence(table.public_view()["display"][0]))
        solve(table)
        finish(table)
        assert table.public_view()["scores"] == [21, 21]
        assert tie_break in whole_text(table.handheld(0))


@pytest.mark.pi_table(["Ann", "Bob"], tiles="shuffled")
def test_a_double_press_lays_one_tile(table):
    ann = table.handheld(0)
    for location in CITY.locations[:12]:
        table.tap(location)
    table.tap(CITY.locations[11])
    assert (ann.title, ann.refusal[:23]) == ("Tile 13 of 22", "That was a double press")
    table.advance(1)
    table.tap(CITY.locations[11])
    assert ann.title == "Tile 14 of 22"
