"""Spreads the overlay over sheets of paper, and shows how they go together."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise, product
from math import ceil

from pi_engine.printing.board import BORDER, STREET, Box, square
from pi_engine.printing.lettering import PLAIN, POSTER, TYPED
from pi_engine.printing.ornaments import heading, masthead
from pi_engine.printing.pen import CUT, GREY, INK, OXBLOOD, WHITE, Pen

PAPERS = {"a4": Box(0, 0, 210, 297), "letter": Box(0, 0, 215.9, 279.4)}
MARGIN = 18
BLEED = 5
"""How far the picture runs on beyond a seam."""
RULER = 100

STEPS = (
    "Print on one side, at actual size (100%), never fitted to the page. Measure a ruler.",
    "Where a sheet has blue ticks, trim it from tick to tick, through the two marks.",
    "Glue the sheets in order, each on top of its neighbours, so that the marks are whole again.",
    "Cut along the blue lines: the board's edge, the windows and the buttons' holes.",
    "Glue the tiles' page to card before you cut it. Cut out the aids and the table card.",
)


@dataclass(frozen=True)
class Sheet:
    number: int
    part: Box
    """The part of the board between this sheet's seams."""
    paper: Box


def split(board: Box, paper: Box) -> list[Sheet]:
    """Upright or on their side, whichever takes fewer sheets."""
    sideways = Box(0, 0, paper.height, paper.width)
    return min(_split(board, paper), _split(board, sideways), key=len)


def _split(board: Box, paper: Box) -> list[Sheet]:
    rows, columns = _seams(board.height, paper.height), _seams(board.width, paper.width)
    parts = product(pairwise(rows), pairwise(columns))
    return [
        Sheet(number, Box(x, y, right - x, bottom - y), paper)
        for number, ((y, bottom), (x, right)) in enumerate(parts, 1)
    ]


def _seams(length: float, paper: float) -> list[float]:
    # Measured from the middle of the outer street, so that seams tend to fall in streets.
    edge = BORDER - STREET / 2
    inner = length - 2 * edge
    count = ceil(inner / (paper - 2 * (MARGIN + BLEED) - edge))
    return [0, *(edge + inner * seam / count for seam in range(1, count)), length]


def draw_sheet(pen: Pen, sheet: Sheet, overlay: Callable[[], None]) -> None:
    part, paper = sheet.part, sheet.paper
    with pen.page(paper):
        with pen.at(paper.cx - part.cx, paper.cy - part.cy):
            with pen.within(part.grown(BLEED)):
                overlay()
            for x, y in part.corners:
                _registration_mark(pen, x, y)
            _trim_ticks(pen, part)
        pen.text(f"Sheet {sheet.number}", paper.cx, 13.5, 5, POSTER, align="centre")
        with pen.at(paper.cx - RULER / 2, paper.bottom - 15):
            ruler(pen)
        with pen.at(15, paper.cy - RULER / 2, turn=90):
            ruler(pen)


def _registration_mark(pen: Pen, x: float, y: float) -> None:
    pen.circle(square(x, y, 4), WHITE, OXBLOOD, 0.2)
    pen.line((x - 3, y), (x + 3, y), OXBLOOD, 0.2)
    pen.line((x, y - 3), (x, y + 3), OXBLOOD, 0.2)


def _trim_ticks(pen: Pen, part: Box) -> None:
    near, far = BLEED + 0.5, BLEED + 6
    if part.x:
        pen.line((part.x, part.y - near), (part.x, part.y - far), CUT)
        pen.line((part.x, part.bottom + near), (part.x, part.bottom + far), CUT)
    if part.y:
        pen.line((part.x - near, part.y), (part.x - far, part.y), CUT)
        pen.line((part.right + near, part.y), (part.right + far, part.y), CUT)


def ruler(pen: Pen) -> None:
    pen.line((0, 0), (RULER, 0), INK, 0.2)
    for tick in range(RULER + 1):
        pen.line((tick, 0), (tick, 1.2 if tick % 5 else 2 if tick % 10 else 3), INK, 0.12)
    for tick in range(0, RULER + 1, 10):
        pen.text(str(tick), tick, 5.6, 2.4, align="centre")
    pen.text("mm", RULER + 3.5, 5.6, 2.4)


def draw_guide(
    pen: Pen, paper: Box, board: Box, sheets: list[Sheet], overlay: Callable[[], None]
) -> None:
    width = paper.width - 2 * MARGIN
    with pen.page(paper):
        masthead(pen, MARGIN, 15, "The paper kit for the electronic table")
        size = f"{board.width:g} × {board.height:g} mm"
        heading(pen, "The board", MARGIN, 53, width - 40, 5)
        pen.text(size, paper.right - MARGIN, 53, 4, POSTER, align="right")
        scale = min(width / board.width, 128 / board.height)
        with pen.at(paper.cx - board.cx * scale, 58, scale):
            overlay()
            for sheet in sheets:
                _sheet_on_map(pen, sheet, scale)

        baseline = 58 + board.height * scale + 11
        heading(pen, "Putting it together", MARGIN, baseline, width, 5)
        baseline += 8
        for number, step in enumerate(STEPS, 1):
            pen.text(str(number), MARGIN, baseline, 4.2, TYPED, OXBLOOD)
            baseline = pen.paragraph(step, MARGIN + 6, baseline, 3.5, width - 6) + 1.8
        with pen.at(MARGIN + 6, baseline + 1):
            ruler(pen)
        note = "An unofficial table for Martin Wallace's game P.I."
        pen.text(note, paper.cx, paper.bottom - 12, 2.8, PLAIN, GREY, "centre")


def _sheet_on_map(pen: Pen, sheet: Sheet, scale: float) -> None:
    pen.box(sheet.part, edge=OXBLOOD, weight=0.5 / scale)
    with pen.at(sheet.part.cx, sheet.part.cy, 1 / scale):
        pen.circle(square(0, 0, 11), OXBLOOD, WHITE, 0.6)
        pen.text(str(sheet.number), 0, 1.8, 5, POSTER, WHITE, "centre")
