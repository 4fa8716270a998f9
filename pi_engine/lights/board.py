"""What the table needs of a board. To add one, fill this in and list it in `boards`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar

from msgspec import Struct

from pi_engine.lights.phrases import Phrases
from pi_engine.lights.questions import Asking, Findings
from pi_engine.lights.reading import Reading
from pi_engine.lights.scene import Look, Place, Status
from pi_engine.lights.show import Animation, Show
from pi_engine.lights.styles import Hue, Palette, Pulse
from pi_engine.lights.wiring import Wiring


class Overlay(Struct, frozen=True):
    """One frame of an animation, to lay over the lamps."""

    picture: bytes
    """`DARK` lets the lamps through."""
    lamps: float = 1.0
    """The share of their level that those keep."""


class Board(ABC):
    leds: ClassVar[int]
    recommended: ClassVar[Wiring]
    phrases: ClassVar[Phrases]
    palette: ClassVar[Palette]
    breathing_styles: ClassVar[frozenset[int]]

    @property
    def dark(self) -> bytes:
        return bytes(3 * self.leds)

    def ends(self, show: Show) -> float:
        """When a show is over on this board."""
        return show.start + sum(map(self.seconds, show.animations))

    @abstractmethod
    def lamp_styles(self, level: int, pulse: Pulse) -> Iterable[tuple[Hue, float]]:
        """The hue and the level of each of its lamps' styles, from `DARK` on."""

    @abstractmethod
    def draw_place(self, place: Place, status: Status, look: Look) -> Sequence[bytes]:
        """A location's part of the picture. With too much to show it has pages, to take turns."""

    @abstractmethod
    def draw_status(self, status: Status, look: Look) -> Sequence[bytes]:
        """The pages of the part that follows the locations."""

    @abstractmethod
    def seconds(self, animation: Animation) -> float:
        """How long an animation lasts."""

    @abstractmethod
    def overlay(self, animation: Animation, age: float) -> Overlay:
        """An animation's picture, `age` seconds after it began."""

    @abstractmethod
    def read(self, frame: bytes, location: int, wiring: Wiring, look: Look) -> Reading:
        """What a frame shows at a location. `look` gives the level if no lamp shows it."""

    @abstractmethod
    def examine(self, believed: Wiring) -> Asking[Findings]:
        """Asks the self-test's questions. What cannot be learnt stays as `believed`."""
