"""The lamp picture: which pixel of a panel means what. Pixels are `row * 8 + column`."""

from pi_engine.game.city import Kind
from pi_engine.game.players import Colour
from pi_engine.lights.scene import LOCATIONS

PANELS = LOCATIONS
SIDE = 8
PANEL_PIXELS = SIDE * SIDE
PIXELS = PANELS * PANEL_PIXELS

ROWS = {colour: row for row, colour in enumerate(Colour)}
"""Each colour's row of tile lamps."""
COLUMNS = {colour: column for column, colour in enumerate(Colour, start=1)}
"""Each colour's column of the investigator's lamp."""
TILE_COLUMNS = {Kind.SUSPECT: (0, 1), Kind.LOCATION: (3, 4), Kind.CRIME: (6, 7)}
INVESTIGATOR_ROWS = (5, 6, 7)

TILE_LAMPS = {
    (kind, colour): (row * SIDE + left, row * SIDE + right)
    for kind, (left, right) in TILE_COLUMNS.items()
    for colour, row in ROWS.items()
}
"""A disc lights both pixels, a cube the left and a miss the right."""
INVESTIGATOR_LAMPS = {
    colour: tuple(row * SIDE + column for row in INVESTIGATOR_ROWS)
    for colour, column in COLUMNS.items()
}
"""From the top: discs, misses, cubes."""
NEIGHBOUR_LAMP = 7 * SIDE
TURN_LAMP = 7 * SIDE + 7
TURN_LEFT_LAMP = TURN_LAMP - SIDE
