"""The base's template: where to drill, and where the strip goes."""

from pi_engine.lights.tokens.layout import RUNS, Run
from pi_engine.printing.geometry import Box, Point, square
from pi_engine.printing.pen import CUT, DARK_RED, GREY, INK, LIGHT_GREY, Align, Pen
from pi_engine.printing.tokens.design import Design
from pi_engine.printing.typefaces import BOLD, REGULAR
from pi_engine.text.messages import say


def draw_template(pen: Pen, design: Design) -> None:
    for block in design.blocks:
        pen.box(block.box, edge=LIGHT_GREY)
    for hole in design.base_holes:
        _hole(pen, hole)
    for run in RUNS:
        _run(pen, design, run)
    pen.box(design.outline, edge=CUT, weight=0.4)


def strip_marks(design: Design, run: Run) -> tuple[Point, Point]:
    """The ends of a run's upper edge. A pencil line between them guides the strip."""
    strip = design.strip(run)
    return (strip.x, strip.y), (strip.right, strip.y)


def _hole(pen: Pen, hole: Box) -> None:
    pen.circle(hole, edge=CUT, weight=0.4)
    pen.cross((hole.cx, hole.cy), 2)
    pen.text(f"{hole.width:g} mm", hole.cx, hole.cy + 6, 3, REGULAR, INK, "centre")


def _run(pen: Pen, design: Design, run: Run) -> None:
    strip = design.strip(run)
    pen.box(strip, edge=GREY)
    for x, y in strip_marks(design, run):
        pen.circle(square(x, y, 1.6), DARK_RED)
    label = say("Run {number}: {leds} LEDs", number=RUNS.index(run) + 1, leds=run.length)
    x, way = (strip.right - 4, -1) if run.leftward else (strip.x + 4, 1)
    y = strip.cy
    pen.line((x, y), (x + way * 7, y), INK, 0.7)
    pen.shape([(x + way * 6, y - 1.8), (x + way * 10, y), (x + way * 6, y + 1.8)], INK)
    align: Align = "right" if run.leftward else "left"
    pen.text(label, x + way * 12, y + 1.5, 4.4, BOLD, INK, align, 60)
