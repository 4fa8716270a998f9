import pytest

from pi_engine.testing import SimulatedTable
from tests.players import solve
from tests.speech.ears import Ears

REMINDER = "Ann, it is your turn when you are ready."


def seconds_to_the_next_move(table):
    moves = table.public_view()["moves"]
    for tenths in range(1, 100):
        table.advance(0.1)
        if table.public_view()["moves"] > moves:
            return tenths / 10
    raise AssertionError("No bot moved.")


def take_a_card(table):
    public = table.public_view()
    table.handheld(public["turn"]).choose("Take a card", public["display"][0], "Yes")


@pytest.mark.parametrize(("people", "seconds"), [(["Ann", "Bob"], 3.5), (["Ann"], 2.3)])
def test_bots_move_faster_for_one_person(people, seconds):
    with SimulatedTable.new(people, seed=1, bots=["easy"]) as table:
        while table.public_view()["turn"] != len(people) - 1:
            if table.public_view()["turn"] < len(people):
                take_a_card(table)
            else:
                seconds_to_the_next_move(table)
        take_a_card(table)
        assert seconds_to_the_next_move(table) == pytest.approx(seconds, abs=0.11)


def test_bots_hurry_once_the_people_have_solved_but_let_the_verdict_be_seen():
    with SimulatedTable.new(["Ann"], seed=1, bots=["easy", "easy"]) as table:
        while table.public_view()["turn"] != 0:
            seconds_to_the_next_move(table)
        solve(table)
        assert seconds_to_the_next_move(table) > 4
        assert seconds_to_the_next_move(table) <= 0.9


def test_nobody_is_reminded_unless_the_table_wants_that(table):
    ears = Ears(table)
    table.advance(600)
    assert REMINDER not in ears.heard()


def test_a_slow_player_is_reminded_once_a_turn_and_never_during_a_pause(table):
    ann, bob = table.handheld(0), table.handheld(1)
    ears = Ears(table)
    bob.choose("Table", "Reminder", "After 1 min", "Pause")
    table.advance(300)
    bob.choose("Play on")
    table.advance(59)
    assert REMINDER not in ears.heard()
    table.advance(2)
    assert REMINDER in ann.text
    table.advance(300)
    assert ears.heard().count(REMINDER) == 1
    for _ in range(3):
        take_a_card(table)
    table.advance(61)
    assert ears.heard().count(REMINDER) == 1


@pytest.mark.parametrize("mode", ["rivals", "together", "puzzle"])
def test_the_reminder_is_offered_only_where_there_are_turns(mode):
    with SimulatedTable.new(["Ann", "Bob"], mode=mode) as table:
        table.handheld(0).choose("Table")
        assert ("Reminder: never" in table.handheld(0).choices) == (mode != "puzzle")
