"""The test kit's handheld."""

import json
from collections.abc import Callable
from typing import Any

from pi_engine.game.errors import Refusal
from pi_engine.game.names import fold
from pi_engine.handhelds.protocol.link import PROTOCOL
from pi_engine.handhelds.protocol.sheets import MORE
from pi_engine.runtime.core import Connected, Disconnected, Received, Signal

SETTLE_SECONDS = 0.03
"""What a choice takes, so that a run of them is no flood."""


class Handheld:
    """A text-only client of the real protocol, with a unit's limit on its lines."""

    def __init__(
        self,
        feed: Callable[[Signal], None],
        advance: Callable[[float], None],
        token: str,
        device: str = "unit",
    ) -> None:
        """`feed` reaches the table, and `advance` moves its clock."""
        self.screen: dict[str, Any] = {}
        """The last `screen` message."""
        self.refusal: str | None = None
        """The reason of the last refusal, until the next choice."""
        self._feed, self._advance = feed, advance
        self._token, self._device = token, device
        self._link = _Line(self._hear)
        self._dropped = False
        self.reconnect()

    @property
    def title(self) -> str:
        return str(self.screen["title"])

    @property
    def text(self) -> str:
        """All that shows without a key held, apart from the menus."""
        return "\n".join(block["text"] for block in self._blocks("text"))

    @property
    def secret(self) -> str | None:
        """What shows while the key is held."""
        return next((block["text"] for block in self._blocks("secret")), None)

    @property
    def choices(self) -> list[str]:
        return [item["label"] for item in self._items()]

    def choose(self, *labels: str) -> None:
        """Chooses each in turn, by its label or the start of it. Raises the table's `Refusal`."""
        for label in labels:
            self._say(type="choose", item=self._find(label))

    def enter(self, text: str) -> None:
        """Fills in the screen's entry, and sends it."""
        entries = self._blocks("entry")
        if not entries:
            raise LookupError(f"{self.title!r} has no entry.")
        self._say(type="enter", item=entries[0]["id"], text=text)

    def send(self, line: bytes) -> None:
        """Sends any bytes as one line of the protocol. The clock stands still."""
        self._feed(Received(self._link, line))

    def drop(self) -> None:
        """Loses its link, and keeps its last screen."""
        self._dropped = True
        self._feed(Disconnected(self._link))

    def reconnect(self) -> None:
        """Connects again, and says hello with the same token."""
        self.drop()
        self._dropped = False
        self._feed(Connected(self._link))
        hello = {"protocol": PROTOCOL, "token": self._token, "device": self._device}
        self.send(json.dumps({"type": "hello", **hello}).encode())

    def _blocks(self, kind: str) -> list[dict[str, Any]]:
        return [block for block in self.screen["blocks"] if block["type"] == kind]

    def _items(self) -> list[dict[str, Any]]:
        return [item for menu in self._blocks("menu") for item in menu["items"]]

    def _find(self, label: str) -> int:
        sheets_seen = set()
        while self.screen["page"] not in sheets_seen:
            sheets_seen.add(self.screen["page"])
            ids = {fold(item["label"]): int(item["id"]) for item in self._items()}
            if matches := sorted(
                (known for known in ids if known.startswith(fold(label))), key=len
            ):
                return ids[matches[0]]
            if self.choices and self._items()[-1]["id"] == MORE:
                self._say(type="choose", item=self._items()[-1]["id"])
        raise LookupError(f"{self.title!r} offers no {label!r}, only {self.choices}.")

    def _say(self, **message: object) -> None:
        if self._dropped:
            raise ConnectionError("This handheld has dropped. Call reconnect() first.")
        self.refusal = None
        self.send(json.dumps({"revision": self.screen["revision"], **message}).encode())
        self._advance(SETTLE_SECONDS)
        if self.refusal:
            raise Refusal(self.refusal)

    def _hear(self, line: bytes) -> None:
        message = json.loads(line)
        if message["type"] == "screen":
            self.screen = message
        elif message["type"] == "refused":
            self.refusal = message["reason"]


class _Line:
    def __init__(self, hear: Callable[[bytes], None]) -> None:
        self._hear = hear

    def send(self, line: bytes) -> None:
        self._hear(line)

    def close(self) -> None:
        pass
