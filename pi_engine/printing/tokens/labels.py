"""What is glued on the token board: each block's sign and diffuser, and the four corner labels."""

from itertools import groupby

from pi_engine.game.city import City
from pi_engine.lights.tokens.layout import BELOW_ZERO, Lamp, Shape, StatusField
from pi_engine.printing import rules
from pi_engine.printing.column import TextColours, draw_column
from pi_engine.printing.geometry import Box, centred, rounded, square
from pi_engine.printing.ornaments import frame
from pi_engine.printing.pen import DARK_RED, INK, Pen
from pi_engine.printing.tokens import legend
from pi_engine.printing.tokens.design import Block, Design, window_outline
from pi_engine.printing.tokens.title import CREAM, GOLD, NAVY, STEEL, draw_title
from pi_engine.printing.typefaces import BOLD, Typeface
from pi_engine.text.messages import say, say_as

NAME_SIZE = 8
SIGN_COLOURS = ("#24566f", "#28573f", "#743f26", "#5f3060", "#235f5e", "#74282e", "#3c4873")
"""Seven, so that no two neighbours share one. They are dull, unlike the players' colours."""
FIELD_LABELS = {
    StatusField.CASE: say_as("status run", "Case"),
    StatusField.TURN: say_as("status run", "Turn"),
    StatusField.INVESTIGATORS_LEFT: say("Investigators left"),
    StatusField.POINTS: say("Points on offer"),
    StatusField.SCORE: say_as("status run", "Score"),
}
CORNER_SECTIONS = (
    [rules.JOB, rules.SCORING],
    [legend.answers(STEEL)],
    [legend.GESTURES],
)


def draw_sign(pen: Pen, design: Design, block: Block, city: City, typeface: Typeface) -> None:
    """Draws a location's name, once for each long side, or the status run's headings."""
    sign = block.sign
    if block.location is None:
        pen.box(sign, NAVY)
        _headings(pen, design, block)
        return
    pen.box(sign, SIGN_COLOURS[block.location % len(SIGN_COLOURS)])
    name, room = city.locations[block.location], sign.width / 2 - 20
    narrowed = typeface.narrowed(name, NAME_SIZE, room)
    for turn in (0, 180):
        with pen.at(sign.cx, sign.cy, turn=turn):
            pen.icon(f"location-{block.location}", square(8 - sign.width / 2, 0, 10), GOLD)
            pen.text(name, -room / 2 - 4.5, 2.6, NAME_SIZE, narrowed, CREAM, "centre", room)
            pen.shape([(0, -2), (1.2, 0), (-1.2, 0)], GOLD)
            pen.box(Box(-sign.width / 2, -sign.height / 2, 1.5, sign.height), GOLD)


def _headings(pen: Pen, design: Design, block: Block) -> None:
    for field, lamps in groupby(block.lamps, lambda lamp: lamp.field):
        assert field is not None
        room = design.span(list(lamps)).overlap(block.sign)
        room = block.sign._replace(x=max(room.x, block.sign.x), width=room.width)
        if room.x > block.sign.x:
            pen.line((room.x, room.y + 2), (room.x, room.bottom - 2), GOLD, 0.4)
        label = FIELD_LABELS[field]
        pen.text(label, room.cx, room.cy + 2.2, 6.4, BOLD, GOLD, "centre", room.width - 3)


def draw_diffuser(pen: Pen, design: Design, block: Block, tint: str) -> None:
    """Draws a grey panel over each group of lamps, and outlines their windows.

    Room light passes the grey twice and a lamp's only once, so it darkens unlit windows most.
    """
    groups: dict[object, list[Lamp]] = {}
    for lamp in block.lamps:
        groups.setdefault((lamp.kind, lamp.field), []).append(lamp)
    for lamps in groups.values():
        panel = design.span(lamps).grown(-0.4).overlap(block.diffuser)
        pen.shape(rounded(panel, 1.5), tint)
    # Each line is clear of its window, even on a diffuser that is glued a little askew.
    edges = [window_outline(lamp.shape, design.window(lamp).grown(0.9)) for lamp in block.lamps]
    pen.shapes(edges, edge=INK, weight=0.5)


def draw_numerals(pen: Pen, design: Design, block: Block) -> None:
    """Draws the numbers on the status run's diffusers, black against a lit window."""
    for lamp in block.lamps:
        if lamp.shape is Shape.NUMBER:
            window = design.window(lamp)
            number = "−" if lamp.value == BELOW_ZERO else str(lamp.value)
            pen.text(number, window.cx, window.cy + 2.55, 7, BOLD, INK, "centre")
            if lamp.value in (6, 9):
                pen.box(centred(window.cx, window.cy + 3.6, 3.6, 0.7), INK)


def draw_corner_label(pen: Pen, design: Design, number: int) -> None:
    """Draws the title, or a part of the rules."""
    label = design.corner_labels[number]
    if number == 0:
        draw_title(pen, label)
        return
    pen.box(label, CREAM)
    frame(pen, label.grown(-2.5), NAVY)
    draw_column(
        pen, label.grown(-8), 6, CORNER_SECTIONS[number - 1], TextColours(DARK_RED, NAVY, NAVY)
    )
