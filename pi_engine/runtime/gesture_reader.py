"""Turns the pins' raw edges and readings into gestures."""

from collections.abc import Iterable, Mapping

from pi_engine.hardware.buttons.debounce import PRESS_SECONDS, Debouncer, Edge
from pi_engine.runtime.gestures import Gestures
from pi_engine.table.model.gestures import Gesture
from pi_engine.table.timers import earliest

CATCH_UP_SECONDS = 0.05
"""After the process has stalled, the driver needs a moment to deliver the edges from meanwhile."""


class GestureReader:
    """The debouncer and the gesture timers, kept right when edges are lost or come late."""

    def __init__(
        self, pins: Iterable[int], levels: Mapping[int, bool], hold_seconds: float, now: float
    ) -> None:
        """`pins` are in city order."""
        self.pins = tuple(pins)
        self._gestures = Gestures(hold_seconds)
        self._places = {pin: place for place, pin in enumerate(self.pins)}
        self._debouncer = Debouncer(levels)
        self._stuck = self._at(self._debouncer.stuck)
        self._listening_until: float | None = None
        self._awaited: list[int] = []
        self._due: tuple[float | None, float | None] | None = None
        """What `_deadlines` gave, until anything changes. Each press asks for it three times."""
        for place in self._stuck:
            self._gestures.found_down(place, now)

    def hold_for(self, seconds: float) -> None:
        self._gestures.hold_seconds, self._due = seconds, None

    def edge(self, pin: int, closed: bool, at: float) -> list[Gesture]:
        """The gestures that an edge from the driver completes."""
        self._listening_until, self._awaited = None, []
        # Anything that was due before this edge comes first, even if the loop is late.
        return self._through(self._debouncer.settle(at), at) + self._through(
            self._debouncer.feed(pin, closed, at), at
        )

    def read(self, levels: Mapping[int, bool], now: float) -> list[Gesture]:
        """The gestures that are due, given a reading of all pins, which also mends lost edges."""
        # An edge gets its whole moment, even if it falls due while the table is listening already.
        contradicted = self._debouncer.contradicted_by(levels)
        unheard = [pin for pin in contradicted if pin not in self._awaited]
        if unheard or (self._listening_until is None and self._is_late(levels, now)):
            self._listening_until, self._awaited = now + CATCH_UP_SECONDS, self._awaited + unheard
        if self._listening_until is not None and now < self._listening_until:
            return []
        self._listening_until, self._awaited = None, []
        return self._through(self._debouncer.repair(levels, now), now)

    def next_deadline(self) -> float | None:
        """When `read` should next be called."""
        if self._listening_until is None:
            return earliest(self._deadlines())
        return self._listening_until

    def _deadlines(self) -> tuple[float | None, float | None]:
        """When the next edge settles, and when the next hold or long chord fires."""
        if self._due is None:
            opening = self._at(self._debouncer.opening)
            self._due = self._debouncer.next_deadline(), self._gestures.next_deadline(opening)
        return self._due

    def _is_late(self, levels: Mapping[int, bool], now: float) -> bool:
        edge, hold = self._deadlines()
        # A finger that is down now may have been up in between, and two taps are no hold.
        is_late = (hold is not None and now - hold > PRESS_SECONDS) or (
            edge is not None and now - edge > CATCH_UP_SECONDS
        )
        return is_late and any(levels.values())

    def _through(self, edges: list[Edge], now: float) -> list[Gesture]:
        found: list[Gesture] = []
        self._due = None
        for edge in edges:
            if (place := self._places.get(edge.pin)) is not None:
                report = self._gestures.closed if edge.closed else self._gestures.opened
                found += report(place, edge.at)
        if self._stuck:
            # The debouncer gives no edge when a button that was down at start-up opens.
            before, self._stuck = self._stuck, self._at(self._debouncer.stuck)
            for place in before - self._stuck:
                found += self._gestures.opened(place, now)
        return found + self._gestures.tick(now, self._at(self._debouncer.opening))

    def _at(self, pins: Iterable[int]) -> set[int]:
        return {self._places[pin] for pin in pins if pin in self._places}
