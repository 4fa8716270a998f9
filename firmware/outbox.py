"""The choices that are on their way, until the table says that it has judged them."""

from countdown import Countdown

NOTICEABLE_MS = 200
LOST_MS = 5000


class Outbox:
    """Numbers the choices that are sent, and notices those that go unanswered."""

    def __init__(self) -> None:
        self._items: dict[int, int] = {}
        self._seq = 0
        self._noticeable = Countdown()
        self._lost = Countdown()

    def add(self, item: int) -> int:
        """Returns the number to send it under."""
        if not self._items:
            self._noticeable.start(NOTICEABLE_MS)
            self._lost.start(LOST_MS)
        self._seq += 1
        self._items[self._seq] = item
        return self._seq

    def done(self, seq: int) -> None:
        self._items = {later: item for later, item in self._items.items() if later > seq}
        self._lost.start(LOST_MS)

    def turn_page(self) -> list[int]:
        """Returns and forgets what was sent: the new page answers it, and reuses the items' ids."""
        sent = list(self._items.values())
        self._items.clear()
        return sent

    def holds(self, item: int) -> bool:
        return item in self._items.values()

    def slow(self) -> list[int]:
        return sorted(self._items.values()) if self._noticeable.over() else []

    def gives_up(self) -> bool:
        lost = bool(self._items) and self._lost.over()
        if lost:
            self._items.clear()
        return lost
