"""What the self-tests of both boards share: the form of a question, the buttons and the colours.

A self-test is a generator. It yields questions, is sent the replies, and returns its findings.
"""

from abc import abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias, TypeVar

from msgspec import Struct

from pi_engine.lights.scene import LOCATIONS
from pi_engine.lights.wiring import Wiring
from pi_engine.text.messages import Words, say

Reply: TypeAlias = int | None
"""The pin of the button that was tapped, or None for a hold, which always means "none"."""
Names: TypeAlias = Sequence[str]
"""The names of the locations, in city order."""


class Prompt(Struct, frozen=True):
    """A question in words."""

    headline: Words
    lines: tuple[Words, ...]
    none: Words
    """What a hold means, as the label of a menu item."""
    marked: tuple[int, ...] = ()
    yes_or_no: bool = False
    """Any tap means yes."""


class WiringQuestion(Struct, frozen=True):
    """One step of a self-test. Its picture and its words are made only when it is asked."""

    pins: frozenset[int]
    """Those that may be tapped."""
    picture: Callable[[], bytes]
    """Along the chain."""
    prompt: Callable[[Names], Prompt]


class Findings(Struct, frozen=True):
    """What a self-test has found. Each board adds what it knows of its LEDs."""

    silent: tuple[int, ...]
    """The locations whose buttons did nothing."""
    colours_known: bool
    wiring: Wiring
    reached: int
    """How many panels or runs of the chain light up."""

    @property
    def lit(self) -> bool:
        """Whether any of the board lights as it should."""
        return self.reached > 0

    @abstractmethod
    def picture(self) -> bytes: ...

    @abstractmethod
    def faults(self, names: Names) -> Iterator[Words]:
        """What is wrong with the LEDs."""

    @abstractmethod
    def likely_breaks(self) -> tuple[int, ...]:
        """The locations at which to look for a break in the chain."""

    @abstractmethod
    def all_well(self) -> Words: ...


T = TypeVar("T")
Asking: TypeAlias = Generator[WiringQuestion, Reply, T]


def pins_of(wiring: Wiring, locations: Iterable[int]) -> frozenset[int]:
    return frozenset(wiring.pins[location] for location in locations)


def buttons(
    believed: Wiring, bars: Callable[[int], bytes]
) -> Asking[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Each location's pin, and the locations that are silent. `bars` draws so many taps."""

    def question(location: int, free: frozenset[int]) -> WiringQuestion:
        def prompt(names: Names) -> Prompt:
            return Prompt(
                say("Button {number} of {all}", number=location + 1, all=LOCATIONS),
                (
                    say("Tap the button of {location}.", location=names[location]),
                    say("The bars grow with each tap. If they do not, hold another button."),
                ),
                say("It does nothing"),
                (location,),
            )

        return WiringQuestion(free, lambda: bars(location), prompt)

    found: list[Reply] = []
    for location in range(LOCATIONS):
        found.append((yield question(location, frozenset(believed.pins).difference(found))))
    # A silent button keeps its pin if that is still free, and otherwise gets one that is.
    kept = [
        old if pin is None and old not in found else pin
        for pin, old in zip(found, believed.pins, strict=True)
    ]
    free = (pin for pin in believed.pins if pin not in kept)
    pins = tuple(next(free) if pin is None else pin for pin in kept)
    return pins, tuple(location for location, pin in enumerate(found) if pin is None)


def colour_order(
    wiring: Wiring,
    usable: Sequence[int],
    picture: Callable[[str, Mapping[int, int]], bytes],
    ask: Mapping[str, Words],
) -> Asking[str | None]:
    """Learns the colour order, by asking for a red place and a green one.

    `picture` lights each location with one of an LED's bytes, while "R" or "G" is sought.
    """

    def question(colour: str, channels: Mapping[int, int]) -> WiringQuestion:
        lines = ask[colour], say("If you cannot tell, hold any button.")
        prompt = Prompt(say("Colours"), lines, say("I cannot tell"))
        return WiringQuestion(
            pins_of(wiring, channels), lambda: picture(colour, channels), lambda _: prompt
        )

    if len(usable) < 3:
        return None
    channels = {location: index % 3 for index, location in enumerate(usable)}
    order = ["B"] * 3
    for colour in "RG":
        if (pin := (yield question(colour, channels))) is None:
            return None
        channel = channels[wiring.pins.index(pin)]
        order[channel] = colour
        channels = {location: other for location, other in channels.items() if other != channel}
    return "".join(order)
