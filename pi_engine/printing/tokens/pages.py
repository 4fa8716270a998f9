"""The token board's pages: its diffusers, signs, corner labels and tiles, and the template."""

from collections.abc import Callable, Sequence
from functools import partial

from pi_engine.game.city import City, Kind
from pi_engine.printing import sheets
from pi_engine.printing.geometry import Box
from pi_engine.printing.pdf import PdfPen
from pi_engine.printing.pen import CUT
from pi_engine.printing.tiles import draw_tiles
from pi_engine.printing.tokens import labels
from pi_engine.printing.tokens.design import Block, Design
from pi_engine.printing.tokens.template import draw_template
from pi_engine.printing.tokens.tiles import draw_tile
from pi_engine.printing.typefaces import Typeface
from pi_engine.settings.keys import Print
from pi_engine.text.messages import Words, say

TOP, FOOT = 19, 18
GREY_TINT = "#aaaaaa"
DIFFUSERS = say("Diffusers: print on tracing paper")
SIGNS = say("Signs")
CORNER_LABELS = say("Corner labels")
TEMPLATE_STEPS = (
    sheets.ACTUAL_SIZE,
    *sheets.JOINING,
    say("Tape it to the base. Prick the middle of each blue circle, and each red dot."),
    say("Take it off, drill, and varnish the top. Join each run's two dots with a white line."),
    say("Keep the template: it shows which run lies below each line, and which way it points."),
)
Label = tuple[Box, Callable[[], None]]


def draw_pages(pen: PdfPen, paper: Box, city: City, sizes: Print, typeface: Typeface) -> None:
    design = Design.of(sizes)

    def diffuser(block: Block) -> None:
        labels.draw_diffuser(pen, design, block, GREY_TINT)
        labels.draw_numerals(pen, design, block)

    diffusers = [(block.diffuser, partial(diffuser, block)) for block in design.blocks]
    _label_pages(pen, paper, DIFFUSERS, diffusers)
    signs = [
        (block.sign, partial(labels.draw_sign, pen, design, block, city, typeface))
        for block in design.blocks
    ]
    _label_pages(pen, paper, SIGNS, signs)
    corners = [
        (label, partial(labels.draw_corner_label, pen, design, number))
        for number, label in enumerate(design.corner_labels)
    ]
    _label_pages(pen, paper, CORNER_LABELS, corners)
    draw_tiles(pen, paper, city, design.tile(0, Kind.SUSPECT)[2:], typeface, draw_tile)

    title, template = say("The drilling template"), partial(draw_template, pen, design)
    sheets.draw_spread(pen, paper, title, design.outline, TEMPLATE_STEPS, template)


def _label_pages(pen: PdfPen, paper: Box, title: Words, waiting: Sequence[Label]) -> None:
    """Draws labels of one width edge to edge down each page, with ticks where to cut."""
    queue = list(waiting)
    left, right = paper.cx - queue[0][0].width / 2, paper.cx + queue[0][0].width / 2
    while queue:
        with sheets.measured_page(pen, paper, title):
            edges: list[float] = [TOP]
            while queue and edges[-1] + queue[0][0].height <= paper.bottom - FOOT:
                label, draw = queue.pop(0)
                with pen.at(left - label.x, edges[-1] - label.y):
                    draw()
                edges.append(edges[-1] + label.height)
            for y in edges:
                pen.line((left - 7, y), (left - 1, y), CUT)
                pen.line((right + 1, y), (right + 7, y), CUT)
            for x in (left, right):
                pen.line((x, TOP - 4), (x, TOP - 1), CUT)
                pen.line((x, edges[-1] + 1), (x, edges[-1] + 4), CUT)
