"""What a frame draws from the supply, and the limit on it.

A frame's *load* is the sum of its bytes.
"""

from pi_engine.lights.inks import dimmer
from pi_engine.lights.scene import PIXELS

CHANNEL_MILLIAMPS = 20
DARK_MILLIAMPS = PIXELS
RESERVE_MILLIAMPS = 100
"""Kept from the lamps, so that a moment can be seen however full the board is."""


def milliamps(frame: bytes) -> float:
    return DARK_MILLIAMPS + sum(frame) * CHANNEL_MILLIAMPS / 255


def allowed_load(max_milliamps: int) -> int:
    return max(0, (max_milliamps - DARK_MILLIAMPS) * 255 // CHANNEL_MILLIAMPS)


def limited(frame: bytes, max_milliamps: int) -> bytes:
    """The frame, dimmed evenly if it would draw too much."""
    load, allowed = sum(frame), allowed_load(max_milliamps)
    return frame if load <= allowed else frame.translate(dimmer(255 * allowed // load))
