"""Spreads a drawing over sheets of paper, and shows how they go together."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import pairwise, product
from math import ceil

from msgspec import Struct

from pi_engine.printing.column import Section, draw_column, steps
from pi_engine.printing.geometry import Box, square
from pi_engine.printing.ornaments import heading, logo
from pi_engine.printing.pdf import PdfPen
from pi_engine.printing.pen import CUT, DARK_RED, GREY, INK, WHITE, Pen
from pi_engine.printing.typefaces import BOLD, REGULAR
from pi_engine.text.messages import Words, say

PAPERS = {"a4": Box(0, 0, 210, 297), "letter": Box(0, 0, 215.9, 279.4)}
MARGIN = 18
BLEED = 5
"""How far the picture runs on beyond a seam."""
SEAM_OFFSET = 5
"""Seams are spaced from this far inside the edge, so that they tend to fall between locations."""
RULER = 100

ACTUAL_SIZE = say(
    "Print on one side, at actual size (100%), never fitted to the page. Measure a ruler."
)
JOINING = (
    say("Where a sheet has blue ticks, trim it from tick to tick, through the two marks."),
    say("Glue the sheets in order, each on top of its neighbours, so that the marks are whole."),
)


class Sheet(Struct, frozen=True):
    """One page of a drawing that is larger than the paper."""

    number: int
    part: Box
    """The part of the board between this sheet's seams."""
    paper: Box


def draw_spread(
    pen: PdfPen,
    paper: Box,
    title: Words,
    board: Box,
    instructions: Sequence[Words],
    draw: Callable[[], None],
) -> None:
    """Draws a board at full size over several sheets, after a page on putting them together."""
    picture = partial(pen.draw_shared, "board", board.grown(1), draw)
    sheets = split(board, paper)
    _draw_overview(pen, paper, title, picture, board, instructions, sheets)
    for sheet in sheets:
        _draw_sheet(pen, sheet, picture)


def split(board: Box, paper: Box) -> list[Sheet]:
    """Divides a board into sheets, upright or on their side, whichever takes fewer."""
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
    edge = SEAM_OFFSET
    inner = length - 2 * edge
    count = ceil(inner / (paper - 2 * (MARGIN + BLEED) - edge))
    return [0, *(edge + inner * seam / count for seam in range(1, count)), length]


@contextmanager
def measured_page(pen: PdfPen, paper: Box, title: Words) -> Iterator[None]:
    """Starts a page with a title and two rulers, since a printer may stretch only one way."""
    with pen.page(paper):
        yield
        pen.text(title, paper.cx, 13.5, 5, BOLD, align="centre", width=RULER)
        with pen.at(paper.cx - RULER / 2, paper.bottom - 15):
            ruler(pen)
        with pen.at(15, paper.cy - RULER / 2, turn=90):
            ruler(pen)


def _draw_sheet(pen: PdfPen, sheet: Sheet, picture: Callable[[], None]) -> None:
    """Draws a sheet's part of the picture, with the marks for joining it to the others."""
    part, paper = sheet.part, sheet.paper
    title = say("Sheet {number}", number=sheet.number)
    with measured_page(pen, paper, title), pen.at(paper.cx - part.cx, paper.cy - part.cy):
        with pen.clipped(part.grown(BLEED)):
            picture()
        for x, y in part.corners:
            _registration_mark(pen, x, y)
        _trim_ticks(pen, part)


def _registration_mark(pen: Pen, x: float, y: float) -> None:
    pen.circle(square(x, y, 4), WHITE, DARK_RED, 0.2)
    pen.cross((x, y), 3, DARK_RED, 0.2)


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


def _draw_overview(
    pen: PdfPen,
    paper: Box,
    title: Words,
    picture: Callable[[], None],
    board: Box,
    instructions: Sequence[Words],
    sheets: Sequence[Sheet],
) -> None:
    """Draws a page with a small picture of the board, its sheets' numbers, and instructions."""
    width = paper.width - 2 * MARGIN
    with pen.page(paper):
        logo(pen, MARGIN, 15, say("The paper kit for the electronic table"), width)
        size = f"{round(board.width, 1):g} × {round(board.height, 1):g} mm"
        heading(pen, title, Box(MARGIN, 48, width - 40, 5))
        pen.text(size, paper.right - MARGIN, 53, 4, BOLD, align="right")
        scale = min(width / board.width, 128 / board.height)
        with pen.at(paper.cx - board.cx * scale, 58, scale):
            picture()
            for sheet in sheets:
                _part_on_map(pen, sheet.number, sheet.part, scale)

        top = 58 + board.height * scale + 6
        room = Box(MARGIN, top, width, paper.bottom - 27 - top)
        draw_column(pen, room, 3.7, [Section(say("Putting it together"), steps(*instructions))])
        with pen.at(paper.cx - RULER / 2, paper.bottom - 24):
            ruler(pen)
        note = say("An unofficial table for Martin Wallace's game P.I.")
        pen.text(note, paper.cx, paper.bottom - 12, 2.8, REGULAR, GREY, "centre", width)


def _part_on_map(pen: Pen, number: int, part: Box, scale: float) -> None:
    pen.box(part, edge=WHITE, weight=0.9 / scale)
    pen.box(part, edge=DARK_RED, weight=0.4 / scale)
    with pen.at(part.x, part.y, 1 / scale):
        pen.circle(square(3.6, 3.6, 6.4), DARK_RED, WHITE, 0.4)
        pen.text(str(number), 3.6, 4.9, 3.6, BOLD, WHITE, "centre")
