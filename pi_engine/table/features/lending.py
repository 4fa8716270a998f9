"""A player with no handheld borrows one, to see the case that they hold.

The table cannot tell who has a handheld, and its owner's secret may be the borrower's own case. So
a loan is saved and ends only with its return, and each look and the return are announced to all.
"""

from msgspec.structs import replace

from pi_engine.table.features import notebook
from pi_engine.table.model.inputs import Input, Proposal, Timer
from pi_engine.table.model.public import PublicSeat, SeatState
from pi_engine.table.model.saved import Briefing, Playing
from pi_engine.table.model.screens import PRIMARY, Item, NotebookPage, Screen, compose
from pi_engine.table.model.state import State, without
from pi_engine.table.views.secret import held_case
from pi_engine.text.messages import Words, say

LOOK_SECONDS = 30.0
"""A look ends so long after the borrower's last choice."""
WITH_SECRETS = (Briefing, Playing)


class Lend(Input, frozen=True):
    device: str
    borrower: str

    during = WITH_SECRETS

    def apply(self, state: State, now: float) -> State:
        return state.saving(loans={**state.saved.loans, self.device: self.borrower})


class LookAtSecret(Proposal, frozen=True):
    device: str

    during = WITH_SECRETS
    brief = even_alone = True

    def obstacle(self, state: State) -> Words | None:
        if state.borrower_of(self.device) is None:
            return say("That player no longer needs to borrow a handheld.")
        return None

    def describe(self, state: State, time: Words) -> Words:
        name = state.saved.loans[self.device]
        return say("In {time} {name} looks at the secret on a lent handheld.", time=time, name=name)

    def apply(self, state: State, now: float) -> State:
        borrower = state.borrower_of(self.device)
        assert borrower is not None
        state = state.with_seat(replace(state.seats[borrower], has_looked=True))
        return _look_until(state, self.device, now + LOOK_SECONDS)


class StopLooking(Input, frozen=True):
    device: str

    def apply(self, state: State, now: float) -> State:
        return _end_look(state, self.device)


class HandBack(Proposal, frozen=True):
    device: str
    owner: str

    brief = even_alone = True

    def describe(self, state: State, time: Words) -> Words:
        return say(
            "In {time} the lent handheld shows {name}'s secret again. {name} must have it by then.",
            time=time,
            name=self.owner,
        )

    def apply(self, state: State, now: float) -> State:
        return forget_loan(state, self.device)


def forget_loan(state: State, device: str) -> State:
    return state.saving(loans=without(state.saved.loans, device))


def prolong(state: State, device: str, now: float) -> State:
    """A choice during a look keeps it going."""
    looking = device in state.handhelds.looking
    return _look_until(state, device, now + LOOK_SECONDS) if looking else state


def _look_until(state: State, device: str, until: float) -> State:
    return state.with_handhelds(looking={**state.handhelds.looking, device: until})


def _end_look(state: State, device: str) -> State:
    """Also closes the handheld's pages, which were the borrower's."""
    handhelds = state.handhelds
    return state.with_handhelds(
        looking=without(handhelds.looking, device), pages=without(handhelds.pages, device)
    )


def _end_first_look(state: State, now: float) -> State:
    looking = state.handhelds.looking
    return _end_look(state, min(looking, key=looking.__getitem__))


LOOK_ENDS = Timer(
    lambda state: min(state.handhelds.looking.values(), default=None), _end_first_look
)


def clean_up(old: State, new: State, now: float) -> State:
    """Ends a look with its activity, and when the lender's or the borrower's seat changes hands."""
    same_activity = type(new.saved.activity) is type(old.saved.activity)
    for device in new.handhelds.looking:
        if not same_activity or None in (new.seat_of(device), new.borrower_of(device)):
            new = _end_look(new, device)
    return new


def offers(table: SeatState) -> list[Item]:
    """An item for each player to whom this handheld may be lent."""
    return [
        Item(
            f"lend/{seat.colour}",
            say("Lend to {name}", name=seat.name),
            Lend(table.device, seat.name),
        )
        for seat in _borrowers(table)
        if not table.game.rules.shares_case
    ]


def _borrowers(table: SeatState) -> list[PublicSeat]:
    """A lender's own case comes to their handheld only if there is no other to borrow."""
    alone = sum(seat.has_handheld and not seat.bot for seat in table.seats) == 1
    return [
        seat
        for number, seat in enumerate(table.seats)
        if seat.borrows
        if alone or table.view.left_of(number) != table.seat
    ]


def screen(table: SeatState) -> Screen:
    """The first page of a handheld that is lent."""
    assert table.lent_to
    if table.looking:
        return compose(
            say("For {name} only", name=table.lent_to),
            held_case(table),
            Item("done", say("Done"), StopLooking(table.device), hint=PRIMARY),
            notebook.ITEM,
            page="looking",
            notebook=NotebookPage(),
        )
    owner = table.me.name
    items = [
        Item("hand-back", say("{name} has it back", name=owner), HandBack(table.device, owner))
    ]
    for seat in table.seats if isinstance(table.activity, WITH_SECRETS) else ():
        if seat.name == table.lent_to and seat.borrows:
            # After a look the owner is likely to choose next, and may be about to see their case.
            look = Item("look", say("Look at the secret"), LookAtSecret(table.device))
            items.insert(1 if seat.has_looked else 0, look)
    return compose(
        say("Lent to {name}", name=table.lent_to),
        say("Only {name} may look. Everyone is told of each look.", name=table.lent_to),
        replace(items[0], hint=PRIMARY),
        *items[1:],
        page="lent",
    )
