"""The part of the table's state that a restart may forget."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from pi_engine.game.moves import Move
from pi_engine.game.players import Colour
from pi_engine.lights.scene import Moment
from pi_engine.table.inputs import Input
from pi_engine.table.picture import Join
from pi_engine.table.screens import Open


@dataclass(frozen=True)
class Selection:
    location: int
    choice: int = 0


@dataclass(frozen=True)
class Solving:
    picks: tuple[int, ...] = ()
    """Where the suspect lies, the hide-out, and where the crime lies."""


@dataclass(frozen=True)
class Claim:
    """A device without a seat waits for a press on the panel that shows its digit."""

    wish: Input
    digit: int
    location: int
    until: float


@dataclass(frozen=True)
class Announcement:
    proposal: Input
    text: str
    until: float


@dataclass(frozen=True)
class Spotlight:
    colour: Colour
    until: float


@dataclass(frozen=True)
class Spelling:
    """The parts of the table's address that are still to show, the current one first."""

    parts: tuple[str, ...]
    until: float


class Part(Enum):
    """What can be at fault."""

    DISK = auto()
    LIGHTS = auto()
    POWER = auto()


@dataclass(frozen=True)
class PastGame:
    number: int
    finished: bool
    started: str
    scores: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Passing:
    # The board.
    down: Mapping[int, float] = field(default_factory=dict)
    """Since when each button has been down whose press may yet become a tap or a hold."""
    may_chord: bool = False
    """Whether the last press reached the activity, and was not spent on a veto or a digit."""
    jammed: frozenset[int] = frozenset()
    selection: Selection | Solving | None = None
    moment: Moment | None = None
    spotlight: Spotlight | None = None
    spelling: Spelling | None = None

    # The handhelds, by device.
    connected: frozenset[str] = frozenset()
    pages: Mapping[str, tuple[Open, ...]] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    claims: Mapping[str, Claim] = field(default_factory=dict)
    claims_made: int = 0

    # The evening.
    games_begun: int = 0
    announcement: Announcement | None = None
    turn_began: float = 0.0
    bot_move: Move | None = None
    past: tuple[PastGame, ...] = ()
    wanted: int | None = None
    """The number of a past game that the runtime is to fetch."""
    notice: str | None = None
    """Shown in the lobby until the next game."""

    # The appliance.
    join: Join | None = None
    faults: Mapping[Part, str] = field(default_factory=dict)
    active_at: float = 0.0
    asleep: bool = False
    off_at: float | None = None
