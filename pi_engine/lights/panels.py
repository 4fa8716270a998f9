"""One panel at rest, as 64 inks."""

from functools import lru_cache

from pi_engine.lights import inks
from pi_engine.lights.glyphs import GLYPHS, Shape
from pi_engine.lights.layout import INVESTIGATOR_LAMPS, NEIGHBOUR_LAMP, TILE_LAMPS, TURN_LAMP
from pi_engine.lights.scene import PANEL_PIXELS, Lamps, Mark, Panel, Patch, Sign


@lru_cache(maxsize=512)
def draw_panel(panel: Panel, show_misses: bool) -> bytes:
    match panel:
        case Lamps():
            return _lamps(panel, show_misses)
        case Sign(glyph, colour, breathing):
            return _filled(
                GLYPHS[glyph], inks.BREATHING[colour] if breathing else inks.shade(colour)
            )
        case Patch(pixels, channel):
            return _filled(pixels, inks.shade(channel))


def _filled(shape: Shape, ink: int) -> bytes:
    return bytes(ink if pixel in shape else inks.DARK for pixel in range(PANEL_PIXELS))


def _lamps(lamps: Lamps, show_misses: bool) -> bytes:
    picture = bytearray(PANEL_PIXELS)
    for kind, colour, mark in lamps.tiles:
        left, right = TILE_LAMPS[kind, colour]
        match mark:
            case Mark.DISC:
                pair = inks.DISC[colour], inks.DISC[colour]
            case Mark.CUBE:
                pair = inks.CUBE[colour], inks.DARK
            case Mark.MISS:
                pair = inks.DARK, inks.MISS[colour] if show_misses else inks.DARK
            case Mark.OFFERED:
                pair = inks.DIM_WHITE, inks.DIM_WHITE
            case Mark.CHOSEN:
                pair = inks.BLINKING_WHITE, inks.BLINKING_WHITE
        picture[left], picture[right] = pair
    for colour, answer in lamps.investigators:
        pixels = INVESTIGATOR_LAMPS[colour]
        if answer is None:
            column = [inks.BLINKING_WHITE] * len(pixels)
        else:
            column = [inks.DISC[colour]] * answer.discs
            column += [inks.MISS[colour] if show_misses else inks.DARK] * (3 - sum(answer))
            column += [inks.CUBE[colour]] * answer.cubes
        for pixel, ink in zip(pixels, column, strict=True):
            picture[pixel] = ink
    if lamps.next_to_selection:
        picture[NEIGHBOUR_LAMP] = inks.DIM_WHITE
    if lamps.turn:
        picture[TURN_LAMP] = inks.TURN[lamps.turn]
    return bytes(picture)
