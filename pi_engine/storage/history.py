"""Reads past games, also while a table is running. A damaged one is left out of the lists."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from sqlite3 import Connection

import msgspec
from msgspec import Struct

from pi_engine.game.errors import Refusal
from pi_engine.game.mode_words import outcome_in_words
from pi_engine.game.record import Record, record_of
from pi_engine.storage import rows, season
from pi_engine.storage.database import FILE_NAME, reading
from pi_engine.storage.faults import (
    Damaged,
    NotUnderstood,
    cannot_open,
    cannot_read,
    explained,
    if_intact,
)
from pi_engine.storage.format import LESSON, Result
from pi_engine.storage.repair import rebuild
from pi_engine.storage.season import LAST_NUMBER
from pi_engine.storage.standings import Season
from pi_engine.text.messages import Words, say


class NoSuchGame(Refusal):
    """The game is not there, or cannot be read."""


class Unfinished(NoSuchGame):
    """The game still holds secrets."""


class Played(Struct, frozen=True):
    """A past game, as the lists show it."""

    number: int
    started: str
    finished: bool
    moves: int
    players: list[Result]
    kind: str

    def outcome(self) -> Words | None:
        """How a shared case ended, which its scores do not tell. None for any other game."""
        if not (self.finished and self.players):
            return None
        return outcome_in_words(self.kind, self.players[0].score, self.players[0].winner)


class History:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME

    def games(self, most: int, before: int = LAST_NUMBER, unfinished: bool = False) -> list[Played]:
        """Lists the games with a number below `before`, newest first."""
        unreadable: list[int] = []
        with explained(cannot_read), reading(self._path) as database:
            if database is None:
                return []
            numbers = _newest_first(database, before)
            games = (
                Played(row.number, row.started, bool(row.finished), row.moves, players, _kind(row))
                for row, players in rows.with_players(rows.scan(database, numbers, unreadable))
                if row.finished or unfinished
            )
            page = list(islice(games, most))
        if unreadable:
            rebuild.request(self._path.parent)
        return page

    def season(self) -> Season:
        """The finished games' results, from which standings and personal bests are drawn."""
        with explained(cannot_read), reading(self._path) as database:
            return Season(season.blocks(database) if database else {})

    def record(self, number: int, unfinished: bool = False) -> Record:
        """A game's record. An unfinished one holds secrets, so it must be asked for expressly."""
        query = f"{rows.GAMES} WHERE number = ? AND number > ?"
        values = [min(number, LAST_NUMBER), LESSON]
        try:
            with explained(cannot_read), reading(self._path) as database:
                found = database.execute(query, values).fetchone() if database else None
            if found is None:
                raise NoSuchGame(say("There is no game {number}.", number=number))
            row = rows.GameRow(*rows.verified(found))
            game, bots = row.stored().match.game, [player.bot for player in row.players()]
        except (Damaged, NotUnderstood):
            raise NoSuchGame(cannot_open(number)) from None
        if not (game.finished or unfinished):
            raise Unfinished(say("Game {number} is unfinished.", number=number))
        return msgspec.structs.replace(
            record_of(game), bots=bots if any(bots) else None, started=row.started
        )


def _newest_first(database: Connection, before: int) -> Iterator[int]:
    """The games' numbers below `before`. They are all listed only if damage gets in the way."""
    query = "SELECT number FROM games WHERE number > ? AND number < ? ORDER BY number DESC LIMIT 1"
    with if_intact():
        while found := database.execute(query, [LESSON, min(before, LAST_NUMBER)]).fetchone():
            if not LESSON < found[0] < before:
                raise Damaged
            yield (before := found[0])
        return
    yield from (n for n in reversed(rows.numbers(database)) if LESSON < n < before)


def _kind(row: rows.GameRow) -> str:
    """Empty if the record cannot be read. The game is still listed, with its results."""
    with suppress(NotUnderstood):
        return row.kind_and_code()[0]
    return ""
