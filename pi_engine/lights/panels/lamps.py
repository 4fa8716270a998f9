"""One panel at rest, as 64 styles."""

from pi_engine.game.players import Colour
from pi_engine.lights import styles
from pi_engine.lights.palette import ON_LEDS
from pi_engine.lights.panels.glyphs import GLYPHS, Symbol, filled
from pi_engine.lights.panels.layout import (
    INVESTIGATOR_LAMPS,
    NEIGHBOUR_LAMP,
    PANEL_PIXELS,
    TILE_LAMPS,
    TURN_LAMP,
    TURN_LEFT_LAMP,
)
from pi_engine.lights.scene import Cue, Indication, Lamps, Place, Sign
from pi_engine.lights.styles import FIRST_BOARD_STYLE, GAMMA, Hue, Palette, Pulse

PALETTE = Palette(
    {
        colour: tuple((channel / 255) ** GAMMA for channel in bytes.fromhex(code[1:]))
        for colour, code in (*ON_LEDS.items(), (None, "#ffffff"))
    }
)
DISC, CUBE, MISS, TURN = (
    {colour: FIRST_BOARD_STYLE + 4 * row + use for row, colour in enumerate(Colour)}
    for use in range(4)
)

SIGNS: dict[Cue, Symbol | str] = {
    Cue.STARTING: Symbol.DOT,
    Cue.READY: Symbol.DOT,
    Cue.SEATED: Symbol.TICK,
    Cue.PRESS_HERE: Symbol.STAR,
    Cue.LAID: Symbol.DOT,
    Cue.SUSPECT_WANTED: Symbol.LEFT,
    Cue.CRIME_WANTED: Symbol.RIGHT,
    Cue.ALL_LAID: Symbol.TICK,
    Cue.READ_YOUR_HANDHELD: "?",
    Cue.PAUSED: Symbol.PAUSE,
    Cue.ANNOUNCED: "!",
    Cue.FAULT: Symbol.FAULT,
    Cue.POWERING_OFF: Symbol.POWER,
}
_BREATHING = {Cue.STARTING, Cue.PRESS_HERE, Cue.ANNOUNCED}


def lamp_styles(level: int, pulse: Pulse) -> list[tuple[Hue, float]]:
    cube = level * (0.52 + 0.32 * pulse.breath) ** GAMMA
    values = level, cube, styles.faint(level), level // 2
    # The choice blinks to a dimmer white, not to black, so a press always shows at once.
    whites = 0, styles.faint(level), level if pulse.blink else level / 4
    return [
        *((None, value) for value in whites),
        *((colour, value) for colour in Colour for value in values),
    ]


def draw_panel(place: Place, turn: Colour | None, show_misses: bool) -> bytes:
    match place:
        case Lamps():
            return _lamps(place, turn, show_misses)
        case Sign(Cue.JOIN_HERE, _, digit):
            return filled(GLYPHS[str(digit)], styles.shade(None))
        case Sign(cue, colour):
            style = styles.BREATHING[colour] if cue in _BREATHING else styles.shade(colour)
            return filled(GLYPHS[SIGNS[cue]], style)


def _lamps(lamps: Lamps, turn: Colour | None, show_misses: bool) -> bytes:
    picture = bytearray(PANEL_PIXELS)
    for kind, colour, indication in lamps.tiles:
        left, right = TILE_LAMPS[kind, colour]
        match indication:
            case Indication.DISC:
                pair = DISC[colour], DISC[colour]
            case Indication.CUBE:
                pair = CUBE[colour], styles.DARK
            case Indication.MISS:
                pair = styles.DARK, MISS[colour] if show_misses else styles.DARK
            case Indication.OFFERED:
                pair = styles.DIM_WHITE, styles.DIM_WHITE
            case Indication.CHOSEN:
                pair = styles.BLINKING_WHITE, styles.BLINKING_WHITE
        picture[left], picture[right] = pair
    for colour, answer in lamps.investigators:
        pixels = INVESTIGATOR_LAMPS[colour]
        if answer is None:
            column = [styles.BLINKING_WHITE] * len(pixels)
        else:
            column = [DISC[colour]] * answer.discs
            column += [MISS[colour] if show_misses else styles.DARK] * (3 - sum(answer))
            column += [CUBE[colour]] * answer.cubes
        for pixel, style in zip(pixels, column, strict=True):
            picture[pixel] = style
    if lamps.next_to_selection:
        picture[NEIGHBOUR_LAMP] = styles.DIM_WHITE
    if turn:
        picture[TURN_LAMP] = TURN[turn]
        picture[TURN_LEFT_LAMP] = TURN[turn] if lamps.counts_a_turn else styles.DARK
    return bytes(picture)
