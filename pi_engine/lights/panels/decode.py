"""Reads a panel from the wire bytes, as a player would."""

from pi_engine.game.city import Kind
from pi_engine.game.moves import Answer
from pi_engine.game.players import Colour
from pi_engine.lights.panels.glyphs import GLYPHS, Symbol
from pi_engine.lights.panels.lamps import PALETTE
from pi_engine.lights.panels.layout import (
    INVESTIGATOR_LAMPS,
    NEIGHBOUR_LAMP,
    PANEL_PIXELS,
    PIXELS,
    TILE_LAMPS,
    TURN_LAMP,
    TURN_LEFT_LAMP,
)
from pi_engine.lights.reading import NotLamps, Reading
from pi_engine.lights.scene import Indication, Look
from pi_engine.lights.styles import Light, level_of

_BRIGHT = 0.85
_FAINT = 0.18
"""Shares of a disc's level. A cube stays between them."""
_SIGNS = {
    shape: glyph.name.lower() if isinstance(glyph, Symbol) else glyph
    for glyph, shape in GLYPHS.items()
}


def decode(lights: list[Light], location: int, look: Look) -> Reading:
    panels = [lights[first : first + PANEL_PIXELS] for first in range(0, PIXELS, PANEL_PIXELS)]
    panel = panels[location]
    if sign := _SIGNS.get(frozenset(place for place, pixel in enumerate(panel) if any(pixel))):
        return Reading(sign=sign, covered=True)
    try:
        return _lamps(panel, _disc_level(panels) or level_of(look.brightness))
    except NotLamps:
        return Reading(covered=True)


def _disc_level(panels: list[list[Light]]) -> int | None:
    for panel in panels:
        try:
            # Whether these are lamps at all does not depend on the level.
            reading = _lamps(panel, level=255)
        except NotLamps:
            continue
        if reading.turn:
            return 2 * max(panel[TURN_LAMP])
        for (kind, colour), (left, _) in TILE_LAMPS.items():
            if getattr(reading, kind).get(colour) is Indication.DISC:
                return max(panel[left])
    return None


def _lamps(panel: list[Light], level: int) -> Reading:
    unread = {place: pixel for place, pixel in enumerate(panel) if any(pixel)}
    tiles: dict[Kind, dict[Colour, Indication]] = {kind: {} for kind in Kind}
    investigators: dict[Colour, Answer | Indication] = {}
    for (kind, colour), (left, right) in TILE_LAMPS.items():
        if lit := [unread.pop(place) for place in (left, right) if place in unread]:
            if len(lit) == 2 and lit[0] != lit[1]:
                raise NotLamps
            if len(lit) == 2 and PALETTE.hue_of(lit[0]) is None:
                tiles[kind][colour] = (
                    Indication.CHOSEN if max(lit[0]) > _FAINT * level else Indication.OFFERED
                )
            elif PALETTE.hue_of(lit[0]) is not colour:
                raise NotLamps
            elif len(lit) == 2:
                tiles[kind][colour] = Indication.DISC
            else:
                tiles[kind][colour] = Indication.CUBE if any(panel[left]) else Indication.MISS
    for colour, places in INVESTIGATOR_LAMPS.items():
        if lit := [unread.pop(place) for place in places if place in unread]:
            investigators[colour] = _investigator(lit, colour, level)
    neighbour, turn = unread.pop(NEIGHBOUR_LAMP, None), unread.pop(TURN_LAMP, None)
    if unread.get(TURN_LEFT_LAMP) == turn:
        unread.pop(TURN_LEFT_LAMP, None)
    if unread or (neighbour and PALETTE.hue_of(neighbour)):
        raise NotLamps
    return Reading(
        tiles[Kind.SUSPECT],
        tiles[Kind.LOCATION],
        tiles[Kind.CRIME],
        investigators,
        next_to_selection=neighbour is not None,
        turn=PALETTE.hue_of(turn) if turn else None,
    )


def _investigator(lit: list[Light], colour: Colour, level: int) -> Answer | Indication:
    hues = set(map(PALETTE.hue_of, lit))
    if hues == {None} and len(lit) == 3:
        return Indication.CHOSEN
    if hues != {colour}:
        raise NotLamps
    shares = [max(pixel) / level for pixel in lit]
    return Answer(
        discs=sum(share > _BRIGHT for share in shares),
        cubes=sum(_FAINT < share <= _BRIGHT for share in shares),
    )
