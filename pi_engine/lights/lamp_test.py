"""The lamp test: every LED in each colour, a running light and a sample of a game, over and over.

It looks right on any length of strip, so a maker can try one piece before laying the rest.
"""

from random import Random

from msgspec.structs import replace

from pi_engine.game.city import Kind
from pi_engine.game.moves import Answer
from pi_engine.game.players import Colour
from pi_engine.lights.scene import (
    LOCATIONS,
    Indication,
    InvestigatorLamp,
    Lamps,
    Scene,
    Status,
    TileLamp,
)
from pi_engine.lights.styles import ALL_BYTES, BEATS, DARK, ONE_BYTE

COLOUR_BEATS = 2 * BEATS
STEP_BEATS = BEATS // 4
SPACING = 18
"""The running light is one LED in so many, which is the length of the shortest run."""
SAMPLE_BEATS = 8 * BEATS

_RED, _BLUE, _GREEN, _YELLOW, _PURPLE = Colour
_FIRST_LOCATION = Lamps(
    (
        TileLamp(Kind.SUSPECT, _RED, Indication.MISS),
        TileLamp(Kind.LOCATION, _BLUE, Indication.CUBE),
        TileLamp(Kind.LOCATION, _RED, Indication.OFFERED),
        TileLamp(Kind.CRIME, _GREEN, Indication.DISC),
        TileLamp(Kind.CRIME, _YELLOW, Indication.CUBE),
        TileLamp(Kind.CRIME, _PURPLE, Indication.MISS),
    ),
    (InvestigatorLamp(_PURPLE, Answer(1, 1)), InvestigatorLamp(_BLUE, Answer(0, 2))),
)
"""All five colours, a card on offer, and a lit window between two dark ones."""


def _other_location(number: int) -> Lamps:
    """A clue, with a card on offer or an investigator's answer."""
    chance = Random(number)
    (asked, offered), (one, other) = chance.sample(list(Kind), 2), chance.sample(list(Colour), 2)
    clue = TileLamp(asked, one, chance.choice((Indication.DISC, Indication.CUBE, Indication.MISS)))
    if number % 5 in (0, 2):
        return Lamps((clue,), (InvestigatorLamp(other, Answer(number % 2, 1)),))
    return Lamps((clue, TileLamp(offered, _RED, Indication.OFFERED)))


SAMPLE = (_FIRST_LOCATION, *map(_other_location, range(1, LOCATIONS)))
_STATUS = Status(2, tuple(zip(Colour, (7, 5, 3, 1, 0), strict=True)), _RED, 3, 7)


def scene_at(beat: int, scene: Scene, leds: int, colour_order: str) -> Scene:
    """The still scene that the lamp test shows on this beat."""
    colours = [*(ONE_BYTE[colour_order.index(colour)] for colour in "RGB"), ALL_BYTES]
    running_from = len(colours) * COLOUR_BEATS
    sample_from = running_from + SPACING * STEP_BEATS
    beat %= sample_from + SAMPLE_BEATS
    if beat < running_from:
        return replace(scene, probe=bytes([colours[beat // COLOUR_BEATS]]) * leds)
    if beat < sample_from:
        return replace(scene, probe=one_in(SPACING, leds, (beat - running_from) // STEP_BEATS))
    return replace(scene, places=SAMPLE, status=_STATUS)


def one_in(spacing: int, leds: int, first: int = 0) -> bytes:
    """A picture with one white LED in so many along the chain."""
    return bytes(ALL_BYTES if led % spacing == first else DARK for led in range(leds))
