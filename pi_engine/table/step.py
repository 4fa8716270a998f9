"""How the table changes: `step` works out the next state, and `adopt` makes it the current one."""

from msgspec import Struct

from pi_engine.table import buttons
from pi_engine.table.changes import events_between
from pi_engine.table.cleanup import clean_up
from pi_engine.table.model.events import Event
from pi_engine.table.model.gestures import Gesture
from pi_engine.table.model.inputs import Input
from pi_engine.table.model.public import NotNow
from pi_engine.table.model.state import State
from pi_engine.table.model.transient import Component
from pi_engine.table.views import shows


class Change(Struct, frozen=True):
    before: State
    after: State
    events: tuple[Event, ...]
    cause: Input | Gesture


def step(state: State, input: Input | Gesture, now: float) -> State:
    """The state after an input. Raises a `Refusal` if the input cannot happen, or be saved."""
    if isinstance(input, Gesture):
        new = buttons.handle(state, input, now)
    else:
        new = state.apply(input, now)
    if new.saved is not state.saved and (fault := state.system.faults.get(Component.DISK)):
        raise NotNow(fault)
    return new


def adopt(old: State, new: State, cause: Input | Gesture, now: float) -> Change:
    """Drops what the new state has outdated, finds its events, and starts their animation."""
    if new.saved is not old.saved:
        new = clean_up(old, new, now)
    events = tuple(events_between(old, new))
    if show := shows.show_of(events, now):
        new = new.with_lights(show=show)
    return Change(old, new, events, cause)
