"""Checks that what was read can have been saved by a table, or it would crash every start."""

from collections.abc import Iterable

from pi_engine.game.city import City, Kind, standard_city
from pi_engine.game.names import kept
from pi_engine.game.replay import LONGEST_RECORDED_NAME
from pi_engine.lights.scene import LOCATIONS
from pi_engine.storage.faults import NotUnderstood, understood
from pi_engine.table.model.options import check_preferences
from pi_engine.table.model.saved import (
    Activity,
    Briefing,
    Interval,
    Laying,
    Match,
    Playing,
    Review,
    Saved,
    Seat,
    StoredGame,
)


def check(saved: Saved) -> None:
    """Raises `NotUnderstood` unless the seats, activity and preferences suit one another."""
    _check_seats(saved.seats, saved.match)
    _require(_suits(saved.activity, saved.match))
    with understood():
        check_preferences(saved.preferences)
    _require(0 <= saved.games_begun < 2**62)
    if places := tuple(saved.last_tiles.values()):
        _require(_can_be_laid(Laying.last_check(places), standard_city()))


def check_game(stored: StoredGame, finished: bool) -> None:
    """Raises `NotUnderstood` unless a game agrees with its seats and with its row."""
    _check_seats(stored.seats, stored.match)
    _require(stored.match.game.finished == finished)


def _check_seats(seats: tuple[Seat, ...], match: Match | None) -> None:
    sitting = [(kept(seat.name, LONGEST_RECORDED_NAME), seat.colour) for seat in seats]
    _require(_distinct(seat.colour for seat in seats))
    _require(_distinct(seat.device for seat in seats if seat.device))
    if match:
        _require(sitting == [(player.name, player.colour) for player in match.game.players])


def _suits(activity: Activity, match: Match | None) -> bool:
    match activity, match:
        case Review(game, position), _:
            left_for = match is None or match.game.finished
            return (
                left_for and game.finished and position in range(len(game.minigames) + game.moves)
            )
        case Briefing(), Match(game=game, lesson=lesson):
            return lesson and game.turn is not None
        case Laying() as laying, Match(game=game):
            return not game.finished and _can_be_laid(laying, game.city)
        case Playing(), Match(game=game):
            return game.turn is not None
        case Interval(), Match(game=game):
            return game.turn is None and bool(game.minigames)
    return match is None and not isinstance(activity, Briefing | Laying | Playing | Interval)


def _can_be_laid(laying: Laying, city: City) -> bool:
    places = laying.places
    suspects = len(city.of_kind(Kind.SUSPECT))
    tiles = suspects + len(city.of_kind(Kind.CRIME))
    return (
        (len(places) == tiles if laying.guided else len(places) <= tiles)
        and laying.walked in range(LOCATIONS + 1)
        and all(place in range(LOCATIONS) for place in places)
        and _distinct(places[:suspects])
        and _distinct(places[suspects:])
    )


def _distinct(values: Iterable[object]) -> bool:
    listed = list(values)
    return len(set(listed)) == len(listed)


def _require(fact: bool) -> None:
    if not fact:
        raise NotUnderstood
