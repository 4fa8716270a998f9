"""What a handheld can say. docs/reference/protocol.md is the specification."""

import datetime
import re
from hashlib import sha256
from itertools import accumulate
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from pi_engine.game.errors import Refusal
from pi_engine.handhelds.protocol.link import LONGEST_LINE, PROTOCOL
from pi_engine.table.model.marks import Mark
from pi_engine.text.messages import Words, say

DEEPEST = 16
SHORTEST_TOKEN = 16
LONGEST_TOKEN = 128

RefusalCode: TypeAlias = Literal[
    "stale", "illegal", "malformed", "no-hello", "too-old", "too-new", "busy"
]
Seq: TypeAlias = Annotated[int, Meta(ge=0, lt=2**53)]


class Refused(Refusal):
    """A refusal with the code that the protocol gives it."""

    def __init__(self, code: RefusalCode, reason: Words) -> None:
        super().__init__(reason)
        self.code = code


class Hello(Struct, tag="hello"):
    """Says who is connected, and how it takes its text."""

    protocol: int
    token: Annotated[str, Meta(min_length=SHORTEST_TOKEN, max_length=LONGEST_TOKEN)]
    device: Literal["phone", "unit"] = "unit"
    language: str | None = None
    letters: str = ""
    date: datetime.date | None = None
    invitation: str = ""


class Choose(Struct, tag="choose"):
    """Picks a menu item."""

    revision: int
    item: int
    seq: Seq | None = None


class Enter(Struct, tag="enter"):
    """Fills in an entry."""

    revision: int
    item: int
    text: str
    seq: Seq | None = None


class Ping(Struct, tag="ping"):
    """Asks for a pong."""


class FromNotebook(Struct, kw_only=True):
    """Sent by the table's own phone page, and no part of the documented protocol."""

    key: str
    """That of the `NotebookView` on which the player has tapped."""
    seq: Seq


class ConfirmMove(FromNotebook, tag="move"):
    """A move that the player has confirmed."""

    after: int
    """How many moves the game had."""
    kind: Literal["card", "investigator", "attempt"]
    cards: tuple[str, ...]


class MarkCards(FromNotebook, tag="mark"):
    """New pencil marks, for some cards."""

    marks: tuple[tuple[str, Mark], ...]


PlayerMessage: TypeAlias = Choose | Enter | ConfirmMove | MarkCards
"""Whatever asks the table to do something."""
HandheldMessage: TypeAlias = Hello | Ping | PlayerMessage
_decoder = msgspec.json.Decoder(HandheldMessage)
_STRING = re.compile(rb'"(?:[^"\\]|\\.)*"?', re.DOTALL)


def parse(line: bytes) -> HandheldMessage:
    if len(line) > LONGEST_LINE:
        raise Refused("malformed", say("A message has at most {most} bytes.", most=LONGEST_LINE))
    if _depth(line) > DEEPEST:
        raise Refused("malformed", say("A message nests at most {most} deep.", most=DEEPEST))
    try:
        message: HandheldMessage = _decoder.decode(line)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refused(
            "malformed", say("That is not a message: {cause}", cause=str(error)[:120])
        ) from None
    if isinstance(message, Hello) and message.protocol < PROTOCOL:
        raise Refused("too-old", say("This handheld's firmware is too old. Flash it again."))
    if isinstance(message, Hello) and message.protocol > PROTOCOL:
        raise Refused("too-new", say("This handheld is newer than the table. Upgrade the table."))
    return message


def _depth(line: bytes) -> int:
    brackets = re.findall(rb"[][{}]", _STRING.sub(b"", line))
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)


def device_of(token: str) -> str:
    """The name under which the table knows a device. The token itself is never kept."""
    return sha256(token.encode()).hexdigest()
