"""Plays cases on a simulated table, to find how far the current limit dims the lamps."""

from collections.abc import Iterator

from pi_engine.lights.tokens.layout import LAMPS, StatusField
from pi_engine.testing import SimulatedTable

_CASE_LAMPS = [lamp.led for lamp in LAMPS if lamp.field is StatusField.CASE]


def frames_before_moves(seed: int) -> Iterator[bytes]:
    """The board just before each move of a case. Five easy bots leave the most clues on it."""
    with SimulatedTable.new([], seed, bots=["easy"] * 5) as table:
        while (before := table.public_view())["activity"] == "playing":
            frame = table.frame()
            table.advance(0.25)
            if table.public_view()["moves"] > before["moves"]:
                yield frame


def level_in(frame: bytes) -> int:
    """The level of the lamps, which is the strongest byte of the white lamp for the case."""
    return max(max(frame[3 * led : 3 * led + 3]) for led in _CASE_LAMPS)
