"""The token board's animations. After a move in an open case the lamps are back within 5 s."""

from collections.abc import Iterable
from functools import lru_cache
from math import dist, pi, sin

from pi_engine.game.city import Kind, standard_city
from pi_engine.game.moves import MISS
from pi_engine.lights import effects
from pi_engine.lights.board import Overlay
from pi_engine.lights.effects import fade_in, fade_out
from pi_engine.lights.scene import LOCATIONS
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
from pi_engine.lights.styles import BLACK, DARK, Hue, shade
from pi_engine.lights.tokens.lamps import score_lamp
from pi_engine.lights.tokens.layout import LEDS, RUNS, WIDTH, Plan, StatusField
from pi_engine.lights.tokens.picture import (
    BAR,
    CARDS,
    CITY,
    CUBES,
    DISCS,
    IN_ORDER,
    INVESTIGATORS,
    PART,
    STATUS,
    spot_of,
)

ANSWER_SECONDS = 1.6
BEAT_SECONDS = 0.8
BEATS_SECONDS = 3 * BEAT_SECONDS + 0.24
"""With a pause before the verdict."""
VERDICT_SECONDS = 1.44
SWEEP_SECONDS = 0.64
FULL_SECONDS = 0.08
SHAKE_SECONDS = 0.36
SHAKES = 3
RANK_SECONDS = 0.6
STANDINGS_SECONDS = 2.6
"""After the last rank has come."""
CHARACTER_SECONDS = 1.0
GAP_SECONDS = 0.24

OTHER_LAMPS = 0.3
"""What the other lamps keep of their level while an answer is given."""
GLOW = 0.22
STEP = 5
"""Millimetres for each number of a field."""
_SWEEP_TAIL, _RING_TAIL = 26, 36

_PLAN = Plan()
_POINTS = [_PLAN.window(lamp)[:2] for lamp in IN_ORDER]
_MIDDLE = _PLAN.size[0] / 2, sum(y for _, y in _POINTS[:CITY]) / CITY
_ALONG_SWEEP = bytes(round((x + y / 4) / STEP) for x, y in _POINTS[:CITY])
_SWEEP_FROM, _SWEEP_TO = min(_ALONG_SWEEP), max(_ALONG_SWEEP)


def seconds(animation: Animation) -> float:
    match animation:
        case Answered():
            return ANSWER_SECONDS + (SWEEP_SECONDS if animation.next else 0)
        case Judged():
            return BEATS_SECONDS + VERDICT_SECONDS + (SWEEP_SECONDS if animation.next else 0)
        case Sweep():
            return SWEEP_SECONDS
        case Holding():
            return animation.seconds + FULL_SECONDS
        case Ignored():
            return SHAKES * SHAKE_SECONDS
        case Standings(scores):
            return RANK_SECONDS * (len(scores) - 1) + STANDINGS_SECONDS
        case Finale():
            return effects.FINALE_SECONDS
        case Spelt(text):
            return CHARACTER_SECONDS * len(text)


def overlay(animation: Animation, age: float) -> Overlay:
    match animation:
        case Answered() if age < ANSWER_SECONDS:
            return _answer(animation, age)
        case Answered():
            return _sweep(animation.next, age - ANSWER_SECONDS)
        case Judged() if age < BEATS_SECONDS:
            return _beats(animation, age)
        case Judged() if age < BEATS_SECONDS + VERDICT_SECONDS:
            verdict = _solved if animation.correct else _wrong
            return verdict(animation, age - BEATS_SECONDS)
        case Judged():
            return _sweep(animation.next, age - BEATS_SECONDS - VERDICT_SECONDS, ahead=BLACK)
        case Sweep():
            return _sweep(animation.colour, age)
        case Holding():
            return _hold(animation, age / animation.seconds)
        case Ignored(location):
            return _shake(location, age)
        case Standings():
            return _standings(animation, age)
        case Finale(winners):
            field = _distances_from(_MIDDLE)
            city = effects.finale(field, max(field), winners, age)
            return Overlay(city.ljust(LEDS, bytes([DARK])))
        case Spelt(text):
            return _spell(text, age)


class _Canvas(bytearray):
    """A picture that is being drawn."""

    def paint(self, location: int, spots: Iterable[int], style: int) -> None:
        for spot in spots:
            self[location * PART + spot] = style

    def status(self, spot: int, style: int) -> None:
        self[CITY + spot] = style


def _canvas(city: int = DARK, status: int = DARK) -> _Canvas:
    return _Canvas(bytes([city]) * CITY + bytes([status]) * (LEDS - CITY))


# Without the cache, a frame misses its target in `make bench`.
@lru_cache(maxsize=16)
def _distances_from(point: tuple[float, float]) -> bytes:
    return bytes([round(dist(point, other) / STEP) for other in _POINTS[:CITY]])


def _answer(asked: Answered, age: float) -> Overlay:
    """The city dims round the answer, which comes whole. A cube lights up what is next door."""
    canvas, (discs, cubes) = _canvas(), asked.answer
    presence = min(age / 0.24, fade_out(ANSWER_SECONDS - age, 0.32))
    if cubes and 0 < (swell := (age - 0.3) / (ANSWER_SECONDS - 0.6)) < 1:
        style = shade(asked.colour, 0.36 * sin(pi * swell))
        for neighbour in standard_city().next_door[asked.location]:
            canvas.paint(neighbour, CARDS[asked.kind or Kind.LOCATION], style)
    if asked.kind:
        spots, tokens = CARDS[asked.kind], [CARDS[asked.kind][0 if discs else 1 if cubes else 2]]
    else:
        spots = INVESTIGATORS
        tokens = [BAR] if asked.answer == MISS else [*DISCS[:discs], *CUBES[:cubes]]
    canvas.paint(asked.location, range(PART), BLACK)
    canvas.paint(asked.location, spots, shade(asked.colour, GLOW))
    canvas.paint(asked.location, tokens, shade(asked.colour, 0.7 + age))
    # Few steps, since each level needs tables of its own.
    return Overlay(bytes(canvas), 1 - (1 - OTHER_LAMPS) * round(4 * presence) / 4)


def _cards_tried(attempt: Judged) -> Iterable[tuple[int, range]]:
    return zip(attempt.locations, (CARDS[kind] for kind in Kind), strict=True)


def _beats(attempt: Judged, age: float) -> Overlay:
    """Lights the three cards in turn. The rest is black, since it already shows the verdict."""
    canvas = _canvas(BLACK, BLACK)
    for beat, (location, card) in enumerate(_cards_tried(attempt)):
        if (since := age - beat * BEAT_SECONDS) >= 0:
            canvas.paint(location, card, shade(attempt.colour, fade_in(since)))
            below = [spot + WIDTH for spot in card]
            canvas.paint(location, below, shade(attempt.colour, 1 - since / BEAT_SECONDS))
    return Overlay(bytes(canvas))


def _solved(attempt: Judged, age: float) -> Overlay:
    """The colour floods the city from the hide-out, and leaves three discs."""
    field = _distances_from(_PLAN.brick(attempt.locations[1])[:2])
    head = round((max(field) + _RING_TAIL) * (0.1 + age / (VERDICT_SECONDS - 0.2)))
    ring = effects.wave(effects.tail(attempt.colour, _RING_TAIL, 1.0), head, BLACK, BLACK)
    canvas = _Canvas(field.translate(ring).ljust(LEDS, bytes([DARK])))
    for location, card in _cards_tried(attempt):
        canvas.paint(location, card[:1], shade(attempt.colour, 1))
    for (field_, points), spot in STATUS.items():
        if field_ is StatusField.POINTS:
            canvas.status(spot, shade(attempt.colour, 1 if points == attempt.points else 0))
    return Overlay(bytes(canvas))


def _wrong(attempt: Judged, age: float) -> Overlay:
    """Every bar in the city says miss, and the three cards go out together."""
    canvas, left = _canvas(BLACK), fade_out(VERDICT_SECONDS - age, 0.6)
    for location, card in _cards_tried(attempt):
        canvas.paint(location, card, shade(attempt.colour, 0.6 - age / 0.3))
    miss = shade(attempt.colour, 0.9 * left)
    for location in range(LOCATIONS):
        canvas.paint(location, [card[-1] for card in CARDS.values()], miss)
    return Overlay(bytes(canvas))


def _sweep(colour: Hue, age: float, ahead: int = DARK) -> Overlay:
    head = _SWEEP_FROM + 6 + round((_SWEEP_TO + _SWEEP_TAIL - _SWEEP_FROM) * age / SWEEP_SECONDS)
    beam = effects.wave(effects.tail(colour, _SWEEP_TAIL), head, ahead=ahead)
    return Overlay(_ALONG_SWEEP.translate(beam).ljust(LEDS, bytes([DARK])))


def _hold(hold: Holding, progress: float) -> Overlay:
    canvas = _canvas()
    # At first the press may still be a tap, which must not hide the lamps.
    if progress >= 0.25:
        canvas.paint(hold.location, INVESTIGATORS, shade(hold.colour, GLOW))
        canvas.paint(hold.location, INVESTIGATORS[: int(WIDTH * progress)], shade(hold.colour, 1))
    return Overlay(bytes(canvas))


def _shake(location: int, age: float) -> Overlay:
    """White lamps go from side to side at that location."""
    canvas = _canvas()
    side = CARDS[Kind.CRIME if int(age / SHAKE_SECONDS + 1e-6) % 2 else Kind.SUSPECT]
    canvas.paint(location, range(PART), BLACK)
    canvas.paint(location, [*side, *(spot + WIDTH for spot in side)], shade(None))
    return Overlay(bytes(canvas))


# Cached like `_distances_from`.
@lru_cache(maxsize=8)
def _outwards(row: int) -> list[tuple[float, int]]:
    """The lamps of a row of the map, by how many lamps away from its middle they are.

    A row of odd length is half a lamp off, so that equal scores are equally wide.
    """
    return [
        (abs(lamp.column - RUNS[lamp.run].length // 2 + 0.5), spot_of(lamp))
        for lamp in IN_ORDER
        if RUNS[lamp.run].row == row
    ]


def _standings(standings: Standings, age: float) -> Overlay:
    """A row of the map for each player, from the last up to the leader, as wide as their score."""
    canvas, left = _canvas(BLACK, BLACK), fade_out(seconds(standings) - age, 0.4)
    best = max(1, standings.scores[0][1])
    for rank, (colour, score) in reversed(list(enumerate(standings.scores))):
        since = age - RANK_SECONDS * (len(standings.scores) - 1 - rank)
        if since >= 0:
            style = shade(colour, 0.9 * left)
            reach = 0.5 + (WIDTH - 1) * max(0, score) / best * min(1, since / RANK_SECONDS)
            for away, spot in _outwards(rank):
                if away <= reach:
                    canvas[spot] = style
            canvas.status(score_lamp(score), style)
    return Overlay(bytes(canvas))


def _spell(text: str, age: float) -> Overlay:
    """Lights each digit in turn on the score track, whose minus sign stands for a dot."""
    canvas, (index, since) = _canvas(BLACK, BLACK), divmod(age + 1e-6, CHARACTER_SECONDS)
    character = text[min(int(index), len(text) - 1)]
    if since < CHARACTER_SECONDS - GAP_SECONDS:
        canvas.status(score_lamp(-1 if character == "." else int(character)), shade(None, 1))
    return Overlay(bytes(canvas))
