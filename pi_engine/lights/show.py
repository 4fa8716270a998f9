"""The animations that play over the lamps. Each board has its own pictures and pace for them."""

from typing import TypeAlias

from msgspec import Struct

from pi_engine.game.city import Kind
from pi_engine.game.moves import Answer
from pi_engine.game.players import Colour


class Answered(Struct, frozen=True):
    """A question's answer, and then whose turn it is."""

    location: int
    kind: Kind | None
    """Of the card. None for an investigator."""
    colour: Colour
    answer: Answer
    next: Colour | None


class Judged(Struct, frozen=True):
    """An attempt in three beats, its verdict, and then whose turn it is.

    It does not know which part was wrong, so no beat can tell.
    """

    locations: tuple[int, int, int]
    """Where the suspect lies, the hide-out, and where the crime lies."""
    colour: Colour
    points: int
    """0 where none are at stake."""
    next: Colour | None
    correct: bool


class Sweep(Struct, frozen=True):
    """Whose turn it is."""

    colour: Colour


class Holding(Struct, frozen=True):
    """Something fills while a button is held, and is full when the hold fires."""

    location: int
    colour: Colour | None
    seconds: float


class Ignored(Struct, frozen=True):
    """A press there meant nothing."""

    location: int


class Standings(Struct, frozen=True):
    """The scores after a case."""

    scores: tuple[tuple[Colour, int], ...]
    """The leader first."""


class Finale(Struct, frozen=True):
    """The end of the game."""

    winners: tuple[Colour, ...]


class Spelt(Struct, frozen=True):
    """A part of the table's address: up to five digits, or up to three and a dot."""

    text: str


Animation: TypeAlias = Answered | Judged | Sweep | Holding | Ignored | Standings | Finale | Spelt


class Show(Struct, frozen=True):
    """Animations, one after another."""

    start: float
    animations: tuple[Animation, ...]
