"""Reading past games, also while a table is running."""

from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from pi_engine.game.errors import Refusal
from pi_engine.game.names import fold
from pi_engine.game.record import Record
from pi_engine.lights.wiring import Wiring
from pi_engine.storage.database import explained, open_for_reading
from pi_engine.storage.format import LESSON, Result, Table

LAST_NUMBER = 2**63 - 1


class NoSuchGame(Refusal):
    pass


class Played(Struct):
    number: int
    started: str
    finished: bool
    moves: int
    players: list[Result]


class Standing(Struct):
    name: str
    games: int = 0
    wins: int = 0
    points: int = 0


class History:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def games(self, most: int, before: int = LAST_NUMBER, unfinished: bool = False) -> list[Played]:
        """Newest first."""
        rows = self._rows(
            "SELECT number, started, finished, moves, results FROM games"
            " WHERE number > ? AND number < ? AND (finished OR ?) ORDER BY number DESC LIMIT ?",
            [LESSON, before, unfinished, most],
        )
        return [Played(n, at, bool(done), moves, _results(r)) for n, at, done, moves, r in rows]

    def standings(self) -> list[Standing]:
        """By name, in any letter case, under its latest spelling. A shared win counts for each."""
        found: dict[str, Standing] = {}
        for (results,) in self._rows(
            "SELECT results FROM games WHERE finished ORDER BY number DESC"
        ):
            for result in _results(results):
                standing = found.setdefault(fold(result.name), Standing(result.name))
                standing.games += 1
                standing.wins += result.winner
                standing.points += result.score
        return sorted(found.values(), key=lambda s: (-s.wins, -s.points, s.name))

    def record(self, number: int, unfinished: bool = False) -> Record:
        """An unfinished game's record holds secrets, so it must be asked for by name."""
        rows = self._rows(
            "SELECT record, results, started FROM games"
            " WHERE number = ? AND number > ? AND (finished OR ?)",
            [min(number, LAST_NUMBER), LESSON, unfinished],
        )
        if not rows:
            raise NoSuchGame(f"There is no finished game {number}.")
        text, results, started = rows[0]
        with explained():
            record = msgspec.json.decode(text, type=Record)
        bots = [result.bot for result in _results(results)]
        return msgspec.structs.replace(record, bots=bots if any(bots) else None, started=started)

    def wiring(self) -> Wiring | None:
        """What the self-test has learnt."""
        for (text,) in self._rows("SELECT state FROM table_state"):
            with explained():
                learnt = msgspec.json.decode(text, type=Table).wiring
                return Wiring.from_saved(learnt) if learnt else None
        return None

    def _rows(self, query: str, values: list[object] | None = None) -> list[Any]:
        with explained():
            database = open_for_reading(self._folder)
            if database is None:
                return []
            with closing(database):
                return database.execute(query, values or []).fetchall()


def _results(text: str) -> list[Result]:
    with explained():
        return msgspec.json.decode(text, type=list[Result])
