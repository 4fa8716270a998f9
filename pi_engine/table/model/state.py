"""The whole state of the table, and short ways to read and change it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Concatenate, ParamSpec, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from pi_engine.bots.position import Source
from pi_engine.deduction.code_dealer import dealer_for
from pi_engine.deduction.debrief import Debrief, key_of
from pi_engine.game.city import City
from pi_engine.game.dealers import Dealer
from pi_engine.game.players import BotName, Colour
from pi_engine.game.rules import Rules
from pi_engine.game.state import Game
from pi_engine.game.view import View, view
from pi_engine.lights.board import Board
from pi_engine.lights.wiring import Wiring
from pi_engine.table.model.inputs import Input
from pi_engine.table.model.marks import Marks
from pi_engine.table.model.options import Preferences
from pi_engine.table.model.public import (
    NO_GAME,
    GuestState,
    NotNow,
    PublicSeat,
    PublicState,
    SeatState,
)
from pi_engine.table.model.saved import Match, Review, Saved, Seat
from pi_engine.table.model.transient import (
    ButtonState,
    HandheldState,
    LightState,
    Notices,
    PlayState,
    Request,
    SystemState,
)
from pi_engine.text.catalogues import ENGLISH
from pi_engine.text.messages import say

Key = TypeVar("Key")
Value = TypeVar("Value")
Fields = ParamSpec("Fields")

GONE = say("That player has left the table.")


class Config(Struct, frozen=True):
    """What does not change while the table runs."""

    secret: str
    """The seeds of new games are derived from it."""
    city: City
    preferences: Preferences
    """As the settings have them."""
    board: Board
    wiring: Callable[[Iterable[Wiring]], Wiring]
    """From what the self-test has learnt to what applies, given the settings."""
    dealer: Callable[[Rules, str], Dealer] = dealer_for
    can_power_off: bool = False
    language: str = ENGLISH
    bots: Mapping[BotName, Source] = {}
    invitation: str | None = None
    """A table with no board has this in its QR code. Knowing it proves that one is in the room."""


def _changing(
    name: str, _: Callable[Fields, object]
) -> Callable[Concatenate["State", Fields], "State"]:
    """Makes a method that changes fields of one part. It borrows the part's signature for mypy."""

    def change(state: "State", /, *_: Fields.args, **fields: Fields.kwargs) -> "State":
        return replace(state, **{name: replace(getattr(state, name), **fields)})

    return change


class State(Struct, frozen=True, eq=False, dict=True):
    """Everything that the table knows, secrets included. Outputs get `public` or `seen_by`."""

    config: Config
    saved: Saved
    buttons: ButtonState = ButtonState()
    lights: LightState = LightState()
    handhelds: HandheldState = HandheldState()
    requests: Mapping[str, Request] = {}
    """By the handheld or browser that asks, oldest first."""
    notices: Notices = Notices()
    play: PlayState = PlayState()
    system: SystemState = SystemState()

    saving = _changing("saved", Saved)
    with_buttons = _changing("buttons", ButtonState)
    with_lights = _changing("lights", LightState)
    with_handhelds = _changing("handhelds", HandheldState)
    with_notices = _changing("notices", Notices)
    with_play = _changing("play", PlayState)
    with_system = _changing("system", SystemState)

    def apply(self, input: Input, now: float) -> "State":
        """The state after that input. Raises a `Refusal` if it cannot happen."""
        self.check(input)
        return input.apply(self, now)

    def check(self, input: Input) -> None:
        """Raises a `Refusal` if the activity or an obstacle rules the input out."""
        if not isinstance(self.saved.activity, input.during):
            raise NotNow(say("The table has gone on to something else."))
        if obstacle := input.obstacle(self):
            raise NotNow(obstacle)

    def with_game(self, game: Game) -> "State":
        return self.saving(match=replace(self.match, game=game))

    def with_seat(self, new: Seat) -> "State":
        """Replaces the seat of the same colour."""
        return self.saving(seats=tuple(new if s.colour is new.colour else s for s in self.seats))

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.saved.seats

    @property
    def preferences(self) -> Preferences:
        settings, changed = self.config.preferences, self.saved.preferences
        return replace(settings, **changed) if changed else settings

    @property
    def wiring(self) -> Wiring:
        return self.config.wiring(self.saved.learnt)

    @property
    def city(self) -> City:
        """The names in use. A game keeps those that it began with."""
        return self.saved.match.game.city if self.saved.match else self.config.city

    @property
    def match(self) -> Match:
        if self.saved.match is None:
            raise NotNow(NO_GAME)
        return self.saved.match

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def game_under_way(self) -> bool:
        return self.saved.match is not None and not self.game.finished

    @property
    def view(self) -> View:
        """The public view of the latest case."""
        if (public := self.match.progress.view) is None:
            raise NotNow(NO_GAME)
        return public

    @property
    def game_to_debrief(self) -> Game | None:
        """The game under review, or else the latest game as far as its cases are closed."""
        if isinstance(self.saved.activity, Review):
            return self.saved.activity.game
        games = (self.saved.match and self.saved.match.progress, self.play.last_game)
        return next((g.closed for g in games if g and g.closed.minigames and not g.lesson), None)

    @property
    def debrief(self) -> Debrief | None:
        """The debrief of `game_to_debrief`, once the host has worked it out."""
        game, latest = self.game_to_debrief, self.play.debrief
        return latest if game and latest and latest.key == key_of(game) else None

    @property
    def dealer(self) -> Dealer:
        return self.config.dealer(self.game.rules, self.match.seed)

    def seat(self, colour: Colour) -> Seat:
        for seat in self.seats:
            if seat.colour is colour:
                return seat
        raise NotNow(GONE)

    def seat_of(self, device: str) -> int | None:
        """The number of that handheld's seat."""
        return next((i for i, seat in enumerate(self.seats) if seat.device == device), None)

    def borrower_of(self, device: str) -> int | None:
        """The seat to which that handheld is lent, while its player still needs one."""
        name = self.saved.loans.get(device)
        needing = (i for i, s in enumerate(self.seats) if s.name == name and s.borrows)
        return next(needing, None)

    def invitation_for(self, device: str) -> str | None:
        """The invitation, if that handheld has shown it or has a seat."""
        known = device in self.handhelds.invited or self.seat_of(device) is not None
        return self.config.invitation if known else None

    @cached_property
    def public(self) -> PublicState:
        """What everyone may see. Built field by field, so that nothing new gets in unasked."""
        saved, notices = self.saved, self.notices
        return PublicState(
            city=self.city,
            seats=tuple([self._public_seat(seat) for seat in saved.seats]),
            options=saved.options,
            activity=saved.activity,
            progress=saved.match.progress if saved.match else None,
            game_number=saved.game_number,
            last_game=self.play.last_game,
            last_tiles=saved.last_tiles_in(self.city),
            debrief=self.debrief,
            games_begun=saved.games_begun,
            past=self.play.past,
            best=self.play.best,
            announcement=notices.announcement.words if notices.announcement else None,
            remark=notices.remark.words if notices.remark else None,
            from_storage=notices.from_storage,
            requests=self.requests,
            buttons=self.buttons,
            lights=self.lights,
            system=self.system,
            preferences=self.preferences,
            changed_preferences=frozenset(saved.preferences),
            board=self.config.board,
            wiring=self.config.wiring,
            has_board=self.config.invitation is None,
            can_power_off=self.config.can_power_off,
            bots=tuple(self.config.bots),
        )

    def seen_by(self, device: str) -> GuestState:
        """All that a handheld may be told. This is the only way by which a secret leaves.

        A seat's handheld could be in anyone's hands while it is lent or a bot plays for it, and so
        could one that came in mid-case. They are shown no secret, except during a borrower's look.
        """
        number, typed_name = self.seat_of(device), self.handhelds.names.get(device, "")
        if number is None:
            return GuestState(
                **asdict(self.public),
                device=device,
                typed_name=typed_name,
                date=None,
                invitation=self.invitation_for(device),
            )
        lent_to, match = self.saved.loans.get(device), self.saved.match
        borrower = self.borrower_of(device) if device in self.handhelds.looking else None
        looking = borrower is not None
        number = number if borrower is None else borrower
        seat = self.seats[number]
        in_other_hands = not looking and bool(lent_to or seat.bot)
        own = None
        if match and match.game.minigames:
            own = view(match.game, number)
            if in_other_hands or (seat.taken_over and not looking):
                own = replace(own, held=None)
        return SeatState(
            **asdict(self.public),
            seat=number,
            own_view=own,
            marks=Marks() if in_other_hands else seat.marks,
            device=device,
            typed_name=typed_name,
            date=self._date_for(device),
            invitation=self.config.invitation,
            lent_to=lent_to,
            looking=looking,
        )

    def _date_for(self, device: str) -> str | None:
        """Today by that handheld, or else by another with a seat. No stranger can set it."""
        dates, connected = self.handhelds.dates, self.handhelds.connected
        devices = (device, *(seat.device for seat in self.seats if seat.device))
        # A phone that is away may have been so since yesterday.
        return next((dates[each] for each in devices if each in dates and each in connected), None)

    def _public_seat(self, seat: Seat) -> PublicSeat:
        device, handhelds = seat.device, self.handhelds
        away = device is not None and device not in handhelds.connected
        return PublicSeat(
            seat.name,
            seat.colour,
            seat.bot,
            seat.named_for,
            seat.notebook,
            has_handheld=device is not None,
            away=away,
            lost=away and device not in handhelds.seen,
            looked_at_by=self.saved.loans.get(device)
            if device and device in handhelds.looking
            else None,
            has_looked=seat.has_looked,
        )


def without(mapping: Mapping[Key, Value], key: Key) -> Mapping[Key, Value]:
    """The mapping less one key."""
    return {k: v for k, v in mapping.items() if k != key} if key in mapping else mapping
