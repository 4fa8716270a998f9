"""The chain of 896 pixels."""

import struct
from itertools import compress
from operator import ne
from typing import Any, Protocol

from pi_engine.lights.scene import FRAME_BYTES, PIXELS

DARK_FRAME = bytes(FRAME_BYTES)


class Strip(Protocol):
    def show(self, frame: bytes) -> None:
        """Takes the bytes for the wire, three a pixel."""


class NeoPixelStrip:
    def __init__(self, neopixel_class: Any, pin: object) -> None:
        # Frames come dimmed and in the strip's own colour order, and "RGB" leaves them so.
        self._pixels = neopixel_class(
            pin, PIXELS, brightness=1.0, auto_write=False, pixel_order="RGB"
        )
        self._shown: bytes | None = None
        self._colours = _colours(DARK_FRAME)

    def show(self, frame: bytes) -> None:
        if frame == self._shown:
            return
        # Setting a pixel is the library's slow part, so the changed ones are picked out in C.
        pixels, colours = self._pixels, _colours(frame)
        for index in compress(range(PIXELS), map(ne, colours, self._colours)):
            pixels[index] = colours[index]
        self._shown, self._colours = frame, colours
        pixels.show()


def _colours(frame: bytes) -> tuple[int, ...]:
    """Each pixel as one number, 0xRRGGBB."""
    padded = bytearray(4 * PIXELS)
    for channel in range(3):
        padded[channel + 1 :: 4] = frame[channel::3]
    return struct.unpack(f">{PIXELS}I", padded)
