"""What the board should show, in the game's terms. Locations are indexes in city order."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from pi_engine.game.city import Kind
from pi_engine.game.moves import Answer
from pi_engine.game.players import Colour

PANELS = 14
SIDE = 8
PANEL_PIXELS = SIDE * SIDE
PIXELS = PANELS * PANEL_PIXELS
FRAME_BYTES = 3 * PIXELS
MOMENT_SECONDS = 2.0


class Mark(StrEnum):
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
    mark: Mark


class InvestigatorLamp(NamedTuple):
    colour: Colour
    answer: Answer | None
    """None while this investigator is only the current choice."""


class Lamps(Struct, frozen=True, cache_hash=True):
    """One panel's lamps. Of two entries for the same lamp the later one shows."""

    tiles: tuple[TileLamp, ...] = ()
    investigators: tuple[InvestigatorLamp, ...] = ()
    next_to_selection: bool = False
    turn: Colour | None = None


class Symbol(Enum):
    LEFT = auto()
    """An arrow to the suspect tile."""
    RIGHT = auto()
    """An arrow to the crime tile."""
    TICK = auto()
    DOT = auto()
    PAUSE = auto()
    STAR = auto()
    FAULT = auto()
    POWER = auto()


@dataclass(frozen=True)
class Sign:
    """A whole panel given to a symbol, or to a character of `0-9 . ? !`. No colour is white."""

    glyph: Symbol | str
    colour: Colour | None = None
    breathing: bool = False


@dataclass(frozen=True)
class Patch:
    """Bare pixels, numbered `row * 8 + column`, in white or in one channel: R, G or B."""

    pixels: frozenset[int]
    channel: str | None = None


Panel: TypeAlias = Lamps | Sign | Patch


@dataclass(frozen=True)
class Answered:
    """Big discs, squares or a cross at a location, then a sweep in the next player's colour."""

    start: float
    location: int
    colour: Colour
    answer: Answer
    next: Colour | None


@dataclass(frozen=True)
class Judged:
    """The three tiles of an attempt, then its points, then a sweep."""

    start: float
    locations: tuple[int, int, int]
    """Where the suspect lies, the hide-out, and where the crime lies."""
    colour: Colour
    points: int
    next: Colour | None


@dataclass(frozen=True)
class Holding:
    """A ring that fills while a button is held, and is full when the hold fires."""

    start: float
    location: int
    colour: Colour | None
    seconds: float


@dataclass(frozen=True)
class Sweep:
    start: float
    colour: Colour


Moment: TypeAlias = Answered | Judged | Holding | Sweep


class Look(Struct, frozen=True):
    brightness: float = 0.4
    calm: bool = False
    show_misses: bool = True


class Scene(Struct, frozen=True):
    """The default scene is dark. A moment that is over shows nothing."""

    panels: tuple[Panel, ...] = (Lamps(),) * PANELS
    moment: Moment | None = None
    look: Look = Look()
    as_wired: bool = False
    """Ignore the wiring: panels and pixels count along the chain, and R, G, B along the wire."""
