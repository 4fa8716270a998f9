"""Reads a panel from the wire bytes, as a player would."""

from dataclasses import dataclass, field
from math import dist

from pi_engine.game.city import Kind
from pi_engine.game.moves import Answer
from pi_engine.game.players import Colour
from pi_engine.lights.glyphs import GLYPHS
from pi_engine.lights.inks import HUES, level_of
from pi_engine.lights.layout import INVESTIGATOR_LAMPS, NEIGHBOUR_LAMP, TILE_LAMPS, TURN_LAMP
from pi_engine.lights.scene import PANEL_PIXELS, PANELS, Look, Mark, Symbol
from pi_engine.lights.wiring import Wiring

_Pixel = tuple[int, ...]

_BRIGHT = 0.85
_FAINT = 0.18
"""Shares of a disc's level. A cube stays between them."""
_SIGNS = {
    shape: glyph.name.lower() if isinstance(glyph, Symbol) else glyph
    for glyph, shape in GLYPHS.items()
}


@dataclass(frozen=True)
class Reading:
    """What one panel shows. Dark lamps are left out, and colours and marks equal their names.

    >>> table.lamps("Lakeside").suspect == {"red": "cube", "blue": "offered"}
    """

    suspect: dict[Colour, Mark] = field(default_factory=dict)
    location: dict[Colour, Mark] = field(default_factory=dict)
    crime: dict[Colour, Mark] = field(default_factory=dict)
    investigators: dict[Colour, Answer | Mark] = field(default_factory=dict)
    """`(discs, cubes)`, or "chosen"."""
    next_to_selection: bool = False
    turn: Colour | None = None
    sign: str | None = None
    """A character or a symbol's name, such as "7" or "tick", when that fills the panel."""
    covered: bool = False
    """A sign or a moment hides the lamps."""


class _NotLamps(Exception):
    pass


def decode(frame: bytes, location: int, wiring: Wiring, look: Look | None = None) -> Reading:
    """`look` is only needed when no turn lamp or tile's disc shows how bright a disc is."""
    panel = _panel(frame, location, wiring)
    if sign := _SIGNS.get(frozenset(place for place, pixel in enumerate(panel) if any(pixel))):
        return Reading(sign=sign, covered=True)
    level = _disc_level(frame, wiring) or level_of((look or Look()).brightness)
    try:
        return _lamps(panel, level)
    except _NotLamps:
        return Reading(covered=True)


def _panel(frame: bytes, location: int, wiring: Wiring) -> list[_Pixel]:
    red, green, blue = (frame[wiring.colour_order.index(channel) :: 3] for channel in "RGB")
    chain = wiring.pixels[location * PANEL_PIXELS : (location + 1) * PANEL_PIXELS]
    return [(red[index], green[index], blue[index]) for index in chain]


def _disc_level(frame: bytes, wiring: Wiring) -> int | None:
    for location in range(PANELS):
        panel = _panel(frame, location, wiring)
        try:
            # Whether these are lamps at all does not depend on the level.
            reading = _lamps(panel, level=255)
        except _NotLamps:
            continue
        if reading.turn:
            return 2 * max(panel[TURN_LAMP])
        for (kind, colour), (left, _) in TILE_LAMPS.items():
            if getattr(reading, kind).get(colour) is Mark.DISC:
                return max(panel[left])
    return None


def _lamps(panel: list[_Pixel], level: int) -> Reading:
    unread = {place: pixel for place, pixel in enumerate(panel) if any(pixel)}
    tiles: dict[Kind, dict[Colour, Mark]] = {kind: {} for kind in Kind}
    investigators: dict[Colour, Answer | Mark] = {}
    for (kind, colour), (left, right) in TILE_LAMPS.items():
        if lit := [unread.pop(place) for place in (left, right) if place in unread]:
            if len(lit) == 2 and lit[0] != lit[1]:
                raise _NotLamps
            if len(lit) == 2 and _hue(lit[0]) is None:
                tiles[kind][colour] = Mark.CHOSEN if max(lit[0]) > _FAINT * level else Mark.OFFERED
            elif _hue(lit[0]) is not colour:
                raise _NotLamps
            elif len(lit) == 2:
                tiles[kind][colour] = Mark.DISC
            else:
                tiles[kind][colour] = Mark.CUBE if any(panel[left]) else Mark.MISS
    for colour, places in INVESTIGATOR_LAMPS.items():
        if lit := [unread.pop(place) for place in places if place in unread]:
            investigators[colour] = _investigator(lit, colour, level)
    neighbour, turn = unread.pop(NEIGHBOUR_LAMP, None), unread.pop(TURN_LAMP, None)
    if unread or (neighbour and _hue(neighbour)):
        raise _NotLamps
    return Reading(
        tiles[Kind.SUSPECT],
        tiles[Kind.LOCATION],
        tiles[Kind.CRIME],
        investigators,
        next_to_selection=neighbour is not None,
        turn=_hue(turn) if turn else None,
    )


def _investigator(lit: list[_Pixel], colour: Colour, level: int) -> Answer | Mark:
    hues = set(map(_hue, lit))
    if hues == {None} and len(lit) == 3:
        return Mark.CHOSEN
    if hues != {colour}:
        raise _NotLamps
    shares = [max(pixel) / level for pixel in lit]
    return Answer(
        discs=sum(share > _BRIGHT for share in shares),
        cubes=sum(_FAINT < share <= _BRIGHT for share in shares),
    )


def _hue(pixel: _Pixel) -> Colour | None:
    mix = [channel / max(pixel) for channel in pixel]
    return min((*Colour, None), key=lambda hue: dist(mix, HUES[hue]))
