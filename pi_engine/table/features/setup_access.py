"""Who may use the set-up page: one browser at a time, whose request was granted at the board."""

from msgspec.structs import replace

from pi_engine.table.features.requests import Withdraw
from pi_engine.table.model.inputs import Input, Proposal, Timer
from pi_engine.table.model.public import PublicState
from pi_engine.table.model.state import State
from pi_engine.table.model.transient import SetupSession
from pi_engine.text.messages import Words, say

SESSION_SECONDS = 15 * 60
OPEN = say("Set-up is open on a phone. Starting a game closes it.")
IN_USE = say("Set-up stays closed while a game is under way. Finish it, or end it early.")


def in_words(table: PublicState) -> Words | None:
    """Tells everyone that set-up is open. That is no fault, so it is not among the alerts."""
    return OPEN if table.system.setup else None


def obstacle(state: State) -> Words | None:
    """Why set-up cannot be open now."""
    return IN_USE if state.game_under_way else None


class OpenSetup(Proposal, frozen=True):
    browser: str

    brief = True

    def obstacle(self, state: State) -> Words | None:
        return obstacle(state)

    def describe(self, state: State, time: Words) -> Words:
        if state.system.setup:
            return say("In {time} set-up moves to another phone.", time=time)
        return say("In {time} set-up opens on a phone.", time=time)

    def apply(self, state: State, now: float) -> State:
        return state.with_system(setup=SetupSession(self.browser, now + SESSION_SECONDS))


class ReopenSetup(Input, frozen=True):
    """A browser that has restarted the table stays in for the time that it had left."""

    session: SetupSession

    def obstacle(self, state: State) -> Words | None:
        return obstacle(state)

    def apply(self, state: State, now: float) -> State:
        until = min(self.session.until, now + SESSION_SECONDS)
        return state.with_system(setup=replace(self.session, until=until))


class CloseSetup(Input, frozen=True):
    """A browser gives up its session, or its request for one."""

    browser: str

    def apply(self, state: State, now: float) -> State:
        session, announcement = state.system.setup, state.notices.announcement
        if session and session.browser == self.browser:
            state = state.with_system(setup=None)
        if announcement and announcement.proposal == OpenSetup(self.browser):
            state = state.with_notices(announcement=None)
        return state.apply(Withdraw(self.browser), now)


SESSION_ENDS = Timer(
    lambda state: state.system.setup.until if state.system.setup else None,
    lambda state, now: state.with_system(setup=None),
)


def clean_up(old: State, new: State, now: float) -> State:
    """Closes set-up when a game begins."""
    return new.with_system(setup=None) if new.system.setup and obstacle(new) else new
