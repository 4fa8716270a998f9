"""The short animations. Each frame lays inks over some panels; `DARK` lets the panel through."""

from collections.abc import Collection, Iterable
from math import atan2, hypot, tau
from typing import TypeAlias

from pi_engine.game.city import standard_city
from pi_engine.game.moves import Answer
from pi_engine.game.players import Colour
from pi_engine.lights import glyphs
from pi_engine.lights.glyphs import Shape
from pi_engine.lights.inks import DARK, shade
from pi_engine.lights.scene import (
    PANEL_PIXELS,
    PANELS,
    SIDE,
    Answered,
    Holding,
    Judged,
    Moment,
    Sweep,
)

Overlay: TypeAlias = dict[int, bytes]

FRAMES_A_SECOND = 25
"""The wire needs 27 ms for a frame."""

FADE = 0.16
STAGGER = 0.2
ANSWER_SECONDS = 1.36
TILES_SECONDS = 0.68
POINTS_SECONDS = 0.72
SWEEP_SECONDS = 0.56
FULL_RING_SECONDS = 0.08

_PIXELS = [divmod(pixel, SIDE) for pixel in range(PANEL_PIXELS)]
_FROM_CENTRE = [hypot(row - 3.5, column - 3.5) for row, column in _PIXELS]
_RING = {
    pixel: atan2(column - 3.5, 3.5 - row) / tau % 1
    for pixel, (row, column) in enumerate(_PIXELS)
    if 2.8 < _FROM_CENTRE[pixel] < 4
}
"""How far round the ring each of its pixels is, clockwise from the top."""

# Renaming a city never moves its locations, so the standard map serves every table.
_BRICKS = list(standard_city().positions.values())
_ALONG_SWEEP = [
    bytes(SIDE * x + column + (2 * SIDE * y + row) // 4 for row, column in _PIXELS)
    for x, y in _BRICKS
]
_SWEEP_FROM, _SWEEP_TO = min(map(min, _ALONG_SWEEP)), max(map(max, _ALONG_SWEEP))
_SWEEP_TAIL = 12
_TOKEN_CORNERS = {2: (0, 4 * SIDE + 4), 3: (0, 4, 4 * SIDE + 2)}


def duration(moment: Moment) -> float:
    match moment:
        case Answered():
            return ANSWER_SECONDS + (SWEEP_SECONDS if moment.next else 0)
        case Judged():
            return TILES_SECONDS + POINTS_SECONDS + (SWEEP_SECONDS if moment.next else 0)
        case Holding():
            return moment.seconds + FULL_RING_SECONDS
        case Sweep():
            return SWEEP_SECONDS


def draw_moment(moment: Moment, age: float) -> Overlay:
    """`age` is from 0 up to the moment's duration."""
    match moment:
        case Answered() if age < ANSWER_SECONDS:
            return {moment.location: _answer(moment.answer, moment.colour, age)}
        case Judged() if age < TILES_SECONDS:
            return _tiles(moment, age)
        case Judged() if age < TILES_SECONDS + POINTS_SECONDS:
            return _points(moment, age - TILES_SECONDS)
        case Answered() | Judged():
            return _sweep(moment.next, age - duration(moment) + SWEEP_SECONDS, _hidden(moment))
        case Holding():
            return {moment.location: _ring(moment.colour, age / moment.seconds)}
        case Sweep():
            return _sweep(moment.colour, age)


def _hidden(moment: Answered | Judged) -> Collection[int]:
    """These panels stay black until the sweep has passed: showing lamps sooner would flicker."""
    if isinstance(moment, Answered):
        return (moment.location,)
    return range(PANELS) if moment.points > 0 else moment.locations


def _on_black(colour: Colour, shapes: Iterable[tuple[Shape, float]]) -> bytes:
    picture = bytearray([shade(colour, 0)]) * PANEL_PIXELS
    for shape, strength in shapes:
        ink = shade(colour, strength)
        for pixel in shape:
            picture[pixel] = ink
    return bytes(picture)


def _risen(age: float) -> float:
    """A fade that starts lit, so that the very first frame says something."""
    return 0 if age < 0 else min(1, 0.4 + 0.6 * age / FADE)


def _answer(answer: Answer, colour: Colour, age: float) -> bytes:
    left = min(1, (ANSWER_SECONDS - age) / FADE)
    if sum(answer) > 1:
        disc = glyphs.SMALL_DISC if sum(answer) == 2 else glyphs.TINY_DISC
        tokens = [disc] * answer.discs + [glyphs.SMALL_SQUARE] * answer.cubes
        shapes = [
            (frozenset(corner + pixel for pixel in token), left * _risen(age - index * STAGGER))
            for index, (token, corner) in enumerate(
                zip(tokens, _TOKEN_CORNERS[len(tokens)], strict=True)
            )
        ]
        return _on_black(colour, shapes)
    if any(answer):
        shape, strength = glyphs.BIG_DISC if answer.discs else glyphs.BIG_SQUARE, left
    else:
        shape, strength = glyphs.BIG_CROSS, 0.7 * left
    radius = 2.5 + age * 12
    picture = bytearray([shade(colour, 0)]) * PANEL_PIXELS
    for pixel in shape:
        picture[pixel] = shade(colour, strength * min(1, radius - _FROM_CENTRE[pixel]))
    return bytes(picture)


def _tiles(attempt: Judged, age: float) -> Overlay:
    # These three do not overlap, because two or all of the tiles may share a location.
    parts = glyphs.SUSPECT_SIDE, glyphs.HIDE_OUT, glyphs.CRIME_SIDE
    shapes: dict[int, list[tuple[Shape, float]]] = {}
    for index, (location, part) in enumerate(zip(attempt.locations, parts, strict=True)):
        shapes.setdefault(location, []).append((part, _risen(age - index * FADE)))
    return {location: _on_black(attempt.colour, lit) for location, lit in shapes.items()}


def _points(attempt: Judged, age: float) -> Overlay:
    """A penalty stays on the three tiles. Points spread from the hide-out over the whole city."""
    left = min(1, (POINTS_SECONDS - age) / FADE)
    shape = glyphs.MINUS_TWO if attempt.points < 0 else glyphs.GLYPHS[str(attempt.points)]
    overlay = dict.fromkeys(attempt.locations, _on_black(attempt.colour, [(shape, left)]))
    if attempt.points > 0:
        x0, y0 = _BRICKS[attempt.locations[1]]
        for location, (x, y) in enumerate(_BRICKS):
            since = age - 0.1 * hypot((x - x0) / 2, y - y0)
            if location not in overlay:
                overlay[location] = _on_black(attempt.colour, [(shape, 0.6 * left * _risen(since))])
    return overlay


def _ring(colour: Colour | None, progress: float) -> bytes:
    # At first the press may still be a tap, which must not hide the lamps.
    holding = progress >= 0.5
    picture = bytearray([shade(colour, 0) if holding else DARK]) * PANEL_PIXELS
    for pixel, around in _RING.items():
        if around <= progress:
            picture[pixel] = shade(colour, 1)
        elif holding:
            picture[pixel] = shade(colour, 0.3)
    return bytes(picture)


def _sweep(colour: Colour | None, age: float, hidden: Collection[int] = ()) -> Overlay:
    """A slanted beam with a fading tail, from the left of the city to its right."""
    head = _SWEEP_FROM + 4 + round((_SWEEP_TO + _SWEEP_TAIL - _SWEEP_FROM) * age / SWEEP_SECONDS)
    beam = bytearray(256)
    for behind in range(min(_SWEEP_TAIL, head + 1)):
        beam[head - behind] = shade(colour, 0.85 - 0.65 * behind / _SWEEP_TAIL)
    reveal = beam[: head + 1].ljust(256, bytes([shade(colour, 0)]))
    return {
        location: picture
        for location, along in enumerate(_ALONG_SWEEP)
        if any(picture := along.translate(reveal if location in hidden else beam))
    }
