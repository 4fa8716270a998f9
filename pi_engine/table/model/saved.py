"""The part of the table's state that outlives a power cut."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from typing import Self, TypeAlias

from msgspec import Struct

from pi_engine.game.city import Card, City
from pi_engine.game.deal import Layout
from pi_engine.game.players import BotName, Colour
from pi_engine.game.state import Game
from pi_engine.lights.scene import LOCATIONS
from pi_engine.lights.wiring import Wiring
from pi_engine.table.model.marks import Marks
from pi_engine.table.model.options import Options, Value
from pi_engine.table.model.progress import Progress, progress_of
from pi_engine.table.model.selftest import SelfTest


class NotebookLevel(StrEnum):
    PLAIN = "plain"
    ASSISTED = "assisted"
    COACH = "coach"


class FormerHandheld(Struct, frozen=True):
    """The handheld that was dealt a seat's secret, and its pencil marks, should it come back."""

    device: str
    marks: Marks


class Seat(Struct, frozen=True):
    name: str
    colour: Colour
    device: str | None = None
    """The hash of a handheld's token. It stays while a bot stands in."""
    bot: BotName | None = None
    notebook: NotebookLevel = NotebookLevel.PLAIN
    marks: Marks = Marks()
    taken_over: bool = False
    """The device came in mid-case, so it is sent no secret until the next deal."""
    named_for: BotName | None = None
    """The bot that the seat was made for, and whose name it still has."""
    tutor: bool = False
    """It is there for the lesson only."""
    former: FormerHandheld | None = None
    has_looked: bool = False
    """Its player has seen this case's secret on a borrowed handheld."""

    @property
    def borrows(self) -> bool:
        """Whether a person plays this seat with no handheld of their own."""
        return self.device is None and self.bot is None


class Match(Struct, frozen=True, dict=True):
    """A game with its number among the table's games, and the seed of its deals."""

    number: int
    seed: str
    game: Game
    lesson: bool = False
    """A lesson is not kept among the past games."""

    @cached_property
    def progress(self) -> Progress:
        return progress_of(self.game, self.lesson)


class StoredGame(Struct, frozen=True):
    """A past game, with all that resuming it needs."""

    match: Match
    seats: tuple[Seat, ...]
    options: Options


class Lobby(Struct, frozen=True):
    """Before a game."""


class Briefing(Struct, frozen=True):
    """The lesson's first page."""


class Laying(Struct, frozen=True):
    """The tiles are being laid for a case."""

    guided: bool
    places: tuple[int, ...] = ()
    """The location of each tile that the table knows of: suspects, then crimes."""
    walked: int = 0
    """How many locations a guided set-up has passed."""

    @classmethod
    def guided_to(cls, layout: Layout) -> Self:
        """The players are led from location to location, to lay these tiles."""
        return cls(True, layout.tile_indexes)

    @classmethod
    def last_check(cls, places: tuple[int, ...]) -> Self:
        """The players compare the tiles that are already laid with these."""
        return cls(True, places, walked=LOCATIONS)


class Playing(Struct, frozen=True):
    paused: bool = False


class Interval(Struct, frozen=True):
    """After a mini-game, the last one included."""


class Review(Struct, frozen=True):
    """Stepping through a finished game on the board."""

    game: Game
    position: int = 0
    """How many deals and moves came before the one that is shown."""


Activity: TypeAlias = Lobby | Briefing | Laying | Playing | Interval | Review | SelfTest
PAUSED = Playing(paused=True)


class Saved(Struct, frozen=True):
    options: Options = Options()
    seats: tuple[Seat, ...] = ()
    activity: Activity = Lobby()
    match: Match | None = None
    games_begun: int = 0
    preferences: Mapping[str, Value] = {}
    """Those that players have changed, by name. The settings give the others."""
    loans: Mapping[str, str] = {}
    """The name of the player to whom each lent handheld has gone."""
    learnt: tuple[Wiring, ...] = ()
    """What the self-test has learnt of each kind of board that it has seen."""
    options_set_aside: Options | None = None
    """The table's own, while a resumed game plays by those that it began with."""
    last_tiles: Mapping[Card, int] = {}
    """The index of the location at which the last game left each tile."""

    def last_tiles_in(self, city: City) -> tuple[int, ...]:
        """The location of each of that city's tiles, if the last game had the same ones."""
        return tuple(self.last_tiles.values()) if tuple(self.last_tiles) == city.tiles else ()

    @property
    def game_number(self) -> int | None:
        return self.match.number if self.match else None

    @property
    def turn(self) -> object:
        """A value that changes when the buttons pass to someone else, or change their meaning."""
        if self.match is None:
            return type(self.activity)
        game = self.match.game
        bot = game.turn is not None and self.seats[game.turn].bot
        return type(self.activity), self.activity == PAUSED, game.moves, bot
