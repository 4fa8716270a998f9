"""The token board's lamps: which there are, how they are chained, and where they lie.

The renderer, the printed parts, the guide and the simulator are all derived from this. Lengths
are millimetres from the top left corner of the board, seen from above with Lakeside at the top.
"""

from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from pi_engine.game.city import Kind, standard_city
from pi_engine.game.rules import PUBLISHED

PITCH = 1000 / 60
"""From one LED to the next, on a strip of 60 a metre."""
STRIP_WIDTH = 10


class Shape(StrEnum):
    """The shape of a lamp's window."""

    DISC = "disc"
    CUBE = "cube"
    BAR = "bar"
    NUMBER = "number"
    """A rounded square with its number on it."""
    ARROW = "arrow"
    """A triangle that points right."""


class Track(StrEnum):
    """What a run carries."""

    CARDS = "cards"
    INVESTIGATORS = "investigators"
    STATUS = "status"


class StatusField(StrEnum):
    """The parts of the status run, from the left."""

    CASE = "case"
    TURN = "turn"
    INVESTIGATORS_LEFT = "investigators left"
    POINTS = "points"
    SCORE = "score"


CARD_SHAPES = (Shape.DISC, Shape.CUBE, Shape.BAR)
INVESTIGATOR_SHAPES = (Shape.DISC,) * 3 + (Shape.CUBE,) * 5 + (Shape.BAR,)
WIDTH = len(INVESTIGATOR_SHAPES)
"""So many LEDs of each of its two runs belong to a location."""

BELOW_ZERO = -1
"""The score lamp for every score below zero. Its window shows a minus sign."""
FIELDS: dict[StatusField, tuple[Shape, tuple[int | None, ...]]] = {
    StatusField.CASE: (Shape.NUMBER, tuple(range(1, PUBLISHED.minigames + 1))),
    StatusField.TURN: (Shape.ARROW, (None,)),
    StatusField.INVESTIGATORS_LEFT: (Shape.DISC, tuple(range(1, PUBLISHED.investigators + 1))),
    StatusField.POINTS: (Shape.NUMBER, PUBLISHED.points),
    StatusField.SCORE: (
        Shape.NUMBER,
        tuple(range(BELOW_ZERO, PUBLISHED.minigames * max(PUBLISHED.points) + 1)),
    ),
}
"""Each field's window, and what its lamps stand for."""


class Lamp(Struct, frozen=True, order=True):
    led: int
    """Its place in the recommended chain."""
    run: int
    column: int
    """From the left end of its run."""
    shape: Shape
    location: int | None = None
    """In city order. None on the status run."""
    kind: Kind | None = None
    """The card that it belongs to. None for an investigators' lamp and on the status run."""
    field: StatusField | None = None
    value: int | None = None


class Run(Struct, frozen=True):
    """One straight piece of strip."""

    track: Track
    row: int
    """Of the map, from 0. The status run lies below the last."""
    locations: tuple[int, ...]
    length: int
    first: int
    """Its first LED in the recommended chain."""
    leftward: bool
    """The data enters at its right end in the recommended chain."""

    def led(self, column: int) -> int:
        return self.first + (self.length - 1 - column if self.leftward else column)


# Renaming a city never moves its locations, so the standard map serves every table.
_CITY = standard_city()
_STATUS = [(field, shape, value) for field, (shape, values) in FIELDS.items() for value in values]


def _runs() -> tuple[Run, ...]:
    rows = [tuple(map(_CITY.locations.index, row)) for row in _CITY.rows]
    pieces = [
        (track, row, locations, WIDTH * len(locations))
        for row, locations in enumerate(rows)
        for track in (Track.CARDS, Track.INVESTIGATORS)
    ]
    pieces.append((Track.STATUS, len(rows), (), len(_STATUS)))
    firsts = accumulate((piece[-1] for piece in pieces), initial=0)
    return tuple(
        Run(*piece, first, leftward=piece[0] is Track.INVESTIGATORS)
        for piece, first in zip(pieces, firsts, strict=False)
    )


def _lamp(number: int, run: Run, column: int) -> Lamp:
    place = run.led(column), number, column
    if run.track is Track.STATUS:
        field, shape, value = _STATUS[column]
        return Lamp(*place, shape, field=field, value=value)
    location, nth = run.locations[column // WIDTH], column % WIDTH
    if run.track is Track.INVESTIGATORS:
        return Lamp(*place, INVESTIGATOR_SHAPES[nth], location)
    card, shape_number = divmod(nth, len(CARD_SHAPES))
    return Lamp(*place, CARD_SHAPES[shape_number], location, tuple(Kind)[card])


RUNS = _runs()
"""In the order of the recommended chain."""
LAMPS = tuple(
    sorted(
        _lamp(number, run, column)
        for number, run in enumerate(RUNS)
        for column in range(run.length)
    )
)
"""In the order of the recommended chain."""
LEDS = len(LAMPS)

MARGIN_X = 35
"""Room for a clip and its cover beyond the ends of the longest runs."""
MARGIN_Y = 13
ROW_HEIGHT = 96
STATUS_HEIGHT = 44
BUTTON = 24
"""The hole for the recommended button."""
BEZEL = 3
"""How far a button's rim and nut reach beyond its hole."""
LARGEST_TILE = 50, 34
_TILE_FROM_ROW_TOP = 33
_TILE_FROM_SIDE = 3
_FROM_ROW_TOP = {Track.CARDS: 67, Track.INVESTIGATORS: 85, Track.STATUS: 33}
WINDOW_SIZES = {
    Shape.DISC: (12, 12),
    Shape.CUBE: (10, 10),
    Shape.BAR: (13, 6),
    Shape.NUMBER: (11, 11),
    Shape.ARROW: (12, 12),
}


class CentredBox(NamedTuple):
    """A rectangle, given by its centre and its size."""

    cx: float
    cy: float
    width: float
    height: float


class Plan(Struct, frozen=True):
    """Where everything lies, for a strip of this pitch and buttons that need this hole."""

    pitch: float = PITCH
    button: float = BUTTON

    @property
    def size(self) -> tuple[float, float]:
        return (
            2 * MARGIN_X + max(run.length for run in RUNS) * self.pitch,
            2 * MARGIN_Y + len(_CITY.rows) * ROW_HEIGHT + STATUS_HEIGHT,
        )

    def strip(self, run: Run) -> CentredBox:
        """A run from cut to cut. Like the rows of the map, every run is centred."""
        y = MARGIN_Y + run.row * ROW_HEIGHT + _FROM_ROW_TOP[run.track]
        return CentredBox(self.size[0] / 2, y, run.length * self.pitch, STRIP_WIDTH)

    def window(self, lamp: Lamp) -> CentredBox:
        """The LED lies under its centre."""
        strip = self.strip(RUNS[lamp.run])
        x = strip.cx - strip.width / 2 + (lamp.column + 0.5) * self.pitch
        return CentredBox(x, strip.cy, *WINDOW_SIZES[lamp.shape])

    def brick(self, location: int) -> CentredBox:
        """A location's part of the board: its name, then tiles and button, then its lamps."""
        half_bricks, row = _CITY.positions[_CITY.locations[location]]
        width = WIDTH * self.pitch
        x, y = MARGIN_X + (half_bricks + 1) * width / 2, MARGIN_Y + (row + 0.5) * ROW_HEIGHT
        return CentredBox(x, y, width, ROW_HEIGHT)

    def place(self, location: int, kind: Kind) -> CentredBox:
        """A location's suspect tile, button or crime tile. Each lies above its three lamps."""
        brick = self.brick(location)
        y = brick.cy - ROW_HEIGHT / 2 + _TILE_FROM_ROW_TOP
        if kind is Kind.LOCATION:
            return CentredBox(brick.cx, y, self.button, self.button)
        outer = brick.width / 2 - _TILE_FROM_SIDE
        # A large button leaves less room for the tiles.
        width = min(LARGEST_TILE[0], outer - self.button / 2 - BEZEL - 1)
        side = -1 if kind is Kind.SUSPECT else 1
        return CentredBox(brick.cx + side * (outer - width / 2), y, width, LARGEST_TILE[1])
