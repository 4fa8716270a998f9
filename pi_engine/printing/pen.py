"""The drawing calls that the PDF and the SVG have in common, and the kit's colours."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Literal

from pi_engine.game.players import Colour
from pi_engine.lights.palette import ON_SCREEN
from pi_engine.printing.geometry import Box, Point
from pi_engine.printing.typefaces import REGULAR, Typeface
from pi_engine.text.messages import Words, in_words

ART = Path(__file__).parents[1] / "art"

INK = "#000000"
GREY = "#6b6b6b"
LIGHT_GREY = "#c4c4c4"
PALE_GREY = "#ececec"
WHITE = "#ffffff"
DARK_RED = "#8f1d1d"
CUT = "#0072ce"
"""Only lines to be cut have this colour."""

Align = Literal["left", "centre", "right"]
Outline = Sequence[Point]


class Pen(ABC):
    """Draws in millimetres from the top left corner, and writes in one language."""

    def __init__(self, language: str) -> None:
        self._language = language

    @abstractmethod
    def at(
        self, x: float, y: float, scale: float = 1, turn: float = 0
    ) -> AbstractContextManager[None]:
        """Moves, scales and turns what is drawn inside. `turn` is in degrees clockwise."""

    @abstractmethod
    def clipped(self, box: Box, holes: Sequence[Outline] = ()) -> AbstractContextManager[None]:
        """Hides whatever is drawn outside the box or in the holes."""

    @abstractmethod
    def shapes(
        self,
        outlines: Sequence[Outline],
        fill: str | None = None,
        edge: str | None = None,
        weight: float = 0.25,
    ) -> None:
        """Draws the outlines as one shape, so that no viewer shows hairlines between them."""

    @abstractmethod
    def circle(
        self, box: Box, fill: str | None = None, edge: str | None = None, weight: float = 0.25
    ) -> None: ...

    @abstractmethod
    def icon(self, name: str, box: Box, fill: str = INK, edge: str | None = None) -> None:
        """Draws a picture from pi_engine/art."""

    @abstractmethod
    def _write(
        self, text: str, start: Point, size: float, typeface: Typeface, colour: str
    ) -> None: ...

    def shape(
        self,
        points: Outline,
        fill: str | None = None,
        edge: str | None = None,
        weight: float = 0.25,
    ) -> None:
        self.shapes([points], fill, edge, weight)

    def line(self, start: Point, end: Point, colour: str = INK, weight: float = 0.25) -> None:
        self.shape([start, end], None, colour, weight)

    def cross(self, centre: Point, arm: float, colour: str = INK, weight: float = 0.25) -> None:
        x, y = centre
        self.line((x - arm, y), (x + arm, y), colour, weight)
        self.line((x, y - arm), (x, y + arm), colour, weight)

    def box(
        self, box: Box, fill: str | None = None, edge: str | None = None, weight: float = 0.25
    ) -> None:
        self.shape(box.outline, fill, edge, weight)

    def symbol(self, colour: Colour, box: Box) -> None:
        """Draws a player's symbol, with an outline for yellow and for mono printers."""
        self.icon(colour.value, box, ON_SCREEN[colour], INK)

    def translate(self, words: Words) -> str:
        """Returns the words in the pen's language."""
        return in_words(words, self._language)

    def text(
        self,
        words: Words,
        x: float,
        baseline: float,
        size: float,
        typeface: Typeface = REGULAR,
        colour: str = INK,
        align: Align = "left",
        width: float | None = None,
    ) -> None:
        """Writes one line, made smaller if it would be longer than `width`."""
        text = self.translate(words)
        if width is not None:
            size = typeface.fitted_size(text, size, width)
        x -= typeface.width(text, size) * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._write(text, (x, baseline), size, typeface, colour)
