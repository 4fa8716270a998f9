"""Learns what strip this is, in which order its runs are chained, and which way round they lie."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from pi_engine.lights import questions
from pi_engine.lights.questions import Asking, Findings, Names, Prompt, WiringQuestion, pins_of
from pi_engine.lights.styles import ALL_BYTES, DARK, DIM_WHITE, ONE_BYTE
from pi_engine.lights.tokens.findings import StripKind, TokenFindings, lit_by_location
from pi_engine.lights.tokens.layout import LEDS, RUNS, WIDTH, Track
from pi_engine.lights.tokens.wiring import Chained, TokenWiring
from pi_engine.text.messages import Words, say

_ROWS = [run.locations for run in RUNS if run.track is Track.CARDS]
_TOP, _MIDDLE, _BOTTOM = _ROWS[0], _ROWS[len(_ROWS) // 2], _ROWS[-1]
_ABOVE, _BELOW = _ROWS[0] + _ROWS[1], _ROWS[-2] + _ROWS[-1]
_LEFT, _RIGHT = ([row[end] for row in _ROWS] for end in (0, -1))
_STATUS = len(RUNS) - 1
_SHORTEST = min(run.length for run in RUNS)

_STRIPS = {StripKind.RIGHT: _TOP, StripKind.RGBW: _MIDDLE, StripKind.TWELVE_VOLTS: _BOTTOM}
_COLOURS = {
    "R": say("Tap the button of a place that is red."),
    "G": say("Tap the button of a place that is green."),
}


def examine(believed: TokenWiring) -> Asking[Findings]:
    pins, silent = yield from questions.buttons(believed, _bars)
    wiring = replace(believed, pins=pins)

    if (pin := (yield _which_strip(wiring))) is None:
        return TokenFindings(silent, False, wiring, reached=0, strip=StripKind.DARK)
    [strip] = (strip for strip, row in _STRIPS.items() if pins.index(pin) in row)
    if strip is not StripKind.RIGHT:
        return TokenFindings(silent, False, wiring, reached=0, strip=strip)

    chain: list[Chained] = []
    while len(chain) < len(RUNS) and (link := (yield from _next_run(wiring, chain, silent))):
        chain.append(link)
    placed = {link.run for link in chain}
    dark = (link for link in believed.chain if link.run not in placed)
    wiring = replace(wiring, chain=(*chain, *dark))

    usable = sorted({at for run in placed for at in RUNS[run].locations}.difference(silent))
    order = yield from questions.colour_order(wiring, usable, partial(_colours, wiring), _COLOURS)
    wiring = replace(wiring, colour_order=order or believed.colour_order)
    return TokenFindings(silent, order is not None, wiring, reached=len(chain), strip=strip)


def _next_run(
    wiring: TokenWiring, chain: list[Chained], silent: Sequence[int]
) -> Asking[Chained | None]:
    """A run's first nine LEDs lie under one end of a row, which tells the row and the direction."""
    first = sum(RUNS[link.run].length for link in chain)
    headline = say("Run {number} of {all}", number=len(chain) + 1, all=len(RUNS))
    left = sorted(set(range(len(RUNS))).difference(link.run for link in chain))
    ends = sorted({RUNS[run].locations[end] for run in left if run != _STATUS for end in (0, -1)})

    location = None
    if ends and (pin := (yield _which_place(headline, first, pins_of(wiring, ends)))) is not None:
        location = wiring.pins.index(pin)
    elif _STATUS in left and (pin := (yield _which_end(headline, first, wiring))) is not None:
        return Chained(_STATUS, leftward=wiring.pins.index(pin) in _RIGHT)
    else:
        for asked, perhaps in enumerate(at for at in ends if at in silent):
            if (yield _is_it_at(headline, first, wiring, perhaps, asked)) is not None:
                location = perhaps
                break
    if location is None:
        return None

    upper, *lower = runs = [run for run in left if location in RUNS[run].locations]
    if lower:
        if (pin := (yield _which_run(headline, first, RUNS[upper].length, wiring))) is None:
            return None
        runs = [upper] if wiring.pins.index(pin) in _ABOVE else lower
    return Chained(runs[0], leftward=location in _RIGHT)


def _which_strip(wiring: TokenWiring) -> WiringQuestion:
    """Four bytes an LED smear this pattern into colours. A 12 V strip lights three LEDs as one."""
    lines = (
        say("A few lamps are lit. What do you see?"),
        say("Every second lamp, all white: tap a button in the top row."),
        say("Lamps in several colours: tap one in the middle row."),
        say("White lamps in threes: tap one in the bottom row."),
        say("Nothing: hold any button."),
    )
    prompt = Prompt(say("The strip"), lines, say("Nothing is lit"))
    pins = pins_of(wiring, (*_TOP, *_MIDDLE, *_BOTTOM))
    return WiringQuestion(pins, lambda: _white(range(0, _SHORTEST, 2)), lambda _: prompt)


def _which_place(headline: Words, first: int, pins: frozenset[int]) -> WiringQuestion:
    lines = (
        say("Tap the button of the place where nine lamps are lit."),
        say("If they are at no place, or its button does nothing, hold any button."),
    )
    prompt = Prompt(headline, lines, say("I cannot"))
    return WiringQuestion(
        pins, lambda: _white(range(first, first + WIDTH), first), lambda _: prompt
    )


def _which_run(headline: Words, first: int, length: int, wiring: TokenWiring) -> WiringQuestion:
    lines = (
        say("A whole run is lit. Is it the upper or the lower one of its row?"),
        say("Upper: tap a button in the top row. Lower: tap one in the bottom row."),
        say("If some of its lamps stay dark, hold any button."),
    )
    prompt = Prompt(headline, lines, say("Some lamps stay dark"))
    pins = pins_of(wiring, _ABOVE + _BELOW)
    return WiringQuestion(
        pins, lambda: _white(range(first, first + length), first), lambda _: prompt
    )


def _which_end(headline: Words, first: int, wiring: TokenWiring) -> WiringQuestion:
    lines = (
        say("Are three lamps lit at one end of the status run, along the edge?"),
        say("Left end: tap the leftmost button of any row. Right end: tap the rightmost."),
        say("If not, hold any button."),
    )
    prompt = Prompt(headline, lines, say("No"))
    pins = pins_of(wiring, _LEFT + _RIGHT)
    return WiringQuestion(pins, lambda: _white(range(first, first + 3), first), lambda _: prompt)


def _is_it_at(
    headline: Words, first: int, wiring: TokenWiring, location: int, asked: int
) -> WiringQuestion:
    def prompt(names: Names) -> Prompt:
        lines = (
            say("Are the lit lamps at {location}?", location=names[location]),
            say("Tap any button for yes, hold for no."),
        )
        return Prompt(headline, lines, say("No"), (location,), yes_or_no=True)

    # The lamps change places from one such question to the next, to show that a reply counted.
    lit = range(first + asked % 2, first + WIDTH, 2)
    return WiringQuestion(frozenset(wiring.pins), lambda: _white(lit, first), prompt)


def _bars(taps: int) -> bytes:
    return _white([led for led in range(LEDS) if led % _SHORTEST <= taps])


def _white(leds: Sequence[int], found: int = 0) -> bytes:
    """The LEDs that are found already glow, so that a break in the chain leaves no dark board."""
    picture = bytearray([DIM_WHITE] * found + [DARK] * (LEDS - found))
    for led in leds:
        picture[led] = ALL_BYTES
    return bytes(picture)


def _colours(wiring: TokenWiring, _: str, channels: Mapping[int, int]) -> bytes:
    return lit_by_location(
        wiring, {location: ONE_BYTE[byte] for location, byte in channels.items()}
    )
