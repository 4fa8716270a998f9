"""Scenes to test either board with, and the frames that they give."""

import pytest

from pi_engine.game.city import Kind
from pi_engine.game.moves import Answer
from pi_engine.game.players import Colour
from pi_engine.lights.boards import BOARDS
from pi_engine.lights.render import next_frame, render
from pi_engine.lights.scene import (
    Indication,
    InvestigatorLamp,
    Lamps,
    Look,
    Scene,
    Status,
    TileLamp,
)
from pi_engine.lights.show import (
    Answered,
    Finale,
    Holding,
    Ignored,
    Judged,
    Show,
    Spelt,
    Standings,
    Sweep,
)

RED, BLUE, GREEN, YELLOW, PURPLE = Colour
ANSWERS = [Answer(discs, cubes) for discs in range(4) for cubes in range(4 - discs)]
SCORES = ((YELLOW, 21), (GREEN, 12), (RED, 3), (BLUE, -2), (PURPLE, -12))
STATUS = Status(3, SCORES, YELLOW, 5, 7)
MOVES = [
    *(Answered(0, None, YELLOW, answer, GREEN) for answer in ANSWERS[::3]),
    Answered(6, Kind.CRIME, RED, Answer(0, 1), BLUE),
    Answered(6, Kind.SUSPECT, RED, Answer(1, 0), None),
    *(Judged((0, 6, 13), YELLOW, points, RED, points > 0) for points in (7, -2)),
    *(Judged((0, 6, 13), YELLOW, 0, None, correct) for correct in (True, False)),
    Judged((3, 3, 3), GREEN, 1, None, True),
]
MOMENTS = [
    *MOVES,
    Holding(0, None, 0.8),
    Sweep(YELLOW),
    Ignored(4),
    Standings(SCORES),
    Finale((YELLOW,)),
    Finale((RED, GREEN, BLUE)),
    Spelt("100."),
]

each_board = pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)


def each(animations):
    return pytest.mark.parametrize(
        "animation", animations, ids=lambda animation: type(animation).__name__
    )


def at_lakeside(*tiles, investigators=(), **others):
    lamps = Lamps(
        tuple(TileLamp(*tile) for tile in tiles),
        tuple(InvestigatorLamp(*investigator) for investigator in investigators),
        **others,
    )
    return (lamps, *Scene().places[1:])


def fullest_board():
    """More than any game can light: every colour has a disc or cube on all 42 tiles.

    Each has three discs, and five investigators who all found three discs. Yellow, the
    hungriest colour, is offered nine cards and is solving with three picks.
    """
    places = []
    for location in range(14):
        mark = Indication.DISC if location == 0 else Indication.CUBE
        tiles = [TileLamp(kind, colour, mark) for kind in Kind for colour in Colour]
        if location in (1, 2, 3, 4):
            white = Indication.CHOSEN if location == 4 else Indication.OFFERED
            tiles += [TileLamp(kind, YELLOW, white) for kind in Kind]
        sent = [InvestigatorLamp(colour, Answer(3, 0)) for colour in Colour if location < 5]
        sent += [InvestigatorLamp(YELLOW, None)] * (location == 5)
        places.append(Lamps(tuple(tiles), tuple(sent), location < 6))
    return tuple(places)


def showing(animation, start=0):
    """On a dark board."""
    return Scene(show=Show(start, (animation,)))


def crowded(animation=None, start=0, look=None):
    return Scene(fullest_board(), animation and Show(start, (animation,)), STATUS, look or Look())


def frames(board, scene, start, end, budget=4000):
    """The times and frames that a strip would get."""
    now = start
    while now is not None and now < end:
        yield now, render(scene, now, board.recommended, budget)
        now = next_frame(scene, now, board)


def milliamps(frame):
    return len(frame) / 3 + sum(frame) / 255 * 20
