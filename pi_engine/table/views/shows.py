"""The board's animations: for the events of a step, and for a button that is being held."""

from collections.abc import Callable, Iterable, Iterator

from pi_engine.game.moves import Attempted, Investigate, Turn, subject
from pi_engine.game.players import Colour
from pi_engine.game.rules import Mode
from pi_engine.game.view import View
from pi_engine.lights.show import (
    Animation,
    Answered,
    Finale,
    Holding,
    Ignored,
    Judged,
    Show,
    Standings,
    Sweep,
)
from pi_engine.table.model.events import CaseBegan, CaseEnded, Event, GameEnded, Moved, PressRefused
from pi_engine.table.model.public import PublicState

BROKEN_CLUE_REPEATS = 2
"""How often a puzzle acts out the clue that a wrong attempt breaks. Once is easily missed."""


def show_of(events: Iterable[Event], now: float) -> Show | None:
    """The animation of these events, if any of them has one."""
    animations = tuple(animation for event in events for animation in _animations(event))
    return Show(now, animations) if animations else None


def _animations(event: Event) -> Iterator[Animation]:
    match event:
        case CaseBegan(view):
            yield Sweep(view.players[view.order[0]].colour)
        case Moved(view) if view.turns:
            puzzle = view.rules.mode is Mode.PUZZLE
            following = None if view.turn is None or puzzle else view.players[view.turn].colour
            yield _turn(view, view.turns[-1], following)
            if clue := view.broken_clue(view.turns[-1]):
                yield from [_turn(view, clue, None)] * BROKEN_CLUE_REPEATS
        case PressRefused(location):
            yield Ignored(location)
        case CaseEnded(view) if not view.rules.shares_case:
            yield Standings(tuple((player.colour, player.score) for player in view.ranking))
        case GameEnded(view, winners) if winners:
            yield Finale(tuple(view.players[seat].colour for seat in winners))


def _turn(view: View, turn: Turn, following: Colour | None) -> Animation:
    colour, places = view.players[turn.seat].colour, view.layout.indexes
    if isinstance(turn, Attempted):
        suspect, crime, location = (places[card] for card in turn.move.case)
        return Judged((suspect, location, crime), colour, turn.points, following, turn.correct)
    card = subject(turn.move)
    kind = None if isinstance(turn.move, Investigate) else view.city.kinds[card]
    return Answered(places[card], kind, colour, turn.answer, following)


def hold(
    table: PublicState,
    colour: Colour | None = None,
    counts: Callable[[int], object] = lambda _: True,
) -> Show | None:
    """The lamps filling up at the latest button whose hold `counts`."""
    for place, since in reversed(list(table.buttons.down.items())):
        if counts(place):
            return Show(since, (Holding(place, colour, table.preferences.hold_seconds),))
    return None
