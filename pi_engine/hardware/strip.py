"""The chain of 896 pixels."""

from typing import Any, Protocol

from pi_engine.lights.scene import FRAME_BYTES, PIXELS, SIDE

DARK_FRAME = bytes(FRAME_BYTES)
_ROW_BYTES = 3 * SIDE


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

    def show(self, frame: bytes) -> None:
        if frame == self._shown:
            return
        # The library takes about 3 µs to set a pixel, far longer than it takes to compare a row.
        pixels, before = self._pixels, self._shown or DARK_FRAME
        for row in range(0, FRAME_BYTES, _ROW_BYTES):
            if frame[row : row + _ROW_BYTES] != before[row : row + _ROW_BYTES]:
                for at in range(row, row + _ROW_BYTES, 3):
                    if (pixel := frame[at : at + 3]) != before[at : at + 3]:
                        pixels[at // 3] = pixel
        self._shown = frame
        pixels.show()
