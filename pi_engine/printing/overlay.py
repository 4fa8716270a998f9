"""The picture on top of the board."""

from itertools import combinations
from math import copysign

from pi_engine.game.city import City
from pi_engine.game.players import Colour
from pi_engine.printing import legends
from pi_engine.printing.board import BORDER, GUTTER, HEAD, STREET, Board, Box, Brick, square
from pi_engine.printing.lettering import TYPED, Face
from pi_engine.printing.ornaments import chamfered, frame, heading, masthead, skyline
from pi_engine.printing.pen import CUT, FAINT, GREY, INK, OXBLOOD, WASH, WHITE, Pen

HALF_ARROW = ((-1, -1.3), (-3.3, -1.3), (0, -4.6), (3.3, -1.3), (1, -1.3))
CORNER = Box(0, 0, 135, 76)
"""The corners' pictures are drawn at this size, then scaled to the room that the bricks leave."""


def draw_overlay(pen: Pen, city: City, board: Board, face: Face) -> None:
    frame(pen, board.outline.grown(-2))
    for brick in board.bricks.values():
        pen.box(brick.outline.grown(STREET / 2 + 0.5), WASH)
    for location, brick in board.bricks.items():
        _location(pen, brick)
        _sign(pen, brick, location, face)
    for one, other in combinations(city.locations, 2):
        if other in city.neighbours[one]:
            _bridge(pen, board.bricks[one], board.bricks[other])
    _corners(pen, board)
    pen.box(board.outline, edge=CUT)


def _location(pen: Pen, brick: Brick) -> None:
    pen.shape(chamfered(brick.outline, 2.5), WHITE, INK, 0.6)
    for place, label, colour in ((brick.suspect, "SUSPECT", INK), (brick.crime, "CRIME", OXBLOOD)):
        pen.box(place, edge=FAINT, weight=0.4)
        pen.text(label, place.cx, place.y - 3, 4.2, TYPED, colour, "centre")
    legends.symbols_around(pen, brick.panel)

    side = min(22, brick.outline.bottom - brick.suspect.bottom - 6)
    lamp = square(brick.suspect.cx, brick.outline.bottom - 3 - side / 2, side)
    pen.icon("location", lamp, GREY)

    pen.box(brick.panel, edge=CUT)
    pen.circle(brick.button, edge=CUT)
    for hole in (brick.panel, brick.button):
        pen.text("cut", hole.cx, hole.cy + 0.9, 3, TYPED, CUT, "centre")


def _sign(pen: Pen, brick: Brick, location: str, face: Face) -> None:
    left, right = brick.panel.x - GUTTER + 1, brick.panel.right + GUTTER - 1
    top, bottom = brick.outline.y, brick.outline.y + HEAD - 1.2
    pen.shape([(left, top), (right, top), (right - 4, bottom), (left + 4, bottom)], INK)
    size = face.fitted(location, 6.6, brick.panel.width - 1)
    pen.text(location, brick.panel.cx, top + 4.1 + size * 0.34, size, face, WHITE, "centre")


def _bridge(pen: Pen, one: Brick, other: Brick) -> None:
    """From a brick to one on its right, or to one in the row below, clear of that one's sign."""
    start, end = one.outline, other.outline
    if start.y == end.y:
        x, y, turn = start.right + STREET / 2, start.y + start.height * 0.3, 90
    else:
        beside_sign = other.panel.width / 2 + GUTTER + 7
        x, y, turn = end.cx + copysign(beside_sign, start.cx - end.cx), end.y - STREET / 2, 0
    with pen.at(x, y, turn=turn):
        pen.box(Box(-6, -STREET / 2 - 0.5, 12, STREET + 1), WHITE)
        for side in (-6, 6):
            pen.line((side, -STREET / 2 - 0.3), (side, STREET / 2 + 0.3), weight=0.6)
        pen.shape([*HALF_ARROW, *((-x, -y) for x, y in HALF_ARROW)], INK)


def _corners(pen: Pen, board: Board) -> None:
    first = next(iter(board.bricks.values())).outline
    room = Box(0, 0, first.x - BORDER - STREET, first.height)
    scale = min((room.width - 6) / CORNER.width, (room.height - 6) / CORNER.height)
    left, right = BORDER + room.cx, board.outline.right - BORDER - room.cx
    top, bottom = BORDER + room.cy, board.outline.bottom - BORDER - room.cy
    for x, y, draw in (
        (left, top, _title),
        (right, top, _night),
        (left, bottom, _lamps),
        (right, bottom, _points),
    ):
        with pen.at(x - CORNER.cx * scale, y - CORNER.cy * scale, scale):
            draw(pen)


def _title(pen: Pen) -> None:
    with pen.at(5, 12, 1.75):
        masthead(pen, 0, 0, "Who? What? Where?")


def _night(pen: Pen) -> None:
    pen.circle(square(100, 22, 34), WASH)
    skyline(pen, Box(1.5, 8, 132, 64))


def _lamps(pen: Pen) -> None:
    heading(pen, "The lamps", 2, 8, 131, 5.5)
    legends.panel_picture(pen, Box(7, 19, 44, 44), tuple(Colour))
    baseline = legends.answers(pen, 62, 22, 3.4, GREY)
    pen.paragraph(legends.INVESTIGATOR, 62, baseline + 4, 3.8, 71)


def _points(pen: Pen) -> None:
    heading(pen, "The job", 2, 8, 131, 5.5)
    baseline = 19.0
    for text in (
        "Find your suspect, your crime and the hide-out.",
        "Two locations are next door when an arrow joins them.",
        legends.SCORING,
    ):
        baseline = pen.paragraph(text, 2, baseline, 5, 131) + 3.5
