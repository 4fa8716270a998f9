"""The pages of the panel board's overlay and tiles."""

from functools import partial

from pi_engine.game.city import City
from pi_engine.printing import sheets
from pi_engine.printing.geometry import Box
from pi_engine.printing.panels.layout import lay_out
from pi_engine.printing.panels.overlay import draw_overlay
from pi_engine.printing.panels.tiles import draw_tile
from pi_engine.printing.pdf import PdfPen
from pi_engine.printing.tiles import draw_tiles
from pi_engine.printing.typefaces import Typeface
from pi_engine.settings.keys import Print
from pi_engine.text.messages import say, say_as

STEPS = (
    sheets.ACTUAL_SIZE,
    *sheets.JOINING,
    say("Cut along the blue lines: the board's edge, the windows and the buttons' holes."),
    say("Glue the tiles' page to card before you cut it. Cut out the aids and the table card."),
)


def draw_pages(pen: PdfPen, paper: Box, city: City, sizes: Print, typeface: Typeface) -> None:
    board = lay_out(city, sizes)
    overlay = partial(draw_overlay, pen, city, board, typeface)
    sheets.draw_spread(pen, paper, say_as("heading", "The board"), board.outline, STEPS, overlay)
    draw_tiles(pen, paper, city, (sizes.tile_width_mm, sizes.tile_height_mm), typeface, draw_tile)
