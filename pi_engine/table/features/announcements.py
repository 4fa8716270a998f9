"""Whatever affects others is announced first, and happens unless someone objects.

So nothing ever waits for the consent of a player who has left.
"""

from math import ceil

from msgspec.structs import replace

from pi_engine.game.errors import Refusal
from pi_engine.table.model.inputs import Input, Proposal, Timer
from pi_engine.table.model.public import GuestState, NotNow, SeatState
from pi_engine.table.model.saved import Playing
from pi_engine.table.model.screens import PRIMARY, Item, NotebookPage, Screen, Secret, Text, compose
from pi_engine.table.model.state import State
from pi_engine.table.model.transient import Announcement, Component, Remark
from pi_engine.table.views.secret import held_case
from pi_engine.text.messages import Words, say, say_counted, sentences

SECONDS = 15
BRIEF_SECONDS = 5
REMARK_SECONDS = 6.0
DOUBLE_PRESS_SECONDS = 2.0


class Veto(Input, frozen=True):
    name: str | None = None
    """None for a press on the board."""

    def apply(self, state: State, now: float) -> State:
        announcement = state.notices.announcement
        if announcement is None:
            return state
        if announcement.until <= now:
            raise NotNow(say("Too late to veto: the table is saving the change."))
        words = (
            say("{name} has vetoed it.", name=self.name)
            if self.name
            else say("A press on the board has vetoed it.")
        )
        return remark(state.with_notices(announcement=None).with_buttons(down={}), words, now)


def announce(
    state: State,
    proposal: Proposal,
    now: float,
    by: str | None = None,
    granted_at: int | None = None,
) -> State:
    """Starts the countdown, or carries the proposal out if nobody else could object.

    `by` is the seated handheld that chose it, and `granted_at` the button that let a guest ask.
    """
    if state.notices.announcement:
        raise NotNow(say("Something else has been announced. Wait for it, or veto it."))
    state.check(proposal)
    seconds = _seconds_for(state, proposal, by)
    if not seconds:
        return proposal.apply(state, now)
    if (fault := state.system.faults.get(Component.DISK)) and _needs_saving(state, proposal, now):
        raise NotNow(fault)
    words = _in_words(state, proposal, seconds)
    announcement = Announcement(proposal, words, now, now + seconds, seconds, granted_at)
    state = state.with_notices(announcement=announcement, remark=None)
    return state.with_system(asleep=False).with_buttons(down={}, may_chord=False)


def _needs_saving(state: State, proposal: Proposal, now: float) -> bool:
    return proposal.apply(state, now).saved is not state.saved


def _seconds_for(state: State, proposal: Proposal, by: str | None) -> int:
    """The wait. A phone that is away may only be locked, so its owner still gets a moment."""
    connected = state.handhelds.connected
    people = [seat for seat in state.seats if not seat.bot or seat.device in connected]
    present = [seat for seat in people if seat.device is None or seat.device in connected]
    if len(present) > 1 and not proposal.is_brief(state):
        return SECONDS
    alone = by is not None and all(seat.device == by for seat in people)
    return 0 if alone and not proposal.even_alone else BRIEF_SECONDS


def _in_words(state: State, proposal: Proposal, seconds: int) -> Words:
    time = say_counted("{n} second", "{n} seconds", seconds)
    veto = state.public.at_the_board(say("Any press on the board vetoes it."))
    return sentences(proposal.describe(state, time), *veto)


def pressed(state: State, place: int, now: float) -> State:
    """A press is a veto, unless it is the second half of the double press that began it all."""
    announcement = state.notices.announcement
    assert announcement
    if place == announcement.granted_at and now - announcement.began < DOUBLE_PRESS_SECONDS:
        return state
    return state.apply(Veto(), now)


def remark(state: State, words: Words, now: float) -> State:
    """Tells the room something for a few seconds."""
    return state.with_notices(remark=Remark(words, now + REMARK_SECONDS))


def attempt(state: State, input: Input, now: float) -> State:
    """Applies an input that nobody is waiting for. If it is refused, the room is told why."""
    try:
        return state.apply(input, now)
    except Refusal as refusal:
        return remark(state, refusal.words, now)


def _next_second(state: State) -> float | None:
    announcement = state.notices.announcement
    if announcement is None or not announcement.seconds_left:
        return None
    return announcement.until - (announcement.seconds_left - 1)


def _count_down(state: State, now: float) -> State:
    announcement = state.notices.announcement
    assert announcement
    if now < announcement.until:
        seconds = max(1, min(ceil(announcement.until - now), announcement.seconds_left - 1))
        words = _in_words(state, announcement.proposal, seconds)
        return state.with_notices(
            announcement=replace(announcement, words=words, seconds_left=seconds)
        )
    done = attempt(state.with_notices(announcement=None), announcement.proposal, now)
    if done.saved is state.saved:
        return done
    # It stays on the screens until the change is saved.
    return done.with_notices(announcement=replace(announcement, seconds_left=0))


COUNTS_DOWN = Timer(_next_second, _count_down)
REMARK_ENDS = Timer(
    lambda state: state.notices.remark.until if state.notices.remark else None,
    lambda state, now: state.with_notices(remark=None),
)


def clean_up(old: State, new: State, now: float) -> State:
    """Ends an announcement that has been carried out, or overtaken."""
    announcement = new.notices.announcement
    if announcement and (
        not announcement.seconds_left
        or type(new.saved.activity) is not type(old.saved.activity)
        or announcement.proposal.obstacle(new)
    ):
        return new.with_notices(announcement=None)
    return new


def screen(table: GuestState, announcement: Words) -> Screen:
    """Every handheld's page during the countdown. In a case, a phone's notebook stays open."""
    veto, secret, notebook = None, None, None
    if isinstance(table, SeatState):
        veto = Item("veto", say("Veto"), Veto(table.me.name), hint=PRIMARY)
        if isinstance(table.activity, Playing) and not (table.lent_to or table.me.bot):
            secret, notebook = held_case(table), NotebookPage()
    return compose(
        say("Any objection?"),
        Text(announcement, "warning"),
        secret if isinstance(secret, Secret) else None,
        veto,
        attention=True,
        page="announcement",
        notebook=notebook,
    )
