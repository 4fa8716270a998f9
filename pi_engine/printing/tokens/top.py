"""The finished board from above, without tiles or buttons, for the simulator and the pictures."""

from pi_engine.game.city import City, Kind
from pi_engine.lights.tokens.layout import LAMPS
from pi_engine.printing.geometry import Point, square
from pi_engine.printing.pen import Pen
from pi_engine.printing.svg import SvgPen
from pi_engine.printing.tokens import labels
from pi_engine.printing.tokens.design import Design, window_outline
from pi_engine.printing.typefaces import BOLD, Typeface
from pi_engine.text.catalogues import ENGLISH

WOOD = "#4b3423"
PLASTIC, BEVEL, SHADOW, SCREW = "#1c1d20", "#3d3f45", "#0a0a0c", "#34363b"
BARE_DIFFUSER, TINTED_DIFFUSER = "#959595", "#686868"
"""How tracing paper looks on black plastic, by the light model."""


def top_svg(city: City, language: str = ENGLISH) -> str:
    """Returns the board from above, in millimetres, with holes for its windows."""
    design = Design()
    pen = SvgPen(design.outline, language)
    draw_top(pen, design, city, BOLD)
    return pen.finish()


def draw_top(pen: Pen, design: Design, city: City, typeface: Typeface) -> None:
    windows = [window_outline(lamp.shape, design.window(lamp)) for lamp in LAMPS]
    with pen.clipped(design.outline, windows):
        pen.box(design.outline, WOOD)
        for number in range(len(design.corner_labels)):
            labels.draw_corner_label(pen, design, number)
        for cover in design.covers:
            pen.shape(cover.outline(0), SHADOW)
            pen.shape(cover.outline(0.6), PLASTIC, BEVEL, 0.7)
        for block in design.blocks:
            pen.box(block.box, SHADOW)
            pen.box(block.box.grown(-0.6), PLASTIC, BEVEL, 0.7)
            labels.draw_sign(pen, design, block, city, typeface)
            pen.box(block.diffuser, BARE_DIFFUSER)
            labels.draw_diffuser(pen, design, block, TINTED_DIFFUSER)
            if block.location is not None:
                for kind in (Kind.SUSPECT, Kind.CRIME):
                    pen.box(design.tile(block.location, kind).grown(0.5), SHADOW)
        for screw in design.screws:
            _screw(pen, screw)
    for block in design.blocks:
        labels.draw_numerals(pen, design, block)


def _screw(pen: Pen, at: Point) -> None:
    pen.circle(square(*at, 6), SCREW, SHADOW, 0.4)
    pen.cross(at, 1.5, SHADOW, 0.7)
