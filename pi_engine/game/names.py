"""Names as people type them."""

import unicodedata

from pi_engine.game.errors import BadName

LONGEST_PLAYER_NAME = 12
LONGEST_CARD_NAME = 18

_JOINERS = dict.fromkeys([0x200C, 0x200D])
"""Invisible, but part of how Persian names and some emoji are spelt."""


def fold(name: str) -> str:
    """The letters and digits of a name, without case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, letters)) or letters.strip()


def tidy(name: str, longest: int) -> str:
    """A name fit to show on any screen, with its spacing and accents in one form."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not name:
        raise BadName("A name cannot be empty.")
    if len(name) > longest:
        raise BadName(f"{quoted(name)} is too long: a name has at most {longest} characters.")
    if not name.translate(_JOINERS).isprintable() or not name.translate(_JOINERS):
        raise BadName(f"{quoted(name)} has a character that cannot be shown.")
    return name


def quoted(text: str) -> str:
    """Someone else's text, short and safe enough for a one-line message."""
    return repr(text if len(text) <= 40 else text[:40] + "...")
