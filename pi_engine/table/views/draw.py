"""A game as the pages draw it, from the public view alone."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from pi_engine.deduction.debrief import Step
from pi_engine.deduction.notebook import public_candidates
from pi_engine.game.city import Card, City, Kind
from pi_engine.game.mode_words import rules_in_words
from pi_engine.game.rules import Mode, Rules
from pi_engine.game.state import Game
from pi_engine.game.view import View, view
from pi_engine.game.words import turn_in_words
from pi_engine.table.model.progress import Progress, progress_of
from pi_engine.table.model.public import PublicSeat
from pi_engine.table.views import clue_words
from pi_engine.table.views.picture import CardFace, Detective, LogLine, MapLocation, Picture
from pi_engine.text.messages import capitalised

LOG_LINES = 12
"""As many as the table screen has room for."""


@lru_cache(maxsize=4)
def places(
    city: City, suspects: tuple[Card | None, ...], crimes: tuple[Card | None, ...]
) -> list[MapLocation]:
    return [
        MapLocation(name, x, y, list(near), suspect, crime)
        for (name, (x, y)), near, suspect, crime in zip(
            city.positions.items(), city.next_door, suspects, crimes, strict=True
        )
    ]


@lru_cache(maxsize=2)
def faces(city: City) -> dict[Card, CardFace]:
    return {
        card: CardFace(kind.value, number)
        for kind in Kind
        for number, card in enumerate(city.of_kind(kind))
    }


def lobby(city: City, rules: Rules, seats: Sequence[PublicSeat]) -> Picture:
    return empty_table(city, rules, [_newcomer(seat, rules) for seat in seats])


def empty_table(city: City, rules: Rules, players: list[Detective]) -> Picture:
    no_tiles = (None,) * len(city.locations)
    return Picture(
        activity="lobby",
        headline="",
        lines=[],
        alerts=[],
        places=places(city, no_tiles, no_tiles),
        cards=faces(city),
        players=players,
        mode=rules.mode,
        kind=capitalised(rules_in_words(rules)),
        minigames=rules.minigames,
        investigators=rules.investigators,
        par=None,
        code=None,
        minigame=0,
        round=0,
        moves=0,
        turn=None,
        points_on_offer=None,
        display=[],
        clues=[],
        marked=[],
        join=None,
        calm=False,
    )


@lru_cache(maxsize=1)
def table_with(game: Progress, seen: View, seats: tuple[PublicSeat, ...]) -> Picture:
    return replace(
        empty_table(seen.city, seen.rules, detectives(game, seats)),
        places=places(seen.city, seen.layout.suspects, seen.layout.crimes),
        par=seen.par if seen.rules.mode is Mode.TOGETHER else None,
        code=str(seen.code) if seen.code else None,
        minigame=seen.minigame,
        round=seen.round,
        moves=game.moves,
        turn=seen.turn,
        points_on_offer=None if seen.turn is None else seen.points_on_offer or None,
        display=list(seen.display),
        last_round=seen.last_chance,
        clues=clue_words.worded(seen),
    )


def past_table(game: Game) -> Picture:
    """The table at one step of a game whose cases are closed."""
    seats = tuple(PublicSeat(player.name, player.colour) for player in game.players)
    return replace(table_with(progress_of(game), view(game), seats), activity="review")


def past_move(step: Step) -> Picture:
    """The table just after a move, but with its player on turn and the cards that they saw."""
    after = past_table(step.game)
    if (note := step.note) is None:
        return after
    return replace(
        after,
        turn=note.seat,
        round=note.round,
        display=list(note.display),
        points_on_offer=None,
        last_round=False,
    )


def log(seen: View) -> list[LogLine]:
    return [LogLine(turn.seat, turn_in_words(seen, turn)) for turn in seen.turns[-LOG_LINES:]]


def race(seen: View) -> list[int]:
    """How many cases each seat's own answers and the solved cases leave it."""
    return [public_candidates(seen, seat).bit_count() for seat in range(len(seen.players))]


def _newcomer(seat: PublicSeat, rules: Rules) -> Detective:
    return Detective(
        name=seat.name,
        colour=seat.colour,
        kind="bot" if seat.bot else "handheld" if seat.has_handheld else "no-device",
        bot=seat.bot,
        connected=not seat.away,
        notebook=seat.notebook,
        score=0,
        investigators=rules.investigators,
        solved=False,
        case=None,
        attempts=[],
        winner=False,
    )


def detectives(game: Progress, seats: Sequence[PublicSeat]) -> list[Detective]:
    found = [
        replace(_newcomer(seat, game.rules), score=player.score, investigators=player.investigators)
        for seat, player in zip(seats, game.players, strict=True)
    ]
    if game.view:
        for number, (detective, case) in enumerate(zip(found, game.view.revealed, strict=True)):
            detective.solved = number in game.view.solutions
            detective.attempts = list(map(list, game.view.failed_attempts(number)))
            detective.case = list(case) if case else None
    for seat in game.winners:
        found[seat].winner = True
    return found
