"""The interfaces between a handheld's connection and the table."""

from typing import Protocol

PROTOCOL = 1
TCP_PORT = 7410
DISCOVERY_PORT = 7411
LONGEST_LINE = 2048
"""In bytes with the line end: any line from a handheld, and any line to a unit."""


class Link(Protocol):
    """One connection to one handheld. Neither method blocks, raises or calls back at once."""

    def send(self, line: bytes) -> None:
        """Sends one message, given without a line end. Drops a peer that has stopped reading."""

    def close(self) -> None:
        """Ends the connection after what was sent. The transport then reports `disconnected`."""


class LinkListener(Protocol):
    """The table's end. It parses, refuses, keeps the limits, and hangs up on silence."""

    def connected(self, link: Link) -> None: ...

    def received(self, link: Link, line: bytes) -> None:
        """Takes one line. For an overlong one, its first `LONGEST_LINE + 1` bytes will do."""

    def disconnected(self, link: Link) -> None: ...
