"""Turns the chatter of switch contacts into presses and releases. It knows no clock or thread."""

from collections.abc import Mapping
from math import inf

from msgspec import Struct

PRESS_SECONDS = 0.002
RELEASE_SECONDS = 0.02
WORN_SECONDS = 0.06
"""A worn switch makes a contact shorter than `RELEASE_SECONDS` this near to the real one."""
REPAIR_SECONDS = 0.1
"""How often to read all levels, in case an edge was lost."""


class Edge(Struct, frozen=True):
    pin: int
    closed: bool
    at: float


class Debouncer:
    """Reports an edge once its contact has been steady for a while, dated from when that began."""

    def __init__(self, levels: Mapping[int, bool] | None = None) -> None:
        """`levels` says which contacts are closed at start-up."""
        self._down = {pin for pin, closed in (levels or {}).items() if closed}
        self._stuck = set(self._down)
        self._unsettled: dict[int, Edge] = {}
        self._overruled: dict[int, Edge | None] = {}
        """What the last reading that contradicted a pin took for a spike."""
        self._latest: dict[int, float] = {}
        self._changed: dict[int, float] = {}

    @property
    def stuck(self) -> frozenset[int]:
        """Pins that have been down since start-up. They give no edge until pressed afresh."""
        return frozenset(self._stuck)

    @property
    def opening(self) -> frozenset[int]:
        """Pins that count as down, though the finger may have left: a hold must wait for these."""
        return frozenset(pin for pin, edge in self._unsettled.items() if not edge.closed)

    def next_deadline(self) -> float | None:
        return min(map(self._deadline, self._unsettled.values()), default=None)

    def feed(self, pin: int, closed: bool, at: float) -> list[Edge]:
        """Takes a raw edge, and returns whatever had settled by then."""
        if (overruled := self._overruled.pop(pin, None)) and at <= self._latest[pin]:
            # The reading only overtook this edge, whose date tells whether that was a spike.
            self._unsettled[pin], self._latest[pin] = overruled, overruled.at
        settled = self.settle(at)
        self._note(pin, closed, at)
        return settled

    def repair(self, levels: Mapping[int, bool], now: float) -> list[Edge]:
        """Takes fresh levels. A change that they contradict was a spike whose end went missing."""
        for pin in self.contradicted_by(levels):
            self._overruled[pin] = self._unsettled.get(pin)
            self._note(pin, levels[pin], now)
        return self.settle(now)

    def contradicted_by(self, levels: Mapping[int, bool]) -> list[int]:
        """The pins with an edge that is lost, or still on its way."""
        heard = self._down ^ self._unsettled.keys()
        return [pin for pin, closed in levels.items() if closed != (pin in heard)]

    def settle(self, now: float) -> list[Edge]:
        """Returns the edges that have been steady for long enough by now."""
        due = [edge for edge in self._unsettled.values() if self._deadline(edge) <= now]
        settled = []
        for edge in sorted(due, key=self._deadline):
            del self._unsettled[edge.pin]
            self._down ^= {edge.pin}
            self._changed[edge.pin] = edge.at
            if edge.pin in self._stuck:
                self._stuck.remove(edge.pin)
            else:
                settled.append(edge)
        return settled

    def _note(self, pin: int, closed: bool, at: float) -> None:
        # An edge from the driver's thread can arrive after a later reading of the level.
        since = self._latest[pin] = max(at, self._latest.get(pin, at))
        if closed == (pin in self._down):
            undone = self._unsettled.pop(pin, None)
            if closed and undone and self._lasted(undone) < RELEASE_SECONDS:
                self._changed[pin] = since  # The real contact is yet to come.
        elif pin not in self._unsettled:
            self._unsettled[pin] = Edge(pin, closed, since)

    def _lasted(self, edge: Edge) -> float:
        return edge.at - self._changed.get(edge.pin, -inf)

    def _deadline(self, edge: Edge) -> float:
        """No finger is as quick as a worn switch, whose stray contact is part of the same press."""
        lasted = self._lasted(edge)
        if edge.closed:
            return edge.at + (RELEASE_SECONDS if lasted < WORN_SECONDS else PRESS_SECONDS)
        return edge.at + release_seconds(lasted)


def release_seconds(pressed_for: float) -> float:
    """How long a contact must then stay open to count as released."""
    return WORN_SECONDS if pressed_for < RELEASE_SECONDS else RELEASE_SECONDS
