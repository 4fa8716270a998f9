"""Loads and saves the table, and repairs its database. Nothing else writes to that."""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from msgspec.structs import replace

from pi_engine.game.rules import PUBLISHED
from pi_engine.storage import format, loading, merge, rows, season
from pi_engine.storage.database import FILE_NAME, open_for_writing
from pi_engine.storage.faults import Damaged, DiskFault, NotUnderstood, cannot_open, explained
from pi_engine.storage.repair import file_watch, rebuild
from pi_engine.storage.standings import Season
from pi_engine.table.model.saved import Match, Saved, StoredGame
from pi_engine.table.model.transient import PastGame, PersonalBest
from pi_engine.text.messages import Words, say, say_counted, sentences

LISTED_GAMES = 15
"""How many finished games the handhelds list, and how many unfinished ones."""
KEEPS_DAMAGING = say("The table's disk damages what is saved on it. Replace the SD card.")
LEFT_OFF = say("The table could not go on where it left off. No game has been deleted.")

T = TypeVar("T")
log = logging.getLogger(__name__)


class Archive:
    """The table's database. Its methods block, so the service calls them off the loop."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._path = folder, folder / FILE_NAME
        self._connection: Connection | None = None
        self._files: file_watch.Files | None = None
        self._latest = Saved()
        self._loaded = False
        self._just_repaired = False
        self._notices: list[Words] = []

    def load(self, fresh: Saved) -> Saved:
        """Returns the saved table, or `fresh`. It also writes, so that a bad disk shows at once."""
        self._latest = fresh
        self._latest = self._run_with_repair(self._load)
        self._loaded = True
        return self._latest

    def save(self, saved: Saved) -> None:
        """Writes the table and its game in one synced transaction."""

        def write(database: Connection) -> None:
            rows.write(database, saved)
            if saved.match and saved.match.game.finished:
                season.update(database, saved.match.number)

        self._latest = saved
        self._run_with_repair(write)

    def store_figures(self, reviews: Mapping[int, Sequence[season.Figures]]) -> None:
        """Keeps each player's skill and luck in these games, for the standings."""
        self._run(lambda database: season.add_figures(database, reviews))

    def solo_best(self, match: Match) -> PersonalBest | None:
        """The best result in games of that kind, of the one person who played it."""
        name, kind = match.game.players[0].name, match.game.rules.kind
        best = Season(self._run_with_repair(season.blocks)).solo_best(name, kind)
        return PersonalBest(match.number, best.value, best.game) if best else None

    def fetch(self, number: int) -> StoredGame | None:
        """Returns a past game, or None and a notice if it is damaged."""
        try:
            return self._run(lambda database: rows.read_game(database, number).stored())
        except (Damaged, NotUnderstood):
            self._tell(cannot_open(number))
            return None

    def past(self) -> tuple[PastGame, ...]:
        """Lists the latest games for the handhelds, newest first."""
        return self._run_with_repair(_past)

    def take_notice(self) -> Words | None:
        """What the players should be told about the database, once."""
        notices, self._notices = self._notices, []
        return sentences(*notices) if notices else None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._files = None

    def _load(self, database: Connection) -> Saved:
        if rebuild.take_request(self._folder):
            raise Damaged
        if rows.read_state(database) is None:
            if rows.last_number(database):
                raise Damaged
            rows.write(database, self._latest)
        self._merge_waiting_games(database)
        state = rows.read_state(database) or ""
        try:
            saved = loading.table_from(database, state)
        except NotUnderstood as fault:
            log.warning("The saved table cannot be opened: %r", fault.__cause__)
            self._tell(LEFT_OFF)
            saved = loading.lobby_from(database, state, self._latest)
        if (last := rows.last_number(database)) > saved.games_begun:
            rows.read_game(database, last)  # The number itself may be what is damaged.
            saved = replace(saved, games_begun=last)  # Or the next game would replace a past one.
        rows.write(database, saved)
        season.update(database)
        return saved

    def _merge_waiting_games(self, database: Connection) -> None:
        if back := merge.recover_set_aside(database, self._folder):
            self._tell(
                say_counted(
                    "{n} game that had been set aside as damaged is back under Past games.",
                    "{n} games that had been set aside as damaged are back under Past games.",
                    back,
                )
            )
        try:
            added = merge.restore_waiting_backup(database, self._folder)
        except merge.RestoreFailed as failure:
            log.warning("The backup was dropped: %s", failure.__cause__)
            self._tell(merge.NOT_RESTORED)
            return
        if added is not None:
            self._tell(
                say_counted(
                    "The backup is restored. It added {n} game.",
                    "The backup is restored. It added {n} games.",
                    added,
                )
            )

    def _run(self, work: Callable[[Connection], T]) -> T:
        try:
            with explained():
                with self._connected() as database:
                    result = work(database)
                self._files = file_watch.snapshot(self._path, self._files)
        except (Damaged, NotUnderstood):
            raise
        except DiskFault:
            # The remedy may be another file or another mount, which only a new connection sees.
            self.close()
            raise
        return result

    def _connected(self) -> Connection:
        if self._files and file_watch.snapshot(self._path, self._files) != self._files:
            file_watch.check_readable(self._path)
            self.close()
        if self._connection is None:
            if kept := rebuild.finish(self._folder):
                self._tell(
                    say(
                        "The saved games were damaged. What could be read is back, "
                        "and the damaged file is kept as {file}.",
                        file=kept,
                    )
                )
            self._connection = open_for_writing(self._path)
        return self._connection

    def _run_with_repair(self, work: Callable[[Connection], T]) -> T:
        while True:
            try:
                result = self._run(work)
            except Damaged:
                self._repair()
            else:
                self._just_repaired = False
                return result

    def _repair(self) -> None:
        if self._just_repaired:  # Repeating it would fill the disk with damaged files.
            self.close()
            raise DiskFault(KEEPS_DAMAGING) from None
        try:
            with explained():
                rebuild.prepare(self._folder, self._latest, self._loaded, self._connection)
        finally:
            self.close()
        self._just_repaired = True

    def _tell(self, notice: Words) -> None:
        log.warning("%s", notice)
        if notice not in self._notices:
            self._notices.append(notice)


def _past(database: Connection) -> tuple[PastGame, ...]:
    query = f"{rows.GAMES} WHERE finished = ? AND number > ? ORDER BY number DESC LIMIT ?"
    games = [
        rows.GameRow(*rows.verified(row))
        for finished in (False, True)
        for row in database.execute(query, [finished, format.LESSON, LISTED_GAMES]).fetchall()
    ]
    return tuple(
        PastGame(
            game.number,
            bool(game.finished),
            game.started,
            tuple((player.name, player.score) for player in players),
            *_kind_and_code(game),
        )
        for game, players in rows.with_players(sorted(games, reverse=True))
    )


def _kind_and_code(game: rows.GameRow) -> tuple[str, str | None]:
    """An unfinished game's code would give its case away."""
    with suppress(NotUnderstood):
        kind, code = game.kind_and_code()
        return kind, code if game.finished else None
    return PUBLISHED.kind, None
