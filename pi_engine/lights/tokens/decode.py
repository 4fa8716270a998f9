"""Reads a location of the token board from the wire bytes, as a player would."""

from collections.abc import Sequence
from itertools import groupby

from pi_engine.game.city import Kind
from pi_engine.game.moves import MISS, Answer
from pi_engine.game.players import Colour
from pi_engine.lights.reading import NotLamps, Reading
from pi_engine.lights.scene import Indication, Look
from pi_engine.lights.styles import Light, level_of
from pi_engine.lights.tokens.lamps import PALETTE
from pi_engine.lights.tokens.layout import WIDTH, StatusField
from pi_engine.lights.tokens.picture import (
    BAR,
    CARDS,
    CITY,
    CUBES,
    DISCS,
    INVESTIGATORS,
    PART,
    STATUS,
)
from pi_engine.lights.tokens.signs import PATTERNS, joining

_FAINT = 0.16
_OFFERED = 0.9
"""Shares of the level. The choice blinks between two whites that lie between these."""
_SIGNS = {
    pattern.cards + pattern.investigators: pattern.name
    for pattern in (*PATTERNS.values(), *map(joining, range(1, WIDTH + 1)))
}


def decode(lights: list[Light], location: int, look: Look) -> Reading:
    part, status = lights[location * PART : (location + 1) * PART], lights[CITY:]
    arrow = status[STATUS[StatusField.TURN, None]]
    turn = PALETTE.hue_of(arrow) if any(arrow) else None
    case = max(
        max(status[spot]) for (field, _), spot in STATUS.items() if field is StatusField.CASE
    )
    try:
        return _clues(part, turn, case or level_of(look.brightness))
    except NotLamps:
        return Reading(sign=_sign(part), covered=True)


def _sign(part: list[Light]) -> str | None:
    if len({light for light in part if any(light)}) > 1:
        return None
    return _SIGNS.get("".join("#" if any(light) else "." for light in part))


def _clues(part: list[Light], turn: Colour | None, level: int) -> Reading:
    colours: dict[int, Colour] = {}
    whites: dict[int, float] = {}
    for spot, light in enumerate(part):
        if not any(light):
            continue
        if hue := PALETTE.hue_of(light):
            if max(light) < _FAINT * level * max(PALETTE.mixes[hue]):
                raise NotLamps
            colours[spot] = hue
        else:
            whites[spot] = max(light) / level
    # White is always about the player on turn.
    if whites and not turn:
        raise NotLamps

    tiles: dict[Kind, dict[Colour, Indication]] = {}
    for kind, spots in CARDS.items():
        indications = zip(spots, (Indication.DISC, Indication.CUBE, Indication.MISS), strict=True)
        tiles[kind] = {
            colours[spot]: indication for spot, indication in indications if spot in colours
        }
        if len(tiles[kind]) < len(colours.keys() & spots):
            raise NotLamps
        if turn and whites.get(spots[-1], 0) > _OFFERED:
            tiles[kind][turn] = Indication.OFFERED
        elif turn and any(whites.get(spot, 0) > _FAINT for spot in spots):
            tiles[kind][turn] = Indication.CHOSEN

    investigators = _investigators(colours)
    if turn and any(whites.get(spot, 0) > _FAINT for spot in INVESTIGATORS):
        if all(whites.get(spot, 0) > _FAINT for spot in range(WIDTH)):
            raise NotLamps
        investigators[turn] = Indication.CHOSEN
    return Reading(
        tiles[Kind.SUSPECT],
        tiles[Kind.LOCATION],
        tiles[Kind.CRIME],
        investigators,
        next_to_selection=0 < whites.get(BAR, 0) <= _FAINT,
        turn=turn,
    )


def _investigators(colours: dict[int, Colour]) -> dict[Colour, Answer | Indication]:
    discs, cubes = _tokens(colours, DISCS), _tokens(colours, CUBES)
    found = {colour: Answer(discs.get(colour, 0), cubes.get(colour, 0)) for colour in discs | cubes}
    if colours.get(BAR) in found or any(sum(answer) > len(Kind) for answer in found.values()):
        raise NotLamps
    return {**found, colours[BAR]: MISS} if BAR in colours else {**found}


def _tokens(colours: dict[int, Colour], spots: Sequence[int]) -> dict[Colour, int]:
    """They are filled from the left, and a player's lie side by side."""
    lit = [spot for spot in spots if spot in colours]
    runs = [(colour, len(list(run))) for colour, run in groupby(colours[spot] for spot in lit)]
    if lit != spots[: len(lit)] or len(dict(runs)) < len(runs):
        raise NotLamps
    return dict(runs)
