"""The token board's signs. None of them can be taken for clues."""

from collections.abc import Mapping

from msgspec import Struct, field

from pi_engine.lights.scene import Cue, Sign
from pi_engine.lights.styles import BLINKING, BREATHING, DARK, HUES, Hue, shade
from pi_engine.lights.tokens.layout import WIDTH

STEADY = {hue: shade(hue) for hue in HUES}


class Pattern(Struct, frozen=True):
    name: str
    """What the test kit calls it: the name of the panel board's sign for the same thing."""
    cards: str
    investigators: str
    styles: Mapping[Hue, int] = field(default_factory=lambda: STEADY)


# The LED process shows the first two without knowing the wiring, so they are symmetric.
PATTERNS = {
    Cue.STARTING: Pattern("dot", "....#....", "....#....", BREATHING),
    Cue.FAULT: Pattern("fault", "#.#.#.#.#", "#.#.#.#.#"),
    Cue.READY: Pattern("dot", "...###...", "........."),
    Cue.SEATED: Pattern("tick", "#########", "........."),
    Cue.PRESS_HERE: Pattern("star", "###...###", "###...###", BLINKING),
    Cue.LAID: Pattern("dot", "...###...", "........."),
    Cue.SUSPECT_WANTED: Pattern("left", "###......", "........."),
    Cue.CRIME_WANTED: Pattern("right", "......###", "........."),
    Cue.ALL_LAID: Pattern("tick", "###...###", "........."),
    Cue.READ_YOUR_HANDHELD: Pattern("?", "##.##.##.", ".........", BREATHING),
    Cue.PAUSED: Pattern("pause", "...#.#...", "...#.#..."),
    Cue.ANNOUNCED: Pattern("!", ".........", "#########", BLINKING),
    Cue.POWERING_OFF: Pattern("power", "#.......#", "#.......#"),
}


def joining(digit: int) -> Pattern:
    """The lower run counts the digit, for when two places blink in one colour."""
    return Pattern(str(digit), "#" * WIDTH, ("#" * digit).ljust(WIDTH, "."), BLINKING)


def draw_sign(sign: Sign) -> bytes:
    pattern = joining(sign.digit) if sign.cue is Cue.JOIN_HERE else PATTERNS[sign.cue]
    style = pattern.styles[sign.colour]
    return bytes(style if lit == "#" else DARK for lit in pattern.cards + pattern.investigators)
