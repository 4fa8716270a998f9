"""Scenes to test with, and a way to look at the wire."""

from itertools import cycle

from pi_engine.game.city import Kind
from pi_engine.game.moves import Answer
from pi_engine.game.players import Colour
from pi_engine.lights.render import next_frame, render
from pi_engine.lights.scene import (
    Answered,
    Holding,
    InvestigatorLamp,
    Judged,
    Lamps,
    Mark,
    Scene,
    Sweep,
    TileLamp,
)
from pi_engine.lights.wiring import Wiring

RED, BLUE, GREEN, YELLOW, PURPLE = Colour
WIRING = Wiring()
ANSWERS = [Answer(discs, cubes) for discs in range(4) for cubes in range(4 - discs)]
MOMENTS = [
    *(Answered(100, 0, YELLOW, answer, GREEN) for answer in ANSWERS),
    Answered(100, 6, RED, Answer(1, 0), None),
    *(Judged(100, (0, 6, 13), YELLOW, points, RED) for points in (7, 5, 3, 1, -2)),
    Judged(100, (3, 3, 3), GREEN, 7, None),
    Holding(100, 0, None, 0.8),
    Sweep(100, YELLOW),
]


def at_lakeside(*tiles, investigators=(), **others):
    lamps = Lamps(
        tuple(TileLamp(*tile) for tile in tiles),
        tuple(InvestigatorLamp(*investigator) for investigator in investigators),
        **others,
    )
    return (lamps, *Scene().panels[1:])


def fullest_board():
    """More than any game can light: every colour has a disc or cube on all 42 tiles.

    Each has three discs, and five investigators who all found three discs. Yellow, the
    hungriest colour, is offered nine cards and is solving with three picks.
    """
    panels = []
    for location in range(14):
        mark = Mark.DISC if location == 0 else Mark.CUBE
        tiles = [TileLamp(kind, colour, mark) for kind in Kind for colour in Colour]
        if location in (1, 2, 3, 4):
            white = Mark.CHOSEN if location == 4 else Mark.OFFERED
            tiles += [TileLamp(kind, YELLOW, white) for kind in Kind]
        sent = [InvestigatorLamp(colour, Answer(3, 0)) for colour in Colour if location < 5]
        sent += [InvestigatorLamp(YELLOW, None)] * (location == 5)
        panels.append(Lamps(tuple(tiles), tuple(sent), location < 6, YELLOW))
    return tuple(panels)


def random_lamps(chance, turn):
    marks = cycle(chance.sample(list(Mark), len(Mark)))
    return Lamps(
        tuple(TileLamp(k, c, next(marks)) for k in Kind for c in Colour if chance.random() < 0.25),
        tuple(
            InvestigatorLamp(colour, chance.choice([*ANSWERS, None]))
            for colour in Colour
            if chance.random() < 0.25
        ),
        chance.random() < 0.3,
        turn,
    )


def frames(scene, start, end, budget=4000, wiring=WIRING):
    """The times and frames that a strip would get."""
    now = start
    while now is not None and now < end:
        yield now, render(scene, now, wiring, budget)
        now = next_frame(scene, now)


def colours(frame, location, wiring=WIRING):
    """A panel's pixels as red, green and blue, row by row as a player sees them."""
    offsets = [wiring.colour_order.index(channel) for channel in "RGB"]
    chain = wiring.pixels[64 * location : 64 * location + 64]
    return [tuple(frame[3 * index + offset] for offset in offsets) for index in chain]


def drawing(frame, location, wiring=WIRING):
    marks = "".join("#" if any(pixel) else "." for pixel in colours(frame, location, wiring))
    return [marks[start : start + 8] for start in range(0, 64, 8)]


def milliamps(frame):
    return len(frame) / 3 + sum(frame) / 255 * 20
