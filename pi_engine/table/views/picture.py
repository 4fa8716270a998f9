"""The public state of the table as the project's own pages draw it. Not a public interface.

The table screen is sent a `Picture` as JSON, and phones get it as a hint. Locations are indexes in
city order, and cards are names.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from pi_engine.deduction.debrief import MoveNote, Results
from pi_engine.game.city import Kind
from pi_engine.game.rules import Mode
from pi_engine.table.model.transient import Address
from pi_engine.text.messages import Words


class MapLocation(Struct):
    name: str
    x: int
    """The left edge in half-bricks, 0 to 6."""
    y: int
    neighbours: list[int]
    suspect: str | None
    """The tile here: None for a blank, or while the tiles are not known."""
    crime: str | None


class CardFace(Struct):
    kind: Literal["suspect", "crime", "location"]
    number: int
    """Its index within its kind, which also names its icon."""


class Detective(Struct):
    name: str
    colour: str
    kind: Literal["handheld", "bot", "no-device"]
    bot: str | None
    connected: bool
    notebook: str
    score: int
    investigators: int
    solved: bool
    case: list[str] | None
    """Suspect, crime and location, once the rules have revealed them."""
    attempts: list[list[str]]
    """The failed ones in this mini-game."""
    winner: bool


class Clue(Struct, frozen=True):
    """A miss has no discs and no cubes. A solver's clues are the three discs on the solution."""

    seat: int
    location: int
    lamp: Kind | Literal["investigator"]
    card: str
    """The tile's, or the location that was investigated."""
    discs: int
    cubes: int


class WordedClue(Clue, frozen=True):
    text: Words


class LogLine(Struct):
    seat: int
    text: Words


class Picture(Struct):
    activity: Literal["lobby", "laying", "playing", "interval", "finished", "review", "self-test"]
    headline: Words
    lines: list[Words]
    """What is going on, in words: the selection, a tile to lay, a lesson's advice."""
    alerts: list[Words]
    """Faults, stuck buttons, a pause, and an announcement that can be vetoed."""
    places: list[MapLocation]
    cards: dict[str, CardFace]
    players: list[Detective]
    mode: Mode
    kind: Words
    """The way to play, with its length or grade."""
    minigames: int
    investigators: int
    """How many each player began with."""
    par: int | None
    code: str | None
    minigame: int
    """0 before the first deal."""
    round: int
    moves: int
    turn: int | None
    points_on_offer: int | None
    display: list[str]
    clues: list[WordedClue]
    marked: list[int]
    """Locations to draw attention to: the selection, the picks, where a tile goes."""
    join: Address | None
    calm: bool
    asleep: bool = False
    log: list[LogLine] = []
    """For the table screen, this mini-game's latest turns, oldest first."""
    results: Results | None = None
    """For the table screen, while a closed case or a finished game lies on the table."""
    note: MoveNote | None = None
    """For the table screen, the review of the move that the board shows."""
    race: list[int] | None = None
    """For the table screen, how many cases each seat's public clues leave."""
    last_round: bool = False


class ReportedCase(Struct, frozen=True):
    picture: Picture
    """The table just after the deal."""
    moves: tuple[MoveNote, ...]


class Report(Struct, frozen=True):
    """A finished game, for the history page."""

    results: Results
    cases: list[ReportedCase]
    summary: Words | None
    """What a shared case took, and its code."""


DebriefPart: TypeAlias = Literal["winners", "reveal", "first", "rest", "moves"]


class PhoneDebrief(Struct, frozen=True):
    """A part of a debrief for a phone to draw. "first" and "rest" make up a reveal."""

    part: DebriefPart
    results: Results
    cards: dict[str, CardFace]
    seat: int | None
    case: ReportedCase | None = None
