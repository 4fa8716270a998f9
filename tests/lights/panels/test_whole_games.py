"""Reads the wire after every move, knowing only the lamp picture and the recommended build."""

from random import Random

import pytest

from pi_engine.game.legal import legal_questions
from pi_engine.game.moves import Asked, Investigate
from pi_engine.game.view import view
from pi_engine.testing import SimulatedTable
from tests.lights.scenes import milliamps

CHAIN = (0, 1, 4, 3, 2, 5, 6, 7, 8, 11, 10, 9, 12, 13)
TILE_COLUMNS = {"suspect": 0, "location": 3, "crime": 6}
NAMES = ["Ann", "Bob", "Cy", "Di", "Ed"]


def level(frame, location, row, column):
    """A pixel's strongest channel. White is no clue, and counts as dark."""
    start = 3 * (64 * CHAIN.index(location) + 8 * row + column)
    pixel = frame[start : start + 3]
    return 0 if len(set(pixel)) == 1 else max(pixel)


def read_clues(frame, later, colour):
    """From two frames, one at each end of a breath."""
    clues = {}
    disc = 2 * level(frame, 0, 7, 7)
    for location in range(14):
        for kind, column in TILE_COLUMNS.items():
            left, right = (level(frame, location, colour, column + side) for side in (0, 1))
            if left or right:
                clues[location, kind] = (int(left == right), int(not right))
                assert left or 2 <= right <= (disc + 1) / 8
        pairs = [[level(f, location, row, colour + 1) for f in (frame, later)] for row in (5, 6, 7)]
        if any(map(any, pairs)):
            discs = sum(first == second >= disc for first, second in pairs)
            clues[location, "investigator"] = (discs, sum(a != b for a, b in pairs))
    return clues


def true_clues(public, seat):
    def tile(card):
        return public.city.locations.index(public.layout.places[card]), public.city.kinds[card]

    if seat in public.solutions:
        return {tile(card): (1, 0) for card in public.solutions[seat].move.case}
    return {
        (tile(turn.move.location)[0], "investigator")
        if isinstance(turn.move, Investigate)
        else tile(turn.move.card): turn.answer
        for turn in public.turns
        if isinstance(turn, Asked) and turn.seat == seat
    }


def make_a_move(table, game, chance):
    handheld, public = table.handheld(game.turn), view(game)
    questions = legal_questions(public, game.turn)
    if not questions or (public.round > 4 and chance.random() < 0.3):
        handheld.choose("Solve", *game.minigames[-1].deal.cases[game.turn], "Yes")
    elif isinstance(move := chance.choice(questions), Investigate):
        handheld.choose("Send an investigator", move.location, "Yes")
    else:
        handheld.choose("Take a card", move.card, "Yes")


@pytest.mark.parametrize(
    ("players", "brightness", "budget"), [(5, 0.1, 1500), (5, 1, 1500), (4, 0.4, 4000)]
)
def test_the_lamps_tell_every_clue_after_every_move(tmp_path, players, brightness, budget):
    config = tmp_path / "table.toml"
    config.write_text(f"[leds]\nbrightness = {brightness}\nmax_milliamps = {budget}")
    chance, read = Random(brightness), set()
    with SimulatedTable.new(NAMES[:players], seed=players, config=config, board="panels") as table:
        while not (game := table._service.runtime.state.game).finished:
            if game.turn is None:
                table.hold("Downtown")
                continue
            table.advance(4 - table._clock.now % 2)
            frame = table.frame()
            table.advance(1)
            assert milliamps(table.frame()) <= budget
            for seat in range(players):
                clues = read_clues(frame, table.frame(), seat)
                assert clues == true_clues(view(game), seat)
                read |= set(clues.values())
            make_a_move(table, game, chance)
    assert read >= {(0, 0), (0, 1), (1, 0), (0, 2)}


def test_a_case_together_lights_one_panel_for_each_turn_left():
    with SimulatedTable.new(["Ann"], mode="together", grade="hard", board="panels") as table:
        for left in range(table.public_view()["par"], 0, -1):
            table.advance(3)
            frame = table.frame()
            assert [at for at in range(14) if level(frame, at, 6, 7)] == list(range(left))
            assert table.lamps("Lakeside").turn == "red"
            table.handheld(0).choose("Take a card")
            table.handheld(0).choose(table.handheld(0).choices[0], "Yes")
