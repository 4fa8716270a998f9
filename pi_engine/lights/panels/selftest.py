"""Learns the order of the panels and how each is mounted. It shows only what it knows so far."""

from collections.abc import Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from pi_engine.lights import questions
from pi_engine.lights.panels.glyphs import (
    BIG_SQUARE,
    GLYPHS,
    LETTER_G,
    LETTER_R,
    RING,
    Shape,
    Symbol,
    filled,
)
from pi_engine.lights.panels.layout import PANEL_PIXELS, PANELS
from pi_engine.lights.panels.wiring import MOUNTS, Mount, PanelWiring, places
from pi_engine.lights.questions import Asking, Findings, Names, Prompt, WiringQuestion, pins_of
from pi_engine.lights.styles import DARK, DIM_WHITE, ONE_BYTE, shade
from pi_engine.text.messages import Words, listed, say

CORNER_PICTURES = {0: GLYPHS[Symbol.DOT], 7: RING, 56: BIG_SQUARE}
"""Where a panel's first, eighth and 57th pixels lie tells all 16 mounts apart.

Each has its own middle, which shows where the panel is, and that the last tap counted.
"""
CORNERS = {0: (0, 2), 7: (1, 4), 56: (12, 9), 63: (13, 11)}
"""The location whose button stands for a corner of a panel, and its spare."""

_WHITE = shade(None)
_WHOLE, _NOTHING = frozenset(range(PANEL_PIXELS)), frozenset[int]()
_BAR_STEP = 4
_COLOURS = {
    "R": say("Tap the button of a panel with a red R."),
    "G": say("Tap the button of a panel with a green G."),
}


class PanelFindings(Findings, frozen=True):
    wiring: PanelWiring
    unsure: tuple[int, ...] = ()
    """The locations whose corners could not be seen."""

    def picture(self) -> bytes:
        red, green = (ONE_BYTE[self.wiring.colour_order.index(colour)] for colour in "RG")
        verdicts = dict.fromkeys(self.wiring.chain[: self.reached], (GLYPHS[Symbol.TICK], green))
        verdicts |= dict.fromkeys(self.unsure, (GLYPHS["?"], red))
        verdicts |= dict.fromkeys(self.silent, (GLYPHS[Symbol.FAULT], red))
        return _upright(self.wiring, verdicts)

    def faults(self, names: Names) -> Iterator[Words]:
        if self.reached == 0:
            yield say(
                "No panel lights. Check their supply, the common ground and the Pi's data line."
            )
        elif self.reached < PANELS:
            yield say(
                "The chain breaks after {location}, panel {number} of {all}. "
                "Check the wire from its DOUT to the next DIN, and the next panel's power.",
                location=names[self.wiring.chain[self.reached - 1]],
                number=self.reached,
                all=PANELS,
            )
        if self.unsure:
            unsure = listed([names[at] for at in self.unsure])
            yield say("A corner stayed dark at {locations}. A pixel may be dead.", locations=unsure)

    def likely_breaks(self) -> tuple[int, ...]:
        return self.wiring.chain[self.reached :][:1]

    def all_well(self) -> Words:
        return say("All {all} buttons and panels answer.", all=PANELS)


def examine(believed: PanelWiring) -> Asking[Findings]:
    pins, silent = yield from questions.buttons(believed, _bars)
    wiring = replace(believed, pins=pins)

    lit = yield from _chain(wiring, silent)
    dark = (location for location in believed.chain if location not in lit)
    wiring = replace(wiring, chain=(*lit, *dark))
    if not lit:
        return PanelFindings(silent, False, wiring, reached=0)

    wiring, unsure = yield from _mounts(wiring, lit, silent)
    usable = [at for at in lit if at not in silent]
    order = yield from questions.colour_order(wiring, usable, partial(_letters, wiring), _COLOURS)
    wiring = replace(wiring, colour_order=order or believed.colour_order)
    return PanelFindings(silent, order is not None, wiring, len(lit), unsure)


def _chain(wiring: PanelWiring, silent: tuple[int, ...]) -> Asking[tuple[int, ...]]:
    chain: tuple[int, ...] = ()
    while left := [location for location in range(PANELS) if location not in chain]:
        working = pins_of(wiring, (at for at in left if at not in silent))
        if (pin := (yield _which_panel(len(chain), working))) is not None:
            chain += (wiring.pins.index(pin),)
            continue
        for location in (at for at in left if at in silent):
            if (yield _is_it_at(wiring, len(chain), location)) is not None:
                chain += (location,)
                break
        else:
            break
    return chain


def _mounts(
    wiring: PanelWiring, lit: tuple[int, ...], silent: tuple[int, ...]
) -> Asking[tuple[PanelWiring, tuple[int, ...]]]:
    """Most boards have all panels alike, so only the first and the odd ones out are asked about."""
    unsure: set[int] = set()
    # Nobody can point out a panel whose button is silent.
    queue = [lit[0], *(location for location in lit[1:] if location in silent)]
    alike = lit
    while True:
        if queue:
            location = queue.pop(0)
        elif (pin := (yield _which_is_askew(wiring, lit))) is not None:
            location = wiring.pins.index(pin)
        else:
            return wiring, tuple(sorted(unsure))
        if mount := (yield from _mount(wiring, location)):
            unsure.discard(location)
            mounts = (
                mount if at == location or at in alike else old
                for at, old in enumerate(wiring.mounts)
            )
            wiring = replace(wiring, mounts=tuple(mounts))
        else:
            unsure.add(location)
        alike = ()


def _mount(wiring: PanelWiring, location: int) -> Asking[Mount | None]:
    """Replies that no panel could give start its questions again."""
    while True:
        possible = list(MOUNTS)
        for number, pixel in enumerate(CORNER_PICTURES, 1):
            if (pin := (yield _which_corner(wiring, location, number, pixel))) is None:
                return None
            [corner] = (corner for corner, at in CORNERS.items() if wiring.pins.index(pin) in at)
            if not (possible := [mount for mount in possible if places(mount)[pixel] == corner]):
                break
        else:
            return possible[0]


def _which_panel(position: int, pins: frozenset[int]) -> WiringQuestion:
    lines = (
        say("Tap the button of the panel that is lit."),
        say("If none is lit, or its button does nothing, hold any button."),
    )
    prompt = Prompt(_panel_number(position), lines, say("I cannot"))
    return WiringQuestion(pins, lambda: _only(position, _WHOLE), lambda _: prompt)


def _is_it_at(wiring: PanelWiring, position: int, location: int) -> WiringQuestion:
    def prompt(names: Names) -> Prompt:
        lines = (
            say("Is the square at {location}?", location=names[location]),
            say("Tap any button for yes, hold for no."),
        )
        return Prompt(_panel_number(position), lines, say("No"), (location,), yes_or_no=True)

    return WiringQuestion(frozenset(wiring.pins), lambda: _only(position, BIG_SQUARE), prompt)


def _panel_number(position: int) -> Words:
    return say("Panel {number} of {all}", number=position + 1, all=PANELS)


def _which_corner(wiring: PanelWiring, location: int, number: int, pixel: int) -> WiringQuestion:
    def prompt(names: Names) -> Prompt:
        a, b, c, d = ({"one": names[one], "other": names[other]} for one, other in CORNERS.values())
        lines = (
            say("Which corner of {location} is lit?", location=names[location]),
            say("Top left: tap {one} or {other}.", **a),
            say("Top right: tap {one} or {other}.", **b),
            say("Bottom left: tap {one} or {other}.", **c),
            say("Bottom right: tap {one} or {other}.", **d),
            say("None: hold any button."),
        )
        headline = say("Corners: {number} of {all}", number=number, all=len(CORNER_PICTURES))
        return Prompt(headline, lines, say("No corner is lit"), (location,))

    pins = pins_of(wiring, (at for pair in CORNERS.values() for at in pair))
    shape = CORNER_PICTURES[pixel] | {pixel}
    return WiringQuestion(pins, lambda: _only(wiring.chain.index(location), shape), prompt)


def _which_is_askew(wiring: PanelWiring, lit: tuple[int, ...]) -> WiringQuestion:
    lines = (
        say("Tap the button of a panel whose 7 is turned, mirrored or jumbled."),
        say("When all look right, hold any button."),
    )
    sevens = dict.fromkeys(lit, (GLYPHS["7"], _WHITE))
    prompt = Prompt(say("Sevens"), lines, say("All look right"))
    return WiringQuestion(pins_of(wiring, lit), lambda: _upright(wiring, sevens), lambda _: prompt)


def _bars(taps: int) -> bytes:
    return filled(frozenset(range(_BAR_STEP * (taps + 1))), _WHITE) * PANELS


def _letters(wiring: PanelWiring, colour: str, channels: Mapping[int, int]) -> bytes:
    letter = LETTER_R if colour == "R" else LETTER_G
    return _upright(wiring, {at: (letter, ONE_BYTE[byte]) for at, byte in channels.items()})


def _only(position: int, shape: Shape) -> bytes:
    """The panels before it have a faint dot, so that a break in the chain leaves no dark board."""
    before = filled(GLYPHS[Symbol.DOT], DIM_WHITE) * position
    return (before + filled(shape, _WHITE)).ljust(PANELS * PANEL_PIXELS, bytes([DARK]))


def _upright(wiring: PanelWiring, shown: Mapping[int, tuple[Shape, int]]) -> bytes:
    panels = (filled(*shown.get(location, (_NOTHING, _WHITE))) for location in range(PANELS))
    return wiring.along_the_chain(b"".join(panels))
