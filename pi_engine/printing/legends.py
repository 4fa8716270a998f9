"""Explains the lamps and the points, on the board and on the player aids."""

from pi_engine.game.city import Kind
from pi_engine.game.players import INVESTIGATORS, MINIGAMES, PENALTY, POINTS, Colour
from pi_engine.game.words import listed
from pi_engine.lights import layout
from pi_engine.lights.palette import ON_SCREEN
from pi_engine.lights.scene import SIDE
from pi_engine.printing.board import Box, square
from pi_engine.printing.lettering import POSTER
from pi_engine.printing.pen import FAINT, GREY, INK, WHITE, Pen

ANSWERS = (
    ("Disc", (True, True), "Both, bright: part of your case."),
    ("Cube", (True, False), "Left, pulsing: yours is next door."),
    ("Miss", (False, True), "Right, faint: neither."),
)
INVESTIGATOR = (
    "An investigator has three lamps, one for each part of your case, in no telling order. "
    "Discs fill from the top and cubes from the bottom."
)
SCORING = (
    f"Solving earns {listed([str(points) for points in POINTS], 'or')} points: the sooner, the "
    f"more. A wrong attempt costs {-PENALTY}. Your {INVESTIGATORS} investigators must last for all "
    f"{MINIGAMES} cases."
)


def pixel(panel: Box, index: int) -> Box:
    row, column = divmod(index, SIDE)
    pitch = panel.width / SIDE
    return Box(panel.x + column * pitch, panel.y + row * pitch, pitch, pitch)


def symbols_around(pen: Pen, panel: Box) -> None:
    """Each colour's symbol at both ends of its row, and under its column."""
    side = min(4.4, panel.width / SIDE * 0.75)
    away = side / 2 + 0.8
    for colour in Colour:
        row = pixel(panel, layout.TILE_LAMPS[Kind.SUSPECT, colour][0])
        column = pixel(panel, layout.INVESTIGATOR_LAMPS[colour][-1])
        pen.symbol(colour, square(panel.x - away, row.cy, side))
        pen.symbol(colour, square(panel.right + away, row.cy, side))
        pen.symbol(colour, square(column.cx, panel.bottom + away, side))
    for lamp, label in ((layout.NEIGHBOUR_LAMP, "near"), (layout.TURN_LAMP, "turn")):
        pen.text(
            label, pixel(panel, lamp).cx, panel.bottom + away + 0.7, 2.4, POSTER, GREY, "centre"
        )


def panel_picture(pen: Pen, panel: Box, shown: tuple[Colour, ...]) -> None:
    """Every lamp of a panel, with those of the shown colours filled in."""
    pen.box(panel, edge=INK, weight=0.4)
    tile_lamps = [(colour, lamp) for (_, colour), lamp in layout.TILE_LAMPS.items()]
    for colour, lamp in [*tile_lamps, *layout.INVESTIGATOR_LAMPS.items()]:
        fill, edge = (ON_SCREEN[colour], INK) if colour in shown else (None, FAINT)
        for index in lamp:
            pen.circle(pixel(panel, index).grown(-0.7), fill, edge)
    for index in (layout.NEIGHBOUR_LAMP, layout.TURN_LAMP):
        pen.circle(pixel(panel, index).grown(-0.7), edge=GREY)
    for kind in Kind:
        left, right = (pixel(panel, index) for index in layout.TILE_LAMPS[kind, Colour.RED])
        pen.text(kind.value, (left.cx + right.cx) / 2, panel.y - 1.4, 2.7, POSTER, align="centre")
    symbols_around(pen, panel)


def answers(pen: Pen, x: float, baseline: float, size: float, lit: str) -> float:
    """The three looks of a tile's lamp. Returns the next free baseline."""
    for name, pixels, meaning in ANSWERS:
        for place, on in enumerate(pixels):
            lamp = square(x + size * (0.55 + 1.3 * place), baseline - size * 0.36, size * 1.1)
            pen.circle(lamp, lit if on else WHITE, INK if on else FAINT)
        pen.text(name, x + size * 3, baseline, size, POSTER)
        pen.text(meaning, x + size * 5.9, baseline, size)
        baseline += size * 1.55
    return baseline
