"""What the LED process shows: the game's frames, or a pattern of its own when none come."""

from pi_engine.hardware.led_link import SILENCE_SECONDS
from pi_engine.lights.power import limited
from pi_engine.lights.render import next_frame, render
from pi_engine.lights.scene import FRAME_BYTES, PANELS, Look, Scene, Sign, Symbol
from pi_engine.lights.wiring import AS_WIRED
from pi_engine.settings.keys import Leds

STARTING_SECONDS = 90.0
"""How long the game service may take over its first frame."""


class Standby:
    def __init__(self, leds: Leds, now: float) -> None:
        self._budget = leds.max_milliamps
        # The patterns may stay for hours, so they are dim.
        self._look = Look(min(leds.brightness, 0.2), leds.calm)
        self._frame: bytes | None = None
        self._silent_at = now + STARTING_SECONDS

    def receive(self, datagram: bytes, now: float) -> None:
        if len(datagram) == FRAME_BYTES:
            self._frame = limited(datagram, self._budget)
            self._silent_at = now + SILENCE_SECONDS

    def picture(self, now: float) -> tuple[bytes, float | None]:
        """The frame to show, and when to ask again if nothing arrives."""
        silent = now >= self._silent_at
        if self._frame and not silent:
            return self._frame, self._silent_at
        # White and symmetric, these look right however the board is wired.
        sign = Sign(Symbol.FAULT) if silent else Sign(Symbol.DOT, breathing=True)
        scene = Scene((sign,) * PANELS, look=self._look)
        again = None if silent else next_frame(scene, now) or self._silent_at
        return render(scene, now, AS_WIRED, self._budget), again
