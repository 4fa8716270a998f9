"""How one board was soldered: its button pins, and where each pixel lies in the chain."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import permutations
from random import Random
from typing import Any, NamedTuple, Self

import msgspec

from pi_engine.game.errors import Refusal
from pi_engine.lights.scene import PANEL_PIXELS, PANELS, SIDE
from pi_engine.settings.keys import DEFAULT_PINS

SNAKE = (0, 1, 4, 3, 2, 5, 6, 7, 8, 11, 10, 9, 12, 13)
ROTATIONS = (0, 90, 180, 270)
COLOUR_ORDERS = tuple("".join(order) for order in permutations("RGB"))
HEADER_PINS = range(28)


class BadWiring(Refusal):
    """No board can be wired like this."""


class Mount(NamedTuple):
    """How a panel differs from one whose pixels run row by row from the top left.

    Every second row is reversed (`serpentine`), then left and right are swapped (`mirrored`),
    and then the panel is turned clockwise by `rotation` degrees.
    """

    rotation: int = 0
    mirrored: bool = False
    serpentine: bool = False


MOUNTS = tuple(
    Mount(rotation, mirrored, serpentine)
    for rotation in ROTATIONS
    for mirrored in (False, True)
    for serpentine in (False, True)
)


@cache
def places(mount: Mount) -> bytes:
    """Where each of a panel's pixels lies, as `row * 8 + column`, in the order of the chain."""
    found = bytearray()
    for pixel in range(PANEL_PIXELS):
        row, column = divmod(pixel, SIDE)
        if mount.mirrored != (mount.serpentine and row % 2 == 1):
            column = SIDE - 1 - column
        for _ in range(mount.rotation // 90):
            row, column = column, SIDE - 1 - row
        found.append(row * SIDE + column)
    return bytes(found)


class _Saved(msgspec.Struct):
    pins: list[int]
    chain: list[int]
    rotation: list[int]
    mirrored: list[bool]
    serpentine: list[bool]
    colour_order: str


@dataclass(frozen=True)
class Wiring:
    """The default is the recommended build."""

    pins: tuple[int, ...] = DEFAULT_PINS
    """BCM numbers, in city order."""
    chain: tuple[int, ...] = SNAKE
    """The locations in the order in which the data line visits them."""
    mounts: tuple[Mount, ...] = (Mount(),) * PANELS
    """In city order."""
    colour_order: str = "GRB"

    def __post_init__(self) -> None:
        if not len(self.pins) == len(set(self.pins).intersection(HEADER_PINS)) == PANELS:
            raise BadWiring(f"The buttons need {PANELS} different pins from GPIO 0 to 27.")
        if sorted(self.chain) != list(range(PANELS)):
            raise BadWiring(f"The chain must visit each of the {PANELS} locations once.")
        if len(self.mounts) != PANELS or not set(self.mounts) <= set(MOUNTS):
            raise BadWiring(f"Each of the {PANELS} panels needs a rotation of 0, 90, 180 or 270.")
        if self.colour_order not in COLOUR_ORDERS:
            raise BadWiring(f"The colour order must be one of {', '.join(COLOUR_ORDERS)}.")

    @cached_property
    def pixels(self) -> tuple[int, ...]:
        """At `location * 64 + row * 8 + column`, that pixel's index in the chain."""
        return tuple(
            self.chain.index(location) * PANEL_PIXELS + places(mount).index(place)
            for location, mount in enumerate(self.mounts)
            for place in range(PANEL_PIXELS)
        )

    @classmethod
    def random(cls, chance: Random) -> Self:
        """The recommended parts, soldered and mounted any old way."""
        return cls(
            tuple(chance.sample(DEFAULT_PINS, PANELS)),
            tuple(chance.sample(range(PANELS), PANELS)),
            tuple(chance.choices(MOUNTS, k=PANELS)),
            chance.choice(COLOUR_ORDERS),
        )

    def to_saved(self) -> dict[str, Any]:
        rotation, mirrored, serpentine = map(list, zip(*self.mounts, strict=True))
        return msgspec.structs.asdict(
            _Saved(
                list(self.pins), list(self.chain), rotation, mirrored, serpentine, self.colour_order
            )
        )

    @classmethod
    def from_saved(cls, data: object) -> Self:
        try:
            saved = msgspec.convert(data, _Saved)
            mounts = zip(saved.rotation, saved.mirrored, saved.serpentine, strict=True)
            return cls(
                tuple(saved.pins),
                tuple(saved.chain),
                tuple(Mount(*mount) for mount in mounts),
                saved.colour_order,
            )
        except (ValueError, msgspec.ValidationError, BadWiring) as error:
            raise BadWiring(f"The saved wiring is damaged: {error}\nRun the self-test.") from None


AS_WIRED = Wiring(chain=tuple(range(PANELS)), colour_order="RGB")
"""Leaves every panel, pixel and channel where it is."""
