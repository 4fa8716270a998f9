"""Draws on a PDF in millimetres, from the top left corner."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from reportlab.graphics import renderPDF, shapes
from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas
from svglib.svglib import svg2rlg

from pi_engine.game.players import Colour
from pi_engine.lights.palette import ON_SCREEN
from pi_engine.printing.board import Box
from pi_engine.printing.lettering import PLAIN, Face

ART = Path(__file__).parents[1] / "art"

INK = "#000000"
GREY = "#6b6b6b"
FAINT = "#c4c4c4"
WASH = "#ececec"
WHITE = "#ffffff"
OXBLOOD = "#8f1d1d"
CUT = "#0072ce"
"""Only lines to be cut have this colour."""

LEADING = 1.32
Point = tuple[float, float]
Align = Literal["left", "centre", "right"]


class Pen:
    def __init__(self, title: str) -> None:
        self._canvas = Canvas("", initialFontName=PLAIN.font, invariant=True, lang="en")
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setViewerPreference("PrintScaling", "None")

    def finish(self) -> bytes:
        return bytes(self._canvas.getpdfdata())

    @contextmanager
    def page(self, paper: Box) -> Iterator[None]:
        self._canvas.setPageSize((paper.width * mm, paper.height * mm))
        self._canvas.transform(mm, 0, 0, -mm, 0, paper.height * mm)
        yield
        self._canvas.showPage()

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, turn: float = 0) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.translate(x, y)
        self._canvas.scale(scale, scale)
        self._canvas.rotate(turn)
        yield
        self._canvas.restoreState()

    @contextmanager
    def within(self, box: Box) -> Iterator[None]:
        with self.at(0, 0):
            path = self._canvas.beginPath()
            path.rect(*box)
            self._canvas.clipPath(path, stroke=0)
            yield

    def stamp(self, name: str, bounds: Box, draw: Callable[[], None]) -> None:
        """Puts down a drawing that the file holds only once, however often it is used."""
        if not self._canvas.hasForm(name):
            self._canvas.beginForm(name, bounds.x, bounds.y, bounds.right, bounds.bottom)
            draw()
            self._canvas.endForm()
        self._canvas.doForm(name)

    def line(self, start: Point, end: Point, colour: str = INK, weight: float = 0.25) -> None:
        self._paint(None, colour, weight)
        self._canvas.line(*start, *end)

    def box(
        self, box: Box, fill: str | None = None, edge: str | None = None, weight: float = 0.25
    ) -> None:
        self._canvas.rect(*box, **self._paint(fill, edge, weight))

    def circle(
        self, box: Box, fill: str | None = None, edge: str | None = None, weight: float = 0.25
    ) -> None:
        self._canvas.circle(box.cx, box.cy, box.width / 2, **self._paint(fill, edge, weight))

    def shape(
        self,
        points: Sequence[Point],
        fill: str | None = None,
        edge: str | None = None,
        weight: float = 0.25,
    ) -> None:
        path = self._canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        path.close()
        self._canvas.drawPath(path, **self._paint(fill, edge, weight))

    def boxes(self, boxes: Sequence[Box], fill: str) -> None:
        """As one shape, so that no viewer shows hairlines between them."""
        path = self._canvas.beginPath()
        for box in boxes:
            path.rect(*box)
        self._canvas.drawPath(path, **self._paint(fill, None, 0))

    def text(
        self,
        text: str,
        x: float,
        baseline: float,
        size: float,
        face: Face = PLAIN,
        colour: str = INK,
        align: Align = "left",
    ) -> None:
        x -= face.width(text, size) * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._paint(colour, None, 0)
        line = self._canvas.beginText()
        line.setFont(face.font, size)
        line.setTextTransform(face.stretch, 0, 0, -1, x, baseline)
        line.textOut(text)
        self._canvas.drawText(line)

    def paragraph(self, text: str, x: float, baseline: float, size: float, width: float) -> float:
        """Returns the baseline of the line that would follow."""
        for line in simpleSplit(text, PLAIN.font, size, width / PLAIN.stretch):
            self.text(line, x, baseline, size)
            baseline += size * LEADING
        return baseline

    def icon(self, name: str, box: Box, fill: str = INK, edge: str | None = None) -> None:
        def draw() -> None:
            drawing = svg2rlg(ART / f"{name}.svg")
            assert drawing is not None
            _tint(drawing, fill, edge)
            self._canvas.transform(1 / drawing.width, 0, 0, -1 / drawing.height, 0, 1)
            renderPDF.draw(drawing, self._canvas, 0, 0)

        with self.at(box.x, box.y, box.width):
            self.stamp(f"{name}{fill}{edge}".replace("#", "-"), Box(0, 0, 1, 1).grown(0.1), draw)

    def symbol(self, colour: Colour, box: Box) -> None:
        """Outlined, so that yellow shows on white and all five show from a mono printer."""
        self.icon(colour.value, box, ON_SCREEN[colour], INK)

    def _paint(self, fill: str | None, edge: str | None, weight: float) -> dict[str, int]:
        if fill:
            self._canvas.setFillColor(HexColor(fill))
        if edge:
            self._canvas.setStrokeColor(HexColor(edge))
            self._canvas.setLineWidth(weight)
        return {"fill": int(bool(fill)), "stroke": int(bool(edge))}


def _tint(node: Any, fill: str, edge: str | None) -> None:
    if isinstance(node, shapes.Path):
        node.fillColor = HexColor(fill)
        node.strokeColor = edge and HexColor(edge)
        node.strokeWidth, node.strokeLineJoin = 3, 1
    for child in getattr(node, "contents", ()):
        _tint(child, fill, edge)
