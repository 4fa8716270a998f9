"""The one writer. Its methods block, so the service calls them off the loop."""

import logging
import sqlite3
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import msgspec

from pi_engine.game.record import Record, record_of
from pi_engine.storage import format
from pi_engine.storage.database import Damaged, DiskFault, explained, open_for_writing, set_aside
from pi_engine.table.passing import PastGame
from pi_engine.table.saved import Match, Saved, StoredGame

LISTED_GAMES = 15
"""Of the finished and of the unfinished, on the handhelds."""

Result = TypeVar("Result")
log = logging.getLogger(__name__)


class Archive:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._connection: sqlite3.Connection | None = None
        self._notice: str | None = None

    def load(self, fresh: Saved) -> Saved:
        """Also writes, so that a disk that cannot be written shows before the first move."""

        def read_and_write(database: sqlite3.Connection) -> Saved:
            saved = _read(database) or fresh
            _write(database, saved)
            return saved

        return self._mending(read_and_write)

    def save(self, saved: Saved) -> None:
        self._mending(lambda database: _write(database, saved))

    def fetch(self, number: int) -> StoredGame:
        return self._run(lambda database: _stored(database, number))

    def past(self) -> tuple[PastGame, ...]:
        return self._mending(_past)

    def take_notice(self) -> str | None:
        """What the players should be told about the database, once."""
        notice, self._notice = self._notice, None
        return notice

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _run(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        try:
            with explained():
                self._connection = self._connection or open_for_writing(self._folder)
                with self._connection:
                    return work(self._connection)
        except DiskFault:
            # The remedy may be another file or another mount, which only a new connection sees.
            self.close()
            raise

    def _mending(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        try:
            return self._run(work)
        except Damaged:
            with explained():
                name = set_aside(self._folder)
        self._notice = f"The saved games were damaged. They are kept as {name}."
        log.warning("%s", self._notice)
        return self._run(work)


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _write(database: sqlite3.Connection, saved: Saved) -> None:
    # The count makes every save a real write, so a retry tells whether the disk is well again.
    database.execute(
        "INSERT INTO table_state VALUES (1, 1, ?)"
        " ON CONFLICT DO UPDATE SET saves = saves + 1, state = excluded.state",
        [_text(format.table_of(saved))],
    )
    if match := saved.match:
        database.execute(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET"
            " finished = excluded.finished, moves = excluded.moves, results = excluded.results,"
            " sitting = excluded.sitting, record = excluded.record",
            [
                match.number,
                datetime.now().astimezone().isoformat(timespec="seconds"),
                match.game.finished,
                match.game.moves,
                _text(format.results_of(saved, match.game)),
                _text(format.sitting_of(saved, match)),
                _text(record_of(match.game)),
            ],
        )


def _read(database: sqlite3.Connection) -> Saved | None:
    row = database.execute("SELECT CAST(state AS BLOB) FROM table_state").fetchone()
    if row is None:
        return None
    table = msgspec.json.decode(row[0] or b"", type=format.Table)
    match: Match | None = None if table.game is None else _stored(database, table.game).match
    return format.restored(table, match)


def _stored(database: sqlite3.Connection, number: int) -> StoredGame:
    query = "SELECT CAST(record AS BLOB), CAST(sitting AS BLOB) FROM games WHERE number = ?"
    record, sitting = database.execute(query, [number]).fetchone() or (None, None)
    return format.restored_game(
        number,
        msgspec.json.decode(record or b"", type=Record),
        msgspec.json.decode(sitting or b"", type=format.Sitting),
    )


def _past(database: sqlite3.Connection) -> tuple[PastGame, ...]:
    query = (
        "SELECT number, CAST(started AS TEXT), CAST(results AS BLOB) FROM games"
        " WHERE finished = ? AND number > ? ORDER BY number DESC LIMIT ?"
    )
    games = [
        PastGame(number, finished, started or "", _scores(results or b""))
        for finished in (False, True)
        for number, started, results in database.execute(
            query, [finished, format.LESSON, LISTED_GAMES]
        )
    ]
    return tuple(sorted(games, key=lambda game: -game.number))


def _scores(results: bytes) -> tuple[tuple[str, int], ...]:
    return tuple((r.name, r.score) for r in msgspec.json.decode(results, type=list[format.Result]))
