"""The panel board, as the table sees it."""

from collections.abc import Sequence

from pi_engine.lights.board import Board, Overlay
from pi_engine.lights.panels import animations, lamps, selftest
from pi_engine.lights.panels.decode import decode
from pi_engine.lights.panels.layout import PIXELS
from pi_engine.lights.panels.phrases import PanelPhrases
from pi_engine.lights.panels.wiring import PanelWiring
from pi_engine.lights.questions import Asking, Findings
from pi_engine.lights.reading import Reading
from pi_engine.lights.scene import Look, Place, Status
from pi_engine.lights.show import Animation
from pi_engine.lights.wiring import Wiring


class PanelBoard(Board):
    leds = PIXELS
    recommended = PanelWiring()
    phrases = PanelPhrases()
    palette = lamps.PALETTE
    breathing_styles = frozenset(lamps.CUBE.values())

    lamp_styles = staticmethod(lamps.lamp_styles)
    seconds = staticmethod(animations.seconds)

    def draw_place(self, place: Place, status: Status, look: Look) -> Sequence[bytes]:
        return (lamps.draw_panel(place, status.turn, look.show_misses),)

    def draw_status(self, status: Status, look: Look) -> Sequence[bytes]:
        return (b"",)

    def overlay(self, animation: Animation, age: float) -> Overlay:
        return Overlay(animations.draw(animation, age))

    def read(self, frame: bytes, location: int, wiring: Wiring, look: Look) -> Reading:
        return decode(wiring.seen(frame), location, look)

    def examine(self, believed: Wiring) -> Asking[Findings]:
        assert isinstance(believed, PanelWiring)
        return selftest.examine(believed)
