"""Mono 16-bit sound, and the five short tunes."""

import io
import math
import wave
from array import array
from functools import lru_cache

from msgspec import Struct

from pi_engine.speech.backlog import Cue

RATE = 22050
LOUDEST_NOTE = 9000

TUNES: dict[Cue, list[tuple[int, float, float]]] = {
    "disc": [(3, 0, 0.25), (10, 0.11, 0.6)],
    "cube": [(-2, 0, 0.18), (-2, 0.16, 0.35)],
    "miss": [(-17, 0, 0.3)],
    "wrong": [(-11, 0, 0.3), (-12, 0.24, 0.3), (-18, 0.48, 0.7)],
    "solved": [(-9, 0, 0.9), (-6, 0.1, 0.9), (-2, 0.2, 0.9), (2, 0.3, 0.9), (5, 0.45, 1.1)],
}
"""Each note is semitones from A4, a start and a length in seconds."""


class Sound(Struct, frozen=True):
    rate: int
    samples: bytes

    @classmethod
    def from_wav(cls, data: bytes) -> "Sound":
        with wave.open(io.BytesIO(data)) as file:
            # Written to a pipe, the header promises more frames than there are.
            return cls(file.getframerate(), file.readframes(len(data)))

    def as_wav(self) -> bytes:
        data = io.BytesIO()
        with wave.open(data, "wb") as file:
            file.setparams((1, 2, self.rate, 0, "NONE", ""))
            file.writeframes(self.samples)
        return data.getvalue()

    def at(self, volume: float) -> "Sound":
        scaled = array("h", [int(sample * volume) for sample in array("h", self.samples)])
        return Sound(self.rate, scaled.tobytes())


def silence(seconds: float, rate: int) -> bytes:
    return bytes(2 * int(seconds * rate))


@lru_cache(maxsize=len(TUNES))
def tune(cue: Cue, rate: int, volume: float) -> bytes:
    notes = TUNES[cue]
    mix = [0.0] * (int(max(start + length for _, start, length in notes) * rate) + 1)
    for semitones, start, length in notes:
        step, count = 440 * 2 ** (semitones / 12) / rate, int(length * rate)
        for n in range(count):
            triangle = 4 * abs((n * step + 0.75) % 1 - 0.5) - 1
            mix[int(start * rate) + n] += triangle * math.exp(-5.3 * n / count)
    return array("h", [int(sample * LOUDEST_NOTE * volume) for sample in mix]).tobytes()
