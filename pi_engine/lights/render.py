"""A scene at an instant, as the bytes that go down the wire."""

from bisect import bisect_right
from functools import lru_cache
from math import floor
from typing import NamedTuple

from pi_engine.lights import inks
from pi_engine.lights.inks import BEATS, LAMP_INKS, LOWEST_LEVEL, PEAK, Tables
from pi_engine.lights.moments import FRAMES_A_SECOND, draw_moment, duration
from pi_engine.lights.panels import draw_panel
from pi_engine.lights.power import RESERVE_MILLIAMPS, allowed_load
from pi_engine.lights.scene import FRAME_BYTES, Look, Moment, Panel, Scene
from pi_engine.lights.wiring import AS_WIRED, Wiring, places

_LAMP_INKS = bytes(range(LAMP_INKS))
_SHOW_INKS = bytes(range(LAMP_INKS, 256))
_BREATHING_INKS = frozenset((*inks.CUBE.values(), *inks.BREATHING.values()))


class _Rest(NamedTuple):
    """The board without its moment."""

    panels: tuple[bytes, ...]
    lamps: bytes
    """The inks of all lit lamps."""
    breathes: bool
    blinks: bool


def render(scene: Scene, now: float, wiring: Wiring, max_milliamps: int) -> bytes:
    rest = _rest(scene.panels, scene.look)
    panels = list(rest.panels)
    pulse = inks.pulse_at(_beat(now), scene.look.calm)
    if scene.moment and _running(scene.moment, now):
        age = _frame_number(scene.moment, now) / FRAMES_A_SECOND
        for location, over in draw_moment(scene.moment, age).items():
            panels[location] = _laid_over(panels[location], over)
        # Blinking on top of a moment could flash more than three times a second.
        pulse = inks.Pulse(pulse.breath, blink=True)
    if scene.as_wired:
        wiring = AS_WIRED
    # Translating the places through a panel looks each place up in it: a permutation in C.
    picture = b"".join(
        [places(wiring.mounts[at]).translate(panels[at].ljust(256)) for at in wiring.chain]
    )

    wanted = inks.level_of(scene.look.brightness)
    lamp_level, spare = _lamp_level(rest.lamps, wanted, max_milliamps)
    full_show = _load(picture.translate(None, _LAMP_INKS), _tables(0, 255, PEAK))
    show_level = min(wanted, 255 * spare // max(full_show, 1))

    tables = _tables(lamp_level, show_level, pulse)
    frame = bytearray(FRAME_BYTES)
    for offset, channel in enumerate(wiring.colour_order):
        frame[offset::3] = picture.translate(tables["RGB".index(channel)])
    return bytes(frame)


def next_frame(scene: Scene, now: float) -> float | None:
    """When the picture may next change, always after `now`, or None if it never will."""
    moment = scene.moment
    if moment and _running(moment, now):
        # The lamps ride on the moment's frames: both rates together would outrun the wire.
        return moment.start + (_frame_number(moment, now) + 1) / FRAMES_A_SECOND
    times = [moment.start] if moment and now < moment.start else []
    rest, beat = _rest(scene.panels, scene.look), _beat(now)
    if rest.breathes:
        times.append((beat + 1) / BEATS)
    elif rest.blinks:
        blink = inks.pulse_at(beat, calm=True).blink
        while inks.pulse_at(beat, calm=True).blink == blink:
            beat += 1
        times.append(beat / BEATS)
    return min(times, default=None)


def _beat(now: float) -> int:
    return floor(now * BEATS)


def _running(moment: Moment, now: float) -> bool:
    return 0 <= _frame_number(moment, now) / FRAMES_A_SECOND < duration(moment)


def _laid_over(under: bytes, over: bytes) -> bytes:
    if inks.DARK not in over:
        return over
    return bytes([top or below for top, below in zip(over, under, strict=True)])


def _frame_number(moment: Moment, now: float) -> int:
    # The margin keeps a time from `next_frame` on the right side of rounding.
    return floor((now - moment.start) * FRAMES_A_SECOND + 1e-4)


@lru_cache(maxsize=16)
def _rest(panels: tuple[Panel, ...], look: Look) -> _Rest:
    drawn = tuple([draw_panel(panel, look.show_misses) for panel in panels])
    lit = b"".join(drawn).translate(None, bytes([inks.DARK]))
    return _Rest(
        drawn,
        lamps=lit.translate(None, _SHOW_INKS),
        breathes=not look.calm and not _BREATHING_INKS.isdisjoint(lit),
        blinks=inks.BLINKING_WHITE in lit,
    )


@lru_cache(maxsize=16)
def _lamp_level(lamps: bytes, wanted: int, max_milliamps: int) -> tuple[int, int]:
    """The level that the lamps can afford, and the load that is left for signs and moments.

    It is judged at the peak of a breath and without the moment, so that discs stay steady.
    """

    def load(level: int) -> int:
        return _load(lamps, _tables(level, 0, PEAK))

    def affordable(milliamps: int, highest: int) -> int:
        allowed = allowed_load(milliamps)
        if load(highest) <= allowed:
            return highest
        return bisect_right(range(highest), allowed, key=load) - 1

    level = affordable(max_milliamps - RESERVE_MILLIAMPS, wanted)
    if level < LOWEST_LEVEL:
        level = affordable(max_milliamps, LOWEST_LEVEL)
    return level, allowed_load(max_milliamps) - load(level)


def _tables(lamp_level: int, show_level: int, pulse: inks.Pulse) -> Tables:
    lamps, show = inks.lamp_tables(lamp_level, pulse), inks.show_tables(show_level, pulse.breath)
    return lamps[0] + show[0], lamps[1] + show[1], lamps[2] + show[2]


def _load(picture: bytes, tables: Tables) -> int:
    return sum([sum(picture.translate(table)) for table in tables])
