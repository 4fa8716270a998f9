"""What a player reads at a location, worked out from the bytes on the wire."""

from msgspec import Struct

from pi_engine.game.moves import Answer
from pi_engine.game.players import Colour
from pi_engine.lights.scene import Indication


class Reading(Struct, frozen=True):
    """What one location shows. Dark lamps are left out, and enums equal their names.

    >>> table.lamps("Lakeside").suspect == {"red": "cube", "blue": "offered"}
    """

    suspect: dict[Colour, Indication] = {}
    location: dict[Colour, Indication] = {}
    crime: dict[Colour, Indication] = {}
    investigators: dict[Colour, Answer | Indication] = {}
    """`(discs, cubes)`, or "chosen"."""
    next_to_selection: bool = False
    turn: Colour | None = None
    sign: str | None = None
    """A character or a symbol's name, such as "7" or "tick", when that fills the location."""
    covered: bool = False
    """A sign or an animation hides the lamps."""


class NotLamps(Exception):
    """No clues look like this."""
