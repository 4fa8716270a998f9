"""The discs, cubes and misses on the board: as data and as lamps."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from pi_engine.game.city import Card, Kind
from pi_engine.game.moves import CUBE, DISC, MISS, Answer, Asked, Investigate, subject
from pi_engine.game.players import Colour, Player
from pi_engine.game.rules import Mode
from pi_engine.game.view import View
from pi_engine.lights.scene import Indication, InvestigatorLamp, Lamps, Status, TileLamp
from pi_engine.table.views.picture import Clue

INDICATIONS = {DISC: Indication.DISC, CUBE: Indication.CUBE, MISS: Indication.MISS}


@lru_cache(maxsize=2)
def clues(view: View) -> list[Clue]:
    """The answers that lie on the board. A solved case shows as three discs in place of its own."""
    kinds, places, solutions = view.city.kinds, view.layout.indexes, view.solutions
    found = [
        Clue(turn.seat, places[move.location], "investigator", move.location, *turn.answer)
        if isinstance(move := turn.move, Investigate)
        else Clue(turn.seat, places[move.card], kinds[move.card], move.card, *turn.answer)
        for turn in (*view.given, *view.turns)
        if isinstance(turn, Asked) and turn.seat not in solutions
    ]
    solved = {solution.seat: solution.move.case for solution in solutions.values()}
    if view.rules.shares_case and not solved and (given_up := view.revealed[0]):
        found, solved = [], {0: given_up}
    for seat, case in solved.items():
        found += [Clue(seat, places[card], kinds[card], card, *DISC) for card in case]
    return found


def lamps(view: View) -> tuple[Lamps, ...]:
    """The board at rest."""
    tiles: dict[int, list[TileLamp]] = defaultdict(list)
    investigators: dict[int, list[InvestigatorLamp]] = defaultdict(list)
    for clue in clues(view):
        colour, answer = view.players[clue.seat].colour, Answer(clue.discs, clue.cubes)
        if clue.lamp == "investigator":
            investigators[clue.location].append(InvestigatorLamp(colour, answer))
        else:
            tiles[clue.location].append(TileLamp(clue.lamp, colour, INDICATIONS[answer]))
    return tuple(
        Lamps(tuple(tiles[place]), tuple(investigators[place]))
        for place in range(len(view.city.locations))
    )


def broken(view: View) -> tuple[Card, ...]:
    """The card of the puzzle's clue that the latest attempt broke, if it broke one."""
    clue = view.broken_clue(view.turns[-1]) if view.turns else None
    return (subject(clue.move),) if clue else ()


def standing(case: int, players: Sequence[Player], winners: Sequence[int] = ()) -> Status:
    """The board's status while nobody is on turn: the case, the scores and any winners."""
    scores = tuple((player.colour, player.score) for player in players)
    return Status(case, scores, winners=tuple(players[seat].colour for seat in winners))


@lru_cache(maxsize=2)
def status(view: View, winners: tuple[int, ...] = ()) -> Status:
    """What the board's status lamps show of a game. In a puzzle that is nothing.

    For those who play together, the score is the turns that they have left.
    """
    if view.rules.mode is Mode.PUZZLE:
        return Status()
    between_turns = standing(view.minigame, view.players, winners)
    if view.rules.shares_case:
        between_turns = replace(
            between_turns, case=0, scores=(between_turns.scores[view.turn or 0],)
        )
    if view.turn is None:
        return between_turns
    player, points = view.players[view.turn], view.points_on_offer
    return replace(
        between_turns, turn=player.colour, investigators=player.investigators, points=points
    )


def with_tile_lamp(place: Lamps, kind: Kind, colour: Colour, indication: Indication) -> Lamps:
    return replace(place, tiles=(*place.tiles, TileLamp(kind, colour, indication)))


def only(colour: Colour, place: Lamps) -> Lamps:
    return replace(
        place,
        tiles=tuple(lamp for lamp in place.tiles if lamp.colour is colour),
        investigators=tuple(lamp for lamp in place.investigators if lamp.colour is colour),
    )
