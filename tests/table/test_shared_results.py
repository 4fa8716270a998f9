"""A shared case is told in turns and attempts, and a puzzle has neither turns nor skill."""

import pytest
from click.testing import CliRunner

from pi_engine.cli.history import command as history
from pi_engine.game.legal import legal_cards
from pi_engine.game.moves import Accuse, TakeEvidence
from pi_engine.game.view import view
from pi_engine.table.features.options import SetPreference
from pi_engine.testing import SimulatedTable
from tests.internals import feed
from tests.players import CITY, game_of, move_by_handheld, solve, whole_text


def miss(table):
    (case,) = game_of(table).minigames[-1].deal.cases
    other = next(crime for crime in CITY.crimes if crime != case.crime)
    move_by_handheld(table, Accuse(case._replace(crime=other)))


def give_up(table):
    table.handheld(0).choose("Table", "Give up")
    table.advance(6)


@pytest.mark.parametrize(
    ("mode", "wrong", "end", "outcome", "heading", "score"),
    [
        ("puzzle", 0, solve, "Solved at the first attempt.", "Wrong attempts", 0),
        ("puzzle", 2, solve, "Solved in 3 attempts.", "Wrong attempts", 2),
        ("puzzle", 2, give_up, "The case was given up.", "Wrong attempts", 2),
        ("together", 1, solve, "Solved with 5 turns to spare.", "Turns to spare", 5),
        ("together", 3, solve, "Not solved in time.", "Turns to spare", -1),
        ("together", 0, give_up, "The case was given up.", "Turns to spare", 0),
    ],
)
def test_the_history_says_how_a_shared_case_ended(mode, wrong, end, outcome, heading, score):
    with SimulatedTable.new(["Ann"], mode=mode) as table:
        for _ in range(wrong):
            miss(table)
        end(table)
        (case,) = game_of(table).minigames[-1].deal.cases
        result = whole_text(table.handheld(0))
        assert result.count(", ".join(case)) == 1
        assert ("Skill" in result) == (mode == "together" and wrong > 0)
        lines = CliRunner().invoke(history, ["--state", str(table.folder)]).output.splitlines()
        assert lines[0].endswith(f"Ann ({mode}, medium): {outcome}")
        assert (lines[-2].endswith(heading), int(lines[-1].split()[-1])) == (True, score)


def test_a_team_is_warned_on_its_last_turn_only():
    with SimulatedTable.new(["Ann"], mode="together") as table:
        while (left := table.public_view()["scores"][0]) >= 0:
            assert ("Solve now to win." in table.handheld(0).text) == (left == 1)
            move_by_handheld(table, TakeEvidence(legal_cards(view(game_of(table)), 0)[0]))


def test_nobody_is_told_that_it_is_their_turn_in_a_puzzle():
    with SimulatedTable.new(["Ann", "Bob"], mode="puzzle") as table:
        ann = table.handheld(0)
        feed(table, SetPreference("reminder_minutes", 1))
        ann.choose("Table")
        for _ in range(20):
            table.advance(4)
            assert "your turn" not in ann.text
