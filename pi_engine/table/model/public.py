"""What outputs may see. No open case, seed or bot's plan is here, so a leak is a type error."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from msgspec import Struct

from pi_engine.deduction.debrief import Debrief
from pi_engine.game.city import City
from pi_engine.game.errors import Refusal
from pi_engine.game.players import BotName, Colour
from pi_engine.game.rules import Mode
from pi_engine.game.view import View
from pi_engine.lights.board import Board
from pi_engine.lights.wiring import Wiring
from pi_engine.table.model.marks import Marks
from pi_engine.table.model.options import Options, Preferences
from pi_engine.table.model.progress import Progress
from pi_engine.table.model.saved import Activity, NotebookLevel
from pi_engine.table.model.transient import (
    ButtonState,
    LightState,
    PastGame,
    PersonalBest,
    Request,
    SystemState,
)
from pi_engine.text.messages import Words, say


class NotNow(Refusal):
    """The table cannot do that as things stand."""


Part = TypeVar("Part")

NO_GAME = say("No game is on the table.")


class PublicSeat(Struct, frozen=True):
    """A seat, as the others know it."""

    name: str
    colour: Colour
    bot: BotName | None = None
    named_for: BotName | None = None
    notebook: NotebookLevel = NotebookLevel.PLAIN
    has_handheld: bool = True
    away: bool = False
    """Its handheld is not connected."""
    lost: bool = False
    """Its handheld has not been heard from since the table started, or got a new address."""
    looked_at_by: str | None = None
    """The borrower who is looking at a secret on its handheld."""
    has_looked: bool = False

    @property
    def borrows(self) -> bool:
        """Whether a person plays this seat with no handheld of their own."""
        return not (self.has_handheld or self.bot)

    @property
    def stood_in_for(self) -> bool:
        """Whether a bot plays this seat for a person."""
        return self.bot is not None and (self.has_handheld or self.named_for is None)


class PublicState(Struct, frozen=True, eq=False):
    """The table as anyone in the room may know it."""

    city: City
    seats: tuple[PublicSeat, ...]
    options: Options
    activity: Activity
    progress: Progress | None
    game_number: int | None
    last_game: Progress | None
    last_tiles: tuple[int, ...]
    """Where the last game left each of `City.tiles`. Empty if they had other names."""
    debrief: Debrief | None
    games_begun: int
    past: tuple[PastGame, ...]
    best: PersonalBest | None
    announcement: Words | None
    remark: Words | None
    from_storage: Words | None
    requests: Mapping[str, Request]
    buttons: ButtonState
    lights: LightState
    system: SystemState
    preferences: Preferences
    changed_preferences: frozenset[str]
    board: Board
    wiring: Callable[[Iterable[Wiring]], Wiring]
    has_board: bool
    """False under `pi-table play`, where there are no buttons and no lamps."""
    can_power_off: bool
    bots: tuple[BotName, ...]

    @property
    def game(self) -> Progress:
        if self.progress is None:
            raise NotNow(NO_GAME)
        return self.progress

    @property
    def view(self) -> View:
        if self.game.view is None:
            raise NotNow(NO_GAME)
        return self.game.view

    def at_the_board(self, *parts: Part) -> tuple[Part, ...]:
        """These words or items, which are about the buttons and lamps, if there are any."""
        return parts if self.has_board else ()

    def seat_with(self, colour: Colour) -> PublicSeat:
        return next(seat for seat in self.seats if seat.colour is colour)


class GuestState(PublicState, frozen=True, eq=False):
    """The table as one handheld may know it."""

    device: str
    typed_name: str
    date: str | None
    """Today as 2027-01-31, if a handheld has told it. A Pi has no clock."""
    invitation: str | None
    """That of a table with no board, once this handheld has proved that it is in the room."""


class SeatState(GuestState, frozen=True, eq=False):
    """The table as one seated handheld may know it."""

    seat: int
    """Its own seat, or its borrower's during a look."""
    own_view: View | None
    """With the case that the seat holds, if this handheld may see that."""
    marks: Marks
    lent_to: str | None
    looking: bool
    """Whether its borrower is looking at the secret."""

    @property
    def me(self) -> PublicSeat:
        return self.seats[self.seat]

    @property
    def seat_view(self) -> View:
        """This seat's view of the game. Refuses if no case is on the table."""
        if self.own_view is None:
            raise NotNow(NO_GAME)
        return self.own_view

    @property
    def gets_help(self) -> bool:
        """Whether its notebook deduces. In a puzzle that would give the answer away."""
        needed = self.seat not in self.view.solutions and self.view.rules.mode is not Mode.PUZZLE
        return needed and self.me.notebook is not NotebookLevel.PLAIN
