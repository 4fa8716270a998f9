"""The panel board's animations. After a move in an open case the lamps are back within 2 s."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from math import atan2, hypot, tau

from pi_engine.game.city import standard_city
from pi_engine.game.moves import Answer
from pi_engine.game.players import Colour
from pi_engine.lights import effects
from pi_engine.lights.effects import fade_in, fade_out
from pi_engine.lights.panels import glyphs
from pi_engine.lights.panels.glyphs import GLYPHS, Shape
from pi_engine.lights.panels.layout import PANEL_PIXELS, PANELS, SIDE
from pi_engine.lights.show import (
    Animation,
    Answered,
    Finale,
    Holding,
    Ignored,
    Judged,
    Spelt,
    Standings,
    Sweep,
)
from pi_engine.lights.styles import BLACK, DARK, SIGN_SHADE, Hue, shade

STAGGER = 0.2
ANSWER_SECONDS = 1.36
BEAT_SECONDS = 0.28
TILES_SECONDS = 3 * BEAT_SECONDS
POINTS_SECONDS = 0.68
SWEEP_SECONDS = 0.56
SHORT_SWEEP_SECONDS = 0.44
FULL_RING_SECONDS = 0.08
REFUSAL_SECONDS = 0.72
RANK_SECONDS = 0.5
STANDINGS_SECONDS = 2.5
"""After the last rank has come."""
SPELLING_SECONDS = 2.0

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
_ROWS = [[at for at, (_, y) in enumerate(_BRICKS) if y == row] for row in range(_BRICKS[-1][1] + 1)]
_CLEAR, _BLACK = bytes(PANEL_PIXELS), bytes([BLACK]) * PANEL_PIXELS


def seconds(animation: Animation) -> float:
    match animation:
        case Answered():
            return ANSWER_SECONDS + (SWEEP_SECONDS if animation.next else 0)
        case Judged():
            return TILES_SECONDS + POINTS_SECONDS + (SHORT_SWEEP_SECONDS if animation.next else 0)
        case Sweep():
            return SWEEP_SECONDS
        case Holding():
            return animation.seconds + FULL_RING_SECONDS
        case Ignored():
            return REFUSAL_SECONDS
        case Standings(scores):
            return RANK_SECONDS * (len(scores) - 1) + STANDINGS_SECONDS
        case Finale():
            return effects.FINALE_SECONDS
        case Spelt():
            return SPELLING_SECONDS


def draw(animation: Animation, age: float) -> bytes:
    match animation:
        case Answered() if age < ANSWER_SECONDS:
            return _city({animation.location: _answer(animation.answer, animation.colour, age)})
        case Answered():
            return _sweep(
                animation.next, (age - ANSWER_SECONDS) / SWEEP_SECONDS, {animation.location}
            )
        case Judged() if age < TILES_SECONDS:
            return _tiles(animation, age)
        case Judged() if age < TILES_SECONDS + POINTS_SECONDS:
            return _points(animation, age - TILES_SECONDS)
        case Judged():
            progress = (age - TILES_SECONDS - POINTS_SECONDS) / SHORT_SWEEP_SECONDS
            return _sweep(animation.next, progress, range(PANELS))
        case Sweep():
            return _sweep(animation.colour, age / SWEEP_SECONDS)
        case Holding():
            return _city({animation.location: _ring(animation.colour, age / animation.seconds)})
        case Ignored(location):
            cross = glyphs.BIG_CROSS, SIGN_SHADE * fade_out(REFUSAL_SECONDS - age)
            return _city({location: _on_black(None, [cross])})
        case Standings():
            return _standings(animation, age)
        case Finale(winners):
            field = _from_the_middle()
            return effects.finale(field, max(field), winners, age)
        case Spelt(text):
            # A port of five digits runs on into the next row.
            signs = (_on_black(None, [(GLYPHS[character], SIGN_SHADE)]) for character in text)
            return _city(dict(enumerate(signs, _ROWS[len(_ROWS) // 2][0])), _BLACK)


def _city(panels: Mapping[int, bytes], elsewhere: bytes = _CLEAR) -> bytes:
    return b"".join([panels.get(location, elsewhere) for location in range(PANELS)])


def _on_black(hue: Hue, shapes: Iterable[tuple[Shape, float]]) -> bytes:
    picture = bytearray(_BLACK)
    for shape, strength in shapes:
        style = shade(hue, strength)
        for pixel in shape:
            picture[pixel] = style
    return bytes(picture)


def _answer(answer: Answer, colour: Colour, age: float) -> bytes:
    left = fade_out(ANSWER_SECONDS - age)
    if sum(answer) > 1:
        disc = glyphs.SMALL_DISC if sum(answer) == 2 else glyphs.TINY_DISC
        tokens = [disc] * answer.discs + [glyphs.SMALL_SQUARE] * answer.cubes
        shapes = [
            (frozenset(corner + pixel for pixel in token), left * fade_in(age - index * STAGGER))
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
    picture = bytearray([BLACK]) * PANEL_PIXELS
    for pixel in shape:
        picture[pixel] = shade(colour, strength * min(1, radius - _FROM_CENTRE[pixel]))
    return bytes(picture)


def _tiles(attempt: Judged, age: float) -> bytes:
    """All else is black, since the lamps already know the verdict."""
    # These three do not overlap, because two or all of the tiles may share a location.
    parts = glyphs.SUSPECT_SIDE, glyphs.HIDE_OUT, glyphs.CRIME_SIDE
    shapes: dict[int, list[tuple[Shape, float]]] = {}
    for beat, (location, part) in enumerate(zip(attempt.locations, parts, strict=True)):
        shapes.setdefault(location, []).append((part, fade_in(age - beat * BEAT_SECONDS)))
    return _city({at: _on_black(attempt.colour, lit) for at, lit in shapes.items()}, _BLACK)


def _points(attempt: Judged, age: float) -> bytes:
    """A penalty stays on the three tiles. Points spread from the hide-out over the whole city."""
    left = fade_out(POINTS_SECONDS - age)
    if attempt.correct:
        shape = GLYPHS[str(attempt.points)] if attempt.points else glyphs.BIG_DISC
    else:
        shape = glyphs.MINUS_TWO if attempt.points else glyphs.BIG_CROSS
    panels = dict.fromkeys(attempt.locations, _on_black(attempt.colour, [(shape, left)]))
    if attempt.correct:
        x0, y0 = _BRICKS[attempt.locations[1]]
        for location, (x, y) in enumerate(_BRICKS):
            since = age - 0.1 * hypot((x - x0) / 2, y - y0)
            if location not in panels:
                panels[location] = _on_black(attempt.colour, [(shape, 0.6 * left * fade_in(since))])
    return _city(panels, _BLACK)


def _standings(standings: Standings, age: float) -> bytes:
    """A row of the map for each score, from the last player's up to the leader's."""
    panels, left = {}, fade_out(seconds(standings) - age)
    for rank, (colour, score) in enumerate(standings.scores):
        since = age - RANK_SECONDS * (len(standings.scores) - 1 - rank)
        row = _ROWS[rank]
        # Half of a number would be a wrong one.
        text = str(score) if len(str(score)) <= len(row) else "-"
        for location, character in zip(row[(len(row) - len(text)) // 2 :], text, strict=False):
            shape = glyphs.MINUS if character == "-" else GLYPHS[character]
            panels[location] = _on_black(colour, [(shape, left * fade_in(since))])
    return _city(panels, _BLACK)


def _ring(colour: Colour | None, progress: float) -> bytes:
    # At first the press may still be a tap, which must not hide the lamps.
    holding = progress >= 0.5
    picture = bytearray([BLACK if holding else DARK]) * PANEL_PIXELS
    for pixel, around in _RING.items():
        if around <= progress:
            picture[pixel] = shade(colour, 1)
        elif holding:
            picture[pixel] = shade(colour, 0.3)
    return bytes(picture)


def _sweep(colour: Colour | None, progress: float, hidden: Collection[int] = ()) -> bytes:
    """A slanted beam, from the left of the city to its right.

    The `hidden` panels stay black until it has passed: showing their lamps sooner would flicker.
    """
    head = _SWEEP_FROM + 4 + round((_SWEEP_TO + _SWEEP_TAIL - _SWEEP_FROM) * progress)
    beam = effects.tail(colour, _SWEEP_TAIL)
    tables = effects.wave(beam, head), effects.wave(beam, head, ahead=BLACK)
    return b"".join(
        [along.translate(tables[at in hidden]) for at, along in enumerate(_ALONG_SWEEP)]
    )


@cache
def _from_the_middle() -> bytes:
    """In half pixels. A panel with the street beside it is taken as 12 pixels each way."""
    x0, y0 = (sum(values) / PANELS for values in zip(*_BRICKS, strict=True))
    return bytes(
        round(2 * hypot(6 * (x - x0) + column - 3.5, 12 * (y - y0) + row - 3.5))
        for x, y in _BRICKS
        for row, column in _PIXELS
    )
