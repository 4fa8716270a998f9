"""Finds the USB speaker."""

import re
from pathlib import Path

from msgspec import Struct

_USB_CARD = re.compile(r"^ *(\d+) \[(\w+) *\]: USB-Audio - (.*)", re.MULTILINE)


class SoundCard(Struct, frozen=True):
    id: str
    """Unlike its number, this does not depend on what else is plugged in."""
    name: str


def find_speaker(root: Path, wanted: str | None) -> SoundCard | None:
    """The first USB card that can play, and whose name has `wanted` in it."""
    try:
        cards = (root / "proc/asound/cards").read_text("utf-8", "replace")
    except OSError:
        return None
    for number, id, name in _USB_CARD.findall(cards):
        plays = (root / f"dev/snd/pcmC{number}D0p").exists()
        if plays and (wanted or "").casefold() in f"{id} {name}".casefold():
            return SoundCard(id, name)
    return None
