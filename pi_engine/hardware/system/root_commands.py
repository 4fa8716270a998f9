"""All that the game can ask of its root helper: one command as a line of JSON, and one answer."""

import errno
import re
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from pi_engine.game.errors import Refusal
from pi_engine.installer import hotspot
from pi_engine.text.messages import Words, say, sentences

LONGEST_LINE = 2**19

Translations: TypeAlias = dict[str, str]
"""A message in every language, since the helper does not know who will read it."""


class Wifi(Struct, frozen=True):
    name: str
    signal: int | None
    """From 0 to 100, or None if it is out of range."""
    secured: bool = True
    known: bool = False
    joined: bool = False


class Diagnosis(Struct, frozen=True):
    """One of the doctor's findings."""

    topic: Translations
    severity: str
    text: Translations


class _Command(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


class ScanWifi(_Command, frozen=True):
    earlier: list[Wifi]
    """The networks in range before the hotspot started, since a hotspot may find none."""


class JoinWifi(_Command, frozen=True):
    name: str
    password: str


class ForgetWifi(_Command, frozen=True):
    name: str


class SetHotspot(_Command, frozen=True):
    name: str
    password: str


class SaveSettings(_Command, frozen=True):
    text: str


class RunDoctor(_Command, frozen=True):
    pass


class Restart(_Command, frozen=True):
    pass


RootCommand: TypeAlias = (
    ScanWifi | JoinWifi | ForgetWifi | SetHotspot | SaveSettings | RunDoctor | Restart
)


class WifiError(Struct, frozen=True):
    """Why joining or forgetting a network failed."""

    cause: Literal["password", "absent", "unknown", "other"]
    name: str
    details: str = ""


class WifiRefused(Refusal):
    def __init__(self, error: WifiError) -> None:
        name = error.name
        failed = say("The table could not join {name}.", name=name)
        words = {
            "password": (failed, say("The password seems to be wrong.")),
            "absent": (failed, say("It is out of range, is spelt otherwise, or needs a password.")),
            "unknown": (say("The table knows no Wi-Fi called {name}.", name=name),),
            "other": (failed,),
        }
        super().__init__(sentences(*words[error.cause], error.details))


class RootReply(Struct):
    result: Any = None
    refusal: Translations | None = None


def cannot_write(error: OSError) -> Words:
    """Says that the set-up page's work failed for want of a disk that can be written."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return say(
            "That did not work, because the table's disk is full. Free some space and try again."
        )
    return say(
        "That did not work ({cause}). Choose “Look for faults”.", cause=error.strerror or str(error)
    )


def check_wifi(name: str, password: str) -> None:
    # Phones name their own hotspots with no-break spaces and joined emoji, so only these are out.
    unusable = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")
    if unusable.search(name) or not 1 <= len(name.encode()) <= 32:
        raise Refusal(say("A Wi-Fi's name has 1 to 32 characters, and fewer with accents."))
    is_key = re.fullmatch(r"[0-9a-fA-F]{64}", password)
    if unusable.search(password) or not (is_key or len(password.encode()) in (0, *range(8, 64))):
        raise Refusal(say("A Wi-Fi's password has 8 to 63 characters."))


def check_hotspot(name: str, password: str) -> None:
    if not hotspot.NAME.fullmatch(name):
        raise Refusal(
            say(
                "The hotspot's name needs 1 to 32 characters, with no accent, no \\ or ; "
                "and no space at either end."
            )
        )
    if not hotspot.PASSWORD.fullmatch(password):
        raise Refusal(
            say(
                "The hotspot's password needs 8 to 63 characters, with no accent, no \\ or ; "
                "and no space at either end."
            )
        )
