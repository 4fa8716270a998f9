"""Bitmap fonts, as scripts/unit_fonts.py writes them."""

import os
from array import array

from framebuf import GS8, MONO_VLSB, FrameBuffer

from letters import CODES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

CLEAR = 16  # no ink has this number, and `blit` leaves it out
CLOSING = (":", ";", "?", "!", "%", "»")

_palette = FrameBuffer(bytearray((CLEAR, 0)), 2, 1, GS8)


def split(text: str, separator: str) -> Iterator[str]:
    """Like `str.split`, without holding all the parts at once."""
    if separator not in text:  # which saves three copies of a long text
        yield text
        return
    data, mark, start = text.encode(), separator.encode(), 0
    while (end := data.find(mark, start)) >= 0:
        yield data[start:end].decode()
        start = end + 1
    yield data[start:].decode()


class Font:
    """Measures, wraps and draws text in one font, once `main` has loaded it."""

    def load(self, path: str) -> None:
        self._data = memoryview(bytearray(os.stat(path)[6]))
        with open(path, "rb") as file:
            file.readinto(self._data)
        self.height = self._data[0]
        self._depth = (self.height + 7) // 8
        self._starts = array("H", bytes(512))
        at = 1
        while at < len(self._data):
            self._starts[self._data[at]] = at + 1
            # MicroPython keeps each letter that it meets. Let it make room now, not in mid-game.
            chr(self._data[at])
            at += 2 + self._data[at + 1] * self._depth

    def width(self, text: str) -> int:
        return sum(self._data[self._start(letter)] for letter in text)

    def draw(self, canvas: FrameBuffer, text: str, x: int, y: int, ink: int) -> None:
        _palette.pixel(1, 0, ink)
        for letter in text:
            start = self._start(letter)
            width = self._data[start]
            glyph = FrameBuffer(self._data[start + 1 :], width, self.height, MONO_VLSB)
            canvas.blit(glyph, x, y, CLEAR, _palette)
            x += width

    def wrap(self, text: str, room: int, hang: int = 0) -> Iterator[str]:
        """A paragraph's lines, all but the first `hang` narrower. No letter is ever cut off."""
        line, used, space = "", 0, self.width(" ")
        for word in self._unbroken(text, room - hang):
            if line and used + space + self.width(word) > room:
                yield line
                line, used = "", hang
            for letter in " " + word if line else word:
                width = self._data[self._start(letter)]
                if used + width > room:
                    yield line
                    line, used = "", hang
                line += letter
                used += width
        yield line

    def _unbroken(self, text: str, room: int) -> Iterator[str]:
        """The words. A number stays with the next, and French punctuation with the last."""
        held = ""
        for word in split(text, " "):
            belongs = held.lstrip("-").isdigit() or word in CLOSING
            if held and word and belongs and self.width(held + " " + word) <= room:
                held += " " + word
            elif word:
                yield held
                held = word
        yield held

    def _start(self, letter: str) -> int:
        code = CODES.get(letter) or ord(letter)
        return (code < 256 and self._starts[code]) or self._starts[ord("?")]


PLAIN, BOLD = Font(), Font()


def draw_digit(canvas: FrameBuffer, digit: int, x: int, y: int, ink: int) -> None:
    """Centres a big digit there. It is read from flash, since it is seldom needed."""
    with open("digits.font", "rb") as file:
        height, _, width = file.read(3)
        pixels = bytearray(width * ((height + 7) // 8))
        file.seek(3 + digit * (2 + len(pixels)))  # all ten are of one width
        file.readinto(pixels)
    _palette.pixel(1, 0, ink)
    glyph = FrameBuffer(pixels, width, height, MONO_VLSB)
    canvas.blit(glyph, x - width // 2, y - height // 2, CLEAR, _palette)
