"""The whole kit as one PDF."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pi_engine.game.city import City
from pi_engine.game.players import Colour
from pi_engine.printing.aids import CARD, draw_aid
from pi_engine.printing.board import Box, lay_out
from pi_engine.printing.lettering import face_for
from pi_engine.printing.overlay import draw_overlay
from pi_engine.printing.pen import CUT, Pen
from pi_engine.printing.sheets import draw_guide, draw_sheet, split
from pi_engine.printing.table_card import Invitation, draw_table_card
from pi_engine.printing.tiles import draw_tiles
from pi_engine.settings.keys import Print


def kit_pdf(
    city: City, sizes: Print, paper: Box, invitation: Invitation, font: Path | None = None
) -> bytes:
    network = [invitation.wifi.name] if invitation.wifi else []
    face = face_for([*city.cards, *network], font)
    board = lay_out(city, sizes)
    sheets = split(board.outline, paper)
    pen = Pen("P.I.: the paper kit")

    def overlay() -> None:
        pen.stamp("overlay", board.outline.grown(1), lambda: draw_overlay(pen, city, board, face))

    draw_guide(pen, paper, board.outline, sheets, overlay)
    for sheet in sheets:
        draw_sheet(pen, sheet, overlay)
    draw_tiles(pen, paper, city, sizes, face)
    aids = [partial(draw_aid, pen, colour) for colour in Colour]
    _two_to_a_page(pen, paper, [*aids, partial(draw_table_card, pen, invitation, face)])
    return pen.finish()


def _two_to_a_page(pen: Pen, paper: Box, cards: Sequence[Callable[[], None]]) -> None:
    for first in range(0, len(cards), 2):
        with pen.page(paper):
            for row, draw in enumerate(cards[first : first + 2]):
                with pen.at(paper.cx - CARD.cx, paper.cy + (row - 1) * CARD.height):
                    pen.box(CARD, edge=CUT, weight=0.15)
                    draw()
