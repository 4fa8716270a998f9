"""What a board should show, in the game's terms. Locations are indexes in city order."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from pi_engine.game.city import Kind
from pi_engine.game.moves import Answer
from pi_engine.game.players import Colour
from pi_engine.lights.show import Show

LOCATIONS = 14


class Indication(StrEnum):
    DISC = auto()
    CUBE = auto()
    MISS = auto()
    OFFERED = auto()
    """A card that the player on turn may take."""
    CHOSEN = auto()
    """The current choice."""


class TileLamp(NamedTuple):
    kind: Kind
    colour: Colour
    indication: Indication


class InvestigatorLamp(NamedTuple):
    colour: Colour
    answer: Answer | None
    """None while this investigator is only the current choice."""


class Lamps(Struct, frozen=True, cache_hash=True):
    """The clues at a location. Of a player's two indications on one tile the later one shows."""

    tiles: tuple[TileLamp, ...] = ()
    investigators: tuple[InvestigatorLamp, ...] = ()
    next_to_selection: bool = False
    selected: bool = False
    counts_a_turn: bool = False
    """One location does for each turn that is left, for a board that has no score track."""


class Cue(Enum):
    """What a sign tells the players."""

    STARTING = auto()
    READY = auto()
    JOIN_HERE = auto()
    SEATED = auto()
    PRESS_HERE = auto()
    LAID = auto()
    SUSPECT_WANTED = auto()
    """The suspect that the table asks for may lie here."""
    CRIME_WANTED = auto()
    ALL_LAID = auto()
    READ_YOUR_HANDHELD = auto()
    PAUSED = auto()
    ANNOUNCED = auto()
    FAULT = auto()
    POWERING_OFF = auto()


class Sign(Struct, frozen=True, cache_hash=True):
    """It takes the place of a location's lamps."""

    cue: Cue
    colour: Colour | None = None
    """Whom it is about."""
    digit: int = 0
    """From 1 to 9, it tells apart those who join at the same time."""


Place: TypeAlias = Lamps | Sign


class Status(Struct, frozen=True, cache_hash=True):
    """How the game stands. A board shows as much of it as it can."""

    case: int = 0
    scores: tuple[tuple[Colour, int], ...] = ()
    turn: Colour | None = None
    investigators: int = 0
    """How many the player on turn has left."""
    points: int = 0
    """On offer."""
    winners: tuple[Colour, ...] = ()


class Look(Struct, frozen=True, cache_hash=True):
    brightness: float = 0.4
    calm: bool = False
    show_misses: bool = True


class Scene(Struct, frozen=True):
    """The default scene is dark. A show that is over shows nothing."""

    places: tuple[Place, ...] = (Lamps(),) * LOCATIONS
    show: Show | None = None
    status: Status = Status()
    look: Look = Look()
    probe: bytes | None = None
    """The self-test's picture, in place of all else: a style for each LED along the chain."""
    lamp_test: bool = False
    """The lamp test runs, in place of all else."""


def everywhere(cue: Cue) -> tuple[Place, ...]:
    return (Sign(cue),) * LOCATIONS
