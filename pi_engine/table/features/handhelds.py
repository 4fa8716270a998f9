"""Which handhelds are connected, the pages that each has open, and what a choice on one does."""

from collections.abc import Iterator, Mapping, Sequence
from hmac import compare_digest
from typing import TypeVar

from pi_engine.game.names import LONGEST_PLAYER_NAME, tidy
from pi_engine.game.players import Colour
from pi_engine.table.features import announcements, lending
from pi_engine.table.model.inputs import Input, Proposal, Typed
from pi_engine.table.model.public import GuestState
from pi_engine.table.model.saved import Laying, Playing, Saved, Seat
from pi_engine.table.model.screens import Entry, Lifetime, Open
from pi_engine.table.model.state import State, without
from pi_engine.text.messages import Words, say

MOST_GONE = 32
"""So many handhelds without a seat can reload and find their name and page again."""

Value = TypeVar("Value")


class Present(Input, frozen=True):
    """These handhelds are connected, and no others."""

    devices: frozenset[str]

    def apply(self, state: State, now: float) -> State:
        handhelds = state.handhelds
        known = self.devices | {seat.device for seat in state.seats if seat.device}

        def kept(things: Mapping[str, Value]) -> Mapping[str, Value]:
            forgotten = [device for device in things if device not in known][:-MOST_GONE]
            return {device: thing for device, thing in things.items() if device not in forgotten}

        return state.with_handhelds(
            connected=self.devices,
            invited=handhelds.invited & known,
            seen=(handhelds.seen | (self.devices - handhelds.connected)) & known,
            names=kept(handhelds.names),
            dates=kept(handhelds.dates),
            pages=kept(handhelds.pages),
            notes=kept(handhelds.notes),
        )


class Greeted(Input, frozen=True):
    """What a handheld has told the table in its hello."""

    device: str
    today: str | None
    invitation: str

    def apply(self, state: State, now: float) -> State:
        handhelds, wanted = state.handhelds, state.config.invitation
        if self.today:
            state = state.with_handhelds(dates={**handhelds.dates, self.device: self.today})
        if wanted and compare_digest(self.invitation.strip().lower().encode(), wanted.encode()):
            state = state.with_handhelds(invited=handhelds.invited | {self.device})
        return state


class Chosen(Input, frozen=True):
    """A handheld's choice: the item's action, and how many pages to leave after it."""

    device: str
    action: Input | Open | None
    leave: int = 0

    def apply(self, state: State, now: float) -> State:
        device, action, handhelds = self.device, self.action, state.handhelds
        pages = handhelds.pages.get(device, ())
        pages = pages[: max(0, len(pages) - self.leave)]
        if isinstance(action, Open):
            pages = (*pages, action)
        state = state.with_handhelds(
            pages={**handhelds.pages, device: pages}, notes=without(handhelds.notes, device)
        )
        if state.seat_of(device) is not None:
            state = lending.prolong(state.with_system(asleep=False, active_at=now), device, now)
        if isinstance(action, Proposal):
            return announcements.announce(state, action, now, by=device)
        return state.apply(action, now) if isinstance(action, Input) else state


class TypeName(Typed, frozen=True):
    """The name for the seat that this handheld takes or adds next."""

    device: str

    def apply(self, state: State, now: float) -> State:
        name = tidy(self.text, LONGEST_PLAYER_NAME) if self.text.strip() else ""
        return state.with_handhelds(names={**state.handhelds.names, self.device: name})


def name_entry(table: GuestState, label: Words) -> Entry:
    """The field for the name of the seat that this handheld takes or adds next."""
    action = TypeName(table.device)
    return Entry("name", label, table.typed_name, LONGEST_PLAYER_NAME, action, with_choice=True)


def clean_up(old: State, new: State, now: float) -> State:
    """Closes the pages that are out of date, and tells a handheld why it has lost its seat."""
    needed, colours = _must_last(old.saved, new.saved), {seat.colour for seat in new.seats}
    had, has = ({seat.device: seat.colour for seat in s.seats if seat.device} for s in (old, new))
    pages = {
        device: tuple(_still_open(opened, needed, colours))
        for device, opened in new.handhelds.pages.items()
        if had.get(device) is has.get(device)
    }
    notes = {device: note for device, note in new.handhelds.notes.items() if device not in has}
    for device in had.keys() - has.keys():
        notes[device] = _why_unseated(old.seat(had[device]), new.saved)
    return new.with_handhelds(pages=pages, notes=notes)


def _must_last(old: Saved, new: Saved) -> Lifetime:
    """The shortest lifetime that outlasts this change."""
    if type(new.activity) is type(old.activity):
        return Lifetime.TURN if new.turn == old.turn else Lifetime.ACTIVITY
    same_game = old.match and old.game_number == new.game_number
    plays_on = same_game and isinstance(new.activity, Laying | Playing)
    return Lifetime.GAME if plays_on else Lifetime.EVENING


def _still_open(opened: Sequence[Open], needed: Lifetime, colours: set[Colour]) -> Iterator[Open]:
    """The pages up to the first that has expired, or is about a seat that is gone."""
    lasts = Lifetime.ACTIVITY
    for page in opened:
        lasts = page.lasts or lasts
        if lasts < needed or not colours >= {arg for arg in page.args if isinstance(arg, Colour)}:
            return
        yield page


def _why_unseated(seat: Seat, saved: Saved) -> Words:
    if any(other.name == seat.name for other in saved.seats):
        return say("Your seat has moved to another handheld. Take over a seat brings it back.")
    if saved.match:
        return say("An earlier game has been resumed, and it has no seat for you.")
    return say("Your seat has been cleared.")
