"""Pictures hold one byte a pixel, its ink. Tables turn a whole picture into wire bytes at once.

A *level* is the wire value of a disc's strongest channel; everything else is a share of it.
"""

from functools import lru_cache
from math import cos, tau
from typing import NamedTuple, TypeAlias

from pi_engine.game.players import Colour
from pi_engine.lights.palette import ON_LEDS
from pi_engine.settings.keys import LOWEST_BRIGHTNESS

GAMMA = 2.2
LOWEST_LEVEL = 16
FAINTEST = 2

Hue: TypeAlias = Colour | str | None
"""A player's colour, one bare channel, or white."""
Tables: TypeAlias = tuple[bytes, ...]
"""For `bytes.translate`: each ink's red, green and blue."""

HUES: dict[Hue, tuple[float, ...]] = {
    hue: tuple((channel / 255) ** GAMMA for channel in bytes.fromhex(code[1:]))
    for hue, code in (
        *ON_LEDS.items(),
        (None, "#ffffff"),
        ("R", "#ff0000"),
        ("G", "#00ff00"),
        ("B", "#0000ff"),
    )
}

# The lamps' inks come first, then those of signs and moments, which are dimmed separately.
DARK, DIM_WHITE, BLINKING_WHITE = range(3)
DISC, CUBE, MISS, TURN = (
    {colour: 3 + 4 * row + use for row, colour in enumerate(Colour)} for use in range(4)
)
LAMP_INKS = 3 + 4 * len(Colour)
SHADES = 24
"""Even steps to the eye, from black to the full level. After them each hue has a breathing ink."""
SIGN_SHADE = 0.83
_FIRST_SHADE = {hue: LAMP_INKS + index * (SHADES + 1) for index, hue in enumerate(HUES)}
BREATHING = {hue: first + SHADES for hue, first in _FIRST_SHADE.items()}

BEATS = 16
"""Lamps change on these beats, so many a second."""
BREATH_BEATS = 2 * BEATS


class Pulse(NamedTuple):
    """The state of all that breathes or blinks."""

    breath: float
    blink: bool


PEAK = Pulse(1.0, True)


def pulse_at(beat: int, calm: bool) -> Pulse:
    rising = min(beat % BREATH_BEATS, -beat % BREATH_BEATS)
    breath = 0.5 if calm else (1 - cos(tau * rising / BREATH_BEATS)) / 2
    return Pulse(breath, blink=beat % BEATS < BEATS * 5 // 8)


def level_of(brightness: float) -> int:
    # This curve takes the lowest brightness to the lowest level.
    return round(255 * float(min(max(brightness, LOWEST_BRIGHTNESS), 1.0) ** 1.2))


def shade(hue: Hue, strength: float = SIGN_SHADE) -> int:
    return _FIRST_SHADE[hue] + round(min(max(strength, 0.0), 1.0) * (SHADES - 1))


@lru_cache(maxsize=512)
def lamp_tables(level: int, pulse: Pulse) -> Tables:
    faint = max(level // 16, min(FAINTEST, level))
    cube = level * (0.52 + 0.32 * pulse.breath) ** GAMMA
    # The choice blinks to a dimmer white, not to black, so a press always shows at once.
    inks: list[tuple[Hue, float]] = [(None, 0), (None, faint)]
    inks.append((None, level if pulse.blink else level / 4))
    inks += [(colour, value) for colour in Colour for value in (level, cube, faint, level // 2)]
    return _tables(inks)


@lru_cache(maxsize=128)
def show_tables(level: int, breath: float) -> Tables:
    """Never more than `level / 255` of the full tables, which the power limit relies on."""
    dimmed = dimmer(level)
    return tuple(table.translate(dimmed) for table in _full_show_tables(breath))


@lru_cache(maxsize=256)
def dimmer(level: int) -> bytes:
    return bytes(value * level // 255 for value in range(256))


@lru_cache(maxsize=BREATH_BEATS)
def _full_show_tables(breath: float) -> Tables:
    strengths = [step / (SHADES - 1) for step in range(SHADES)]
    strengths.append(SIGN_SHADE * (0.55 + 0.45 * breath))
    tables = _tables([(hue, 255 * strength**GAMMA) for hue in HUES for strength in strengths])
    return tuple(table.ljust(256 - LAMP_INKS, b"\0") for table in tables)


def _tables(inks: list[tuple[Hue, float]]) -> Tables:
    return tuple(
        bytes([round(HUES[hue][channel] * value) for hue, value in inks]) for channel in range(3)
    )
