"""Reading past games, also while a table is running. A damaged one is left out of the lists."""

from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

import msgspec
from msgspec import Struct

from pi_engine.game.errors import Refusal
from pi_engine.game.names import fold
from pi_engine.game.record import Record, record_of
from pi_engine.storage import rows
from pi_engine.storage.database import CANNOT_READ, FILE_NAME, Damaged, explained, reading
from pi_engine.storage.format import LESSON, Result

LAST_NUMBER = 2**63 - 1


class NoSuchGame(Refusal):
    pass


class Unfinished(NoSuchGame):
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
        self._path = folder / FILE_NAME

    def games(self, most: int, before: int = LAST_NUMBER, unfinished: bool = False) -> list[Played]:
        """Newest first."""
        query = f"{rows.GAMES} WHERE number > ? AND number < ? ORDER BY number DESC"
        with explained(CANNOT_READ), reading(self._path) as database:
            if database is None:
                return []
            with closing(database.execute(query, [LESSON, before])) as found:
                games = (game for game in _intact(found) if game.finished or unfinished)
                return list(islice(games, most))

    def standings(self) -> list[Standing]:
        """By name, in any letter case, under its latest spelling. A shared win counts for each."""
        found: dict[str, Standing] = {}
        for game in self.games(2**31 - 1):
            for result in game.players:
                standing = found.setdefault(fold(result.name), Standing(result.name))
                standing.games += 1
                standing.wins += result.winner
                standing.points += result.score
        return sorted(found.values(), key=lambda s: (-s.wins, -s.points, s.name))

    def record(self, number: int, unfinished: bool = False) -> Record:
        """An unfinished game's record holds secrets, so it must be asked for by name."""
        query = f"{rows.GAMES} WHERE number = ? AND number > ?"
        values = [min(number, LAST_NUMBER), LESSON]
        with explained(CANNOT_READ), reading(self._path) as database:
            found = database.execute(query, values).fetchone() if database else None
        if found is None:
            raise NoSuchGame(f"There is no game {number}.")
        try:
            with explained():
                row = rows.GameRow(*rows.verified(found))
                game, bots = row.stored().match.game, [player.bot for player in row.players()]
        except Damaged:
            raise NoSuchGame(f"Game {number} is damaged and cannot be opened.") from None
        if not (game.finished or unfinished):
            raise Unfinished(f"Game {number} is unfinished.")
        return msgspec.structs.replace(
            record_of(game), bots=bots if any(bots) else None, started=row.started
        )


def _intact(found: Iterator[tuple[object, ...]]) -> Iterator[Played]:
    for values in found:
        with suppress(Damaged), explained():
            row = rows.GameRow(*rows.verified(values))
            yield Played(row.number, row.started, bool(row.finished), row.moves, row.players())
