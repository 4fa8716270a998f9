import json
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from pi_engine.game.moves import Investigate, TakeEvidence
from pi_engine.game.replay import rebuild
from pi_engine.storage.record_file import read
from pi_engine.testing import SimulatedTable
from tests.players import (
    NAMES,
    close_the_case,
    game_of,
    move_by_buttons,
    move_by_handheld,
    reference_games,
    sit_down,
    some_move,
)


@pytest.mark.parametrize("number", range(1, 61))
def test_a_reference_game_plays_to_the_right_scores_through_the_pins_alone(number):
    path = reference_games() / f"game-{number:03}.json"
    expected = map(json.loads, path.with_suffix(".expected.jsonl").read_text().splitlines())
    with SimulatedTable.from_record(path) as table:
        for seat in range(len(table.public_view()["players"])):
            table.handheld(seat).drop()
        for minigame in rebuild(read(path)).minigames:
            for turn in minigame.turns:
                move_by_buttons(table, turn.move)
                assert table.public_view()["scores"] == next(expected)["scores"]
            table.hold("Downtown")
        last, seen = next(expected), table.public_view()
        assert seen["winners"] == last["winners"]
        assert seen["investigators_left"] == last["investigators_left"]
        # With no handhelds, nobody was shown the cards that they held.
        assert replace(game_of(table), unseen=frozenset()) == rebuild(read(path))


def test_a_text_only_client_plays_a_whole_game_in_lines_of_2_kb(lobby, monkeypatch):
    lines = []
    monkeypatch.setattr(
        "pi_engine.testing.handheld._Line.send",
        lambda self, line: (lines.append(line), self._hear(line)),
    )
    guests = [sit_down(lobby, f"{letter}{'é' * 11}") for letter in "ABCDE"]
    guests[0].choose("Start the game")
    chance = Random(1)
    while lobby.public_view()["activity"] != "finished":
        if lobby.public_view()["turn"] is None:
            guests[1].choose("Next case")
        move_by_handheld(lobby, some_move(game_of(lobby), chance))
    guests[2].choose("The story", "Back", "Play again")
    guests[4].choose("Play again")
    assert guests[4].title == "Lobby"
    assert max(map(len, lines)) < 2048
    assert all(line.isascii() and b'"hint"' not in line for line in lines)


def test_after_a_restart_it_is_the_same_turn_and_deck_and_handhelds_are_in_their_seats():
    def evening(restarts):
        with SimulatedTable.new(NAMES[:3], seed=4) as table:
            seen = []
            for _ in range(12):
                move_by_buttons(table, TakeEvidence(table.public_view()["display"][0]))
                if restarts:
                    table.restart()
                seen.append([table.public_view(), *(table.handheld(s).secret for s in range(3))])
            return seen

    assert evening(restarts=True) == evening(restarts=False)


def test_one_person_plays_a_whole_game_against_the_bots():
    with SimulatedTable.new(["Ann"], seed=3, bots=["easy", "medium", "hard"]) as table:
        chance = Random(3)
        while (seen := table.public_view())["activity"] != "finished":
            if seen["turn"] is None:
                table.hold("Downtown")
            elif seen["turn"] == 0:
                move_by_buttons(table, some_move(game_of(table), chance, solving=0))
            else:
                table.advance(4)
        assert seen["winners"] and 0 not in seen["winners"]


def test_own_names_reach_the_handhelds_and_the_buttons(tmp_path):
    names = Path(__file__).parents[2] / "examples" / "child-friendly.toml"
    (tmp_path / "table.toml").write_text(f"[table]\nnames = '{names}'")
    with SimulatedTable.new(NAMES[:2], config=tmp_path / "table.toml") as table:
        city = game_of(table).city
        assert "Murder" not in city.cards
        move_by_handheld(table, Investigate(city.locations[13]))
        table.restart()
        assert len(table.lamps(city.locations[13]).investigators) == 1
        assert table.lamps("Skid Row") == table.lamps(city.locations[13])


def test_a_record_can_stack_three_deals_without_any_moves(tmp_path):
    record = json.loads((Path(__file__).parents[2] / "examples" / "game.json").read_bytes())
    for minigame in record["minigames"]:
        minigame["moves"] = []
    (tmp_path / "stacked.json").write_text(json.dumps(record))
    with SimulatedTable.from_record(tmp_path / "stacked.json") as table:
        for minigame in record["minigames"]:
            assert table.public_view()["display"] == minigame["display"]
            close_the_case(table)
            table.hold("Downtown")
