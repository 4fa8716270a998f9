"""Turns a scene, at an instant, into the bytes that go down the wire of either board."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from math import floor

from msgspec import Struct

from pi_engine.lights import lamp_test, styles
from pi_engine.lights.board import Board
from pi_engine.lights.boards import BOARDS
from pi_engine.lights.power import RESERVE_MILLIAMPS, allowed_load
from pi_engine.lights.scene import Look, Place, Scene, Status
from pi_engine.lights.show import Animation, Show
from pi_engine.lights.styles import BEATS, LAMP_STYLES, LOWEST_LEVEL, PEAK, Pulse, Tables
from pi_engine.lights.wiring import Wiring

FRAMES_A_SECOND = 25
"""During a show. The longer wire needs 27 ms for a frame."""
PAGE_BEATS = 2 * BEATS
"""A location with too few lamps for all its answers shows each set for this long."""

_DARK_AND_LAMP_STYLES = bytes([*range(LAMP_STYLES), styles.BLACK])
_DARK_AND_SHOW_STYLES = bytes([styles.DARK, *range(LAMP_STYLES, 256)])
_BLINKING = frozenset((styles.BLINKING_WHITE, *styles.BLINKING.values()))
_BREATHING = frozenset(styles.BREATHING.values())
_WHERE_DARK = b"\xff".ljust(256, b"\0")


class _Part(Struct, frozen=True):
    """A location or the status, as the board draws it when no show is on."""

    pages: Sequence[bytes]
    lamps: bytes
    """The styles of the lit lamps, on the page that draws most current."""
    load: int
    """Of those lamps, at the brightness that is wanted."""
    breathes: bool
    blinks: bool


def render(scene: Scene, now: float, wiring: Wiring, max_milliamps: int) -> bytes:
    """The frame for this instant, dimmed as far as the current limit needs."""
    board, beat = BOARDS[wiring.kind], _beat(now)
    if scene.lamp_test:
        scene = lamp_test.scene_at(beat, scene, board.leds, wiring.colour_order)
    parts, turn = _parts(board, scene), beat // PAGE_BEATS
    pulse, wanted = styles.pulse_at(beat, scene.look.calm), styles.level_of(scene.look.brightness)
    lamp_level, allowed = wanted, allowed_load(board.leds, max_milliamps - RESERVE_MILLIAMPS)
    if sum([part.load for part in parts]) > allowed:
        lamp_level = _dimmed(board, b"".join([part.lamps for part in parts]), wanted, max_milliamps)

    picture = b"".join([part.pages[turn % len(part.pages)] for part in parts])
    if playing := _playing(board, scene.show, now):
        overlay = board.overlay(*playing)
        picture = _laid_over(picture, overlay.picture)
        lamp_level = round(lamp_level * overlay.lamps)
        # Blinking on top of an animation could flash more than three times a second.
        pulse = Pulse(pulse.breath, blink=True)
    order = "RGB" if scene.probe else wiring.colour_order
    picture = scene.probe or wiring.along_the_chain(picture)

    show_level = _show_level(board, picture, lamp_level, wanted, max_milliamps)
    tables = _tables(board, lamp_level, show_level, pulse)
    frame = bytearray(3 * board.leds)
    for offset, channel in enumerate(map("RGB".index, order)):
        frame[offset::3] = picture.translate(tables[channel])
    return bytes(frame)


def next_frame(scene: Scene, now: float, board: Board) -> float | None:
    """When the picture may next change, always after `now`, or None if it never will."""
    show = scene.show
    if show and _playing(board, show, now):
        # The lamps change only with the show's frames: both rates together would outrun the wire.
        return show.start + (_frame_number(show, now) + 1) / FRAMES_A_SECOND
    times = [show.start] if show and now < show.start else []
    parts, beat = _parts(board, scene), _beat(now)
    if any(len(part.pages) > 1 for part in parts):
        times.append((beat // PAGE_BEATS + 1) * PAGE_BEATS / BEATS)
    if scene.lamp_test or any(part.breathes for part in parts):
        times.append((beat + 1) / BEATS)
    elif any(part.blinks for part in parts):
        blink = styles.pulse_at(beat, calm=True).blink
        while styles.pulse_at(beat, calm=True).blink == blink:
            beat += 1
        times.append(beat / BEATS)
    return min(times, default=None)


def _beat(now: float) -> int:
    return floor(now * BEATS)


def _frame_number(show: Show, now: float) -> int:
    # The margin keeps a time from `next_frame` on the right side of rounding.
    return floor((now - show.start) * FRAMES_A_SECOND + 1e-4)


def _playing(board: Board, show: Show | None, now: float) -> tuple[Animation, float] | None:
    """The animation that is on, and its age."""
    if show is None or (age := _frame_number(show, now) / FRAMES_A_SECOND) < 0:
        return None
    for animation in show.animations:
        if age < (seconds := board.seconds(animation)):
            return animation, age
        age -= seconds
    return None


def _laid_over(under: bytes, over: bytes) -> bytes:
    """One picture over another. As long integers, they are merged without a loop over the LEDs."""
    through = int.from_bytes(under) & int.from_bytes(over.translate(_WHERE_DARK))
    return (through | int.from_bytes(over)).to_bytes(len(under))


def _parts(board: Board, scene: Scene) -> list[_Part]:
    status, look = scene.status, scene.look
    return [_part(board, place, status, look) for place in (*scene.places, None)]


# A press changes few of the parts, and has a target in `make bench`.
@lru_cache(maxsize=128)
def _part(board: Board, place: Place | None, status: Status, look: Look) -> _Part:
    """Draws a location, or with no `place` the status."""
    pages = board.draw_place(place, status, look) if place else board.draw_status(status, look)
    heaviest = max(pages, key=lambda page: _lamp_load(board, page, 255))
    used = set(b"".join(pages))
    return _Part(
        pages,
        lamps=heaviest.translate(None, _DARK_AND_SHOW_STYLES),
        load=_lamp_load(board, heaviest, styles.level_of(look.brightness)),
        breathes=not look.calm and bool(used & board.breathing_styles or used & _BREATHING),
        blinks=not used.isdisjoint(_BLINKING),
    )


# On a small supply every frame would search again.
@lru_cache(maxsize=8)
def _dimmed(board: Board, lamps: bytes, wanted: int, max_milliamps: int) -> int:
    """The highest level, up to the wanted one, at which the lamps stay within the limit.

    It is judged at the top of a breath and without the show, so that discs stay steady.
    """

    def load(level: int) -> int:
        return _lamp_load(board, lamps, level)

    def affordable(milliamps: int, highest: int) -> int:
        return bisect_right(range(highest + 1), allowed_load(board.leds, milliamps), key=load) - 1

    level = affordable(max_milliamps - RESERVE_MILLIAMPS, wanted)
    return level if level >= LOWEST_LEVEL else affordable(max_milliamps, LOWEST_LEVEL)


def _show_level(
    board: Board, picture: bytes, lamp_level: int, wanted: int, max_milliamps: int
) -> int:
    """The level of signs and shows, which get the current that the visible lamps leave."""
    shown = picture.translate(None, _DARK_AND_LAMP_STYLES)
    if not (full := shown and _load(shown, _tables(board, 0, 255, PEAK))):
        return 0
    rounding = (3 * len(shown) + 1) // 2  # Each channel may be rounded up by half.
    spare = allowed_load(board.leds, max_milliamps) - _lamp_load(board, picture, lamp_level)
    return max(0, min(wanted, 255 * (spare - rounding) // full))


# Every frame needs two or more of these, and making one takes longer than all the rest of it.
@lru_cache(maxsize=128)
def _tables(board: Board, lamp_level: int, show_level: int, pulse: Pulse) -> Tables:
    lamps, show = _lamp_tables(board, lamp_level, pulse), _show_tables(board, show_level, pulse)
    return tuple(lamps[channel].ljust(LAMP_STYLES, b"\0") + show[channel] for channel in range(3))


# A fade changes only one of the two levels, so each half has a cache of its own.
@lru_cache(maxsize=128)
def _lamp_tables(board: Board, level: int, pulse: Pulse) -> Tables:
    return board.palette.tables(board.lamp_styles(level, pulse))


@lru_cache(maxsize=64)
def _show_tables(board: Board, level: int, pulse: Pulse) -> Tables:
    return board.palette.show_tables(level, pulse)


def _lamp_load(board: Board, picture: bytes, level: int) -> int:
    return _load(picture.translate(None, _DARK_AND_SHOW_STYLES), _tables(board, level, 0, PEAK))


def _load(picture: bytes, tables: Tables) -> int:
    return sum([sum(picture.translate(table)) for table in tables])
