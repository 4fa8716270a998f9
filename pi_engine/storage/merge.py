"""Adds games to the database: a backup's, and those that the first release wrongly set aside.

Games are numbered in the order of play, so the table's own move up to make room for older ones.
"""

import heapq
import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import chain
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import msgspec
from msgspec import Struct

from pi_engine.storage import rows
from pi_engine.storage.database import DERIVED, FILE_NAME, need_room, reading, remove
from pi_engine.storage.faults import Damaged, DiskFault, NotUnderstood, explained, understood
from pi_engine.storage.format import LESSON
from pi_engine.storage.repair import rebuild, salvage
from pi_engine.storage.rows import GameRow
from pi_engine.text.messages import say

RESTORED = "restored.sqlite"
"""A backup that has been checked, and waits for the next start."""
WIRING_KEYS = ("wiring", "token_wiring")
"""The fields of the table's row that a backup holds."""
_PLAYED = ("moves", "guesses", "given_up")
"""The keys of a recorded mini-game that change as it is played."""
NOT_RESTORED = say("The backup's games could not be added. Check the disk, and restore it again.")


class RestoreFailed(Exception):
    """The waiting backup was dropped, and the table's games are as they were."""


class _Listed(Struct, frozen=True, order=True):
    """A game's place in the order of play."""

    started: float
    number: int
    is_ours: bool


def need_room_to_restore(folder: Path, backup_bytes: int) -> None:
    """Raises unless the log has room for the backup's games, and for renumbering the table's."""
    ours = folder / FILE_NAME
    need_room(folder, backup_bytes + (ours.stat().st_size if ours.exists() else 0))


def restore_waiting_backup(database: Connection, folder: Path) -> int | None:
    """Adds the waiting backup's games. Returns how many were new, or None if no backup waits."""
    path = folder / RESTORED
    if not path.exists():
        return None
    ours = _read_all(database)  # Damage here is repaired first, and the backup waits for that.
    try:
        with explained(), reading(path) as backup, database:
            if backup is None:
                raise Damaged
            need_room_to_restore(folder, path.stat().st_size)
            added = _merge(database, ours, rows.numbers(backup), partial(rows.read_game, backup))
            _take_wiring(database, json.loads(rows.read_state(backup) or "{}"))
    except DiskFault as fault:
        remove(path)  # Or it would stop every start.
        raise RestoreFailed from fault
    remove(path)
    return added


def recover_set_aside(database: Connection, folder: Path) -> int:
    """Adds the games in files that the first release called damaged, and returns how many.

    It took a joiner in a name for damage, and left that game out of the repaired database.
    """
    added = 0
    for damaged in sorted(folder.glob("damaged-*.sqlite"), key=_by_number, reverse=True):
        if not rebuild.salvaged_mark(damaged).exists():
            with salvage.copy_of(damaged) as old, database:
                games = {game.number: game for game in salvage.games(old)} if old else {}
                added += _merge(database, _read_all(database), sorted(games), games.__getitem__)
            rebuild.salvaged_mark(damaged).touch()
    return added


def _take_wiring(database: Connection, theirs: dict[str, Any]) -> None:
    """Replaces the table's wiring by the backup's, for each board that the backup has one for."""
    wiring = {key: theirs[key] for key in WIRING_KEYS if theirs.get(key)}
    if wiring:
        table = _state(database) | wiring
        if table["activity"]["type"] == "self-test":  # As on a new card. There is no need now.
            table["activity"] = {"type": "lobby"}
        rows.write_state(database, rows.text(table))


def _read_all(database: Connection) -> dict[int, list[_Listed]]:
    """The table's own games, by identity."""
    ours = defaultdict(list)
    for number in rows.numbers(database):
        if number != LESSON and not (game := rows.read_game(database, number)).is_lost:
            ours[_identity(game)].append(_listed(game, is_ours=True))
    return ours


def _merge(
    database: Connection,
    ours: dict[int, list[_Listed]],
    numbers: Iterable[int],
    read: Callable[[int], GameRow],
) -> int:
    """Adds the games that the table lacks or has less of, and returns how many those were."""
    on_the_table = _state(database).get("game")
    new, completed, shared = [], 0, False
    for game in map(read, numbers):
        if game.number == LESSON or not (steps := _steps(game)):
            continue
        for entry in ours.get(_identity(game), ()):
            shared, our_steps = True, _steps(rows.read_game(database, entry.number))
            if our_steps[: len(steps)] == steps:
                break
            if steps[: len(our_steps)] == our_steps and entry.number != on_the_table:
                rows.write_game(database, game._replace(number=entry.number))
                completed += 1
                break
        else:
            new.append(_listed(game, is_ours=False))
    # A destroyed game stays marked, unless this table's own backup has a game of its number.
    found_again = {entry.number for entry in new} if shared else set()
    own = [_Listed(0, n, is_ours=True) for n in rows.lost_numbers(database) if n not in found_again]
    own = sorted(chain(own, *ours.values()), key=lambda entry: entry.number)
    # A Pi that is offline has no clock. If it is behind a stranger's games, it is on a new card.
    behind = not shared and any(entry.started > time.time() for entry in new)
    _renumber(database, [*new, *own] if behind else list(heapq.merge(new, own)), read)
    for table in DERIVED:
        database.execute(f"DELETE FROM {table}")
    return len(new) + completed


def _renumber(database: Connection, order: list[_Listed], read: Callable[[int], GameRow]) -> None:
    """Writes the games in this order. Each keeps its number unless an earlier one needs it."""
    numbers, state = [LESSON], _state(database)
    on_the_table = state.get("game")
    for entry in order:
        numbers.append(max(numbers[-1] + 1, entry.number))
    for entry, number in reversed(list(zip(order, numbers[1:], strict=True))):
        if not entry.is_ours:
            rows.write_game(database, read(entry.number)._replace(number=number))
        elif number != entry.number:
            rows.write_game(
                database, rows.read_game(database, entry.number)._replace(number=number)
            )
            database.execute("DELETE FROM games WHERE number = ?", [entry.number])
            if entry.number == on_the_table:
                rows.write_state(database, rows.text(state | {"game": number}))


def _state(database: Connection) -> dict[str, Any]:
    with understood():
        return dict(json.loads(rows.read_state(database) or ""))


def _listed(game: GameRow, is_ours: bool) -> _Listed:
    with suppress(ValueError, OverflowError):
        return _Listed(datetime.fromisoformat(game.started).timestamp(), game.number, is_ours)
    return _Listed(0, game.number, is_ours)


def _steps(game: GameRow) -> list[object]:
    """Each deal, with the players, each move, and the end, which may come without a move."""
    steps: list[object] = []
    with suppress(NotUnderstood), understood():
        record = msgspec.json.decode(game.record)
        for minigame in record["minigames"]:
            deal = {key: value for key, value in minigame.items() if key not in _PLAYED}
            steps += [(record["players"], deal), *minigame["moves"]]
    return [*steps, "end"] if steps and game.finished else steps


def _identity(game: GameRow) -> int:
    """A hash of what stays the same as a game goes on: its start, players and first deal."""
    return hash((game.started, msgspec.json.encode(_steps(game)[:1], order="sorted")))


def _by_number(damaged: Path) -> tuple[int, str]:
    return len(damaged.name), damaged.name
