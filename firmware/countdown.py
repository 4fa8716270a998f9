"""Waiting, on a clock that wraps round."""

from time import ticks_diff, ticks_ms


class Countdown:
    """A timer that is polled."""

    def __init__(self, ms: int = 0) -> None:
        self.start(ms)

    def start(self, ms: int) -> None:
        self._began, self._ms = ticks_ms(), ms

    def over(self) -> bool:
        # After six days the start seems to lie ahead, and after twelve it comes round again.
        if not 0 <= ticks_diff(ticks_ms(), self._began) < self._ms:
            self._ms = 0
        return not self._ms
