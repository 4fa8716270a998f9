"""The token board, as the table sees it."""

from collections.abc import Sequence

from pi_engine.lights.board import Board
from pi_engine.lights.questions import Asking, Findings
from pi_engine.lights.reading import Reading
from pi_engine.lights.scene import Lamps, Look, Place, Status
from pi_engine.lights.tokens import animations, lamps, selftest
from pi_engine.lights.tokens.decode import decode
from pi_engine.lights.tokens.layout import LEDS
from pi_engine.lights.tokens.phrases import TokenPhrases
from pi_engine.lights.tokens.signs import draw_sign
from pi_engine.lights.tokens.wiring import TokenWiring
from pi_engine.lights.wiring import Wiring


class TokenBoard(Board):
    leds = LEDS
    recommended = TokenWiring()
    phrases = TokenPhrases()
    palette = lamps.PALETTE
    breathing_styles = frozenset(lamps.BREATHING.values())

    lamp_styles = staticmethod(lamps.lamp_styles)
    seconds = staticmethod(animations.seconds)
    overlay = staticmethod(animations.overlay)

    def draw_place(self, place: Place, status: Status, look: Look) -> Sequence[bytes]:
        if isinstance(place, Lamps):
            return lamps.draw_clues(place, None if look.calm else status.turn, look.show_misses)
        return (draw_sign(place),)

    def draw_status(self, status: Status, look: Look) -> Sequence[bytes]:
        return lamps.draw_status(status, look.calm)

    def read(self, frame: bytes, location: int, wiring: Wiring, look: Look) -> Reading:
        return decode(wiring.seen(frame), location, look)

    def examine(self, believed: Wiring) -> Asking[Findings]:
        assert isinstance(believed, TokenWiring)
        return selftest.examine(believed)
