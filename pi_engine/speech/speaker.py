"""Speaks through the USB speaker. It is looked for at each line, so it can come and go."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from pathlib import Path

from pi_engine.game.players import Colour
from pi_engine.hardware.speaker import find_speaker
from pi_engine.speech.backlog import Line
from pi_engine.speech.names import pronounceable
from pi_engine.speech.sound import RATE, Sound, silence, tune
from pi_engine.speech.voices import Espeak, SpeechError, run
from pi_engine.text.messages import in_words

PAUSE_SECONDS = 0.2

log = logging.getLogger(__name__)


async def sound_of(line: Line, voice: Espeak, volume: float, seats: Mapping[str, Colour]) -> Sound:
    """A line's tune, its words and a pause. `seats` has each player's colour by name."""
    text = pronounceable(in_words(line.words, voice.language), seats, voice.language)
    words = await voice.sound(text, volume) if text else Sound(RATE, b"")
    rate = words.rate
    cue = await asyncio.to_thread(tune, line.cue, rate, volume) if line.cue else b""
    return Sound(rate, cue + words.samples + silence(PAUSE_SECONDS, rate))


class Speaker:
    def __init__(
        self,
        root: Path,
        wanted: str | None,
        voice: Espeak,
        volume: Callable[[], float],
        seats: Callable[[], Mapping[str, Colour]] = dict,
    ) -> None:
        self._root, self._wanted, self._voice, self._volume = root, wanted, voice, volume
        self._seats = seats
        self._complaint: str | None = None

    async def speak(self, line: Line) -> None:
        """Plays a line, if there is a speaker. A fault is logged once, and costs only the line."""
        card = find_speaker(self._root, self._wanted)
        if card is None:
            return
        try:
            sound = await sound_of(line, self._voice, self._volume(), self._seats())
            await run("aplay", "--quiet", f"--device=plughw:CARD={card.id}", given=sound.as_wav())
            self._complaint = None
        except SpeechError as fault:
            if str(fault) != self._complaint:
                log.warning("The table cannot speak. %s", fault)
            self._complaint = str(fault)
