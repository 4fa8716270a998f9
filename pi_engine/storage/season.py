"""Keeps a short entry for each finished game, so that no reader of the standings needs the games.

The entries are stored a block of games to a row. A reader that finds a row damaged or out of date
works it out from the games, as the writer does.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from sqlite3 import Connection

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pi_engine.game.rules import Mode
from pi_engine.storage import rows
from pi_engine.storage.faults import DiskFault, NotUnderstood, explained, if_intact
from pi_engine.storage.format import LESSON, Result

GAMES_A_BLOCK = 250
LAST_NUMBER = 2**63 - 1
_IN_BLOCK = "finished = 1 AND number BETWEEN ? AND ?"


class Figures(Struct, frozen=True, array_like=True):
    """What a review found of one player's game."""

    skill: int | None = None
    luck: float | None = None
    quickest: int | None = None
    """The fewest rounds in which they solved a case, or the turns that a shared case took."""


class Score(Struct, frozen=True, array_like=True):
    name: str
    bot: bool
    points: int
    winner: bool
    figures: Figures | None = None
    """None until the game has been reviewed."""


class GameScores(Struct, frozen=True, array_like=True):
    number: int
    kind: str
    """As `Rules.kind` gives it. A game that cannot be read has no kind and no scores."""
    code: str | None
    """A shared case's."""
    scores: tuple[Score, ...]


def blocks(database: Connection) -> dict[int, str]:
    """Each block's entries as JSON, by the lowest number that it can hold."""
    counts: dict[int, int] | None = None
    with if_intact():
        counts = _counts(database)
    if counts is None:  # The index is damaged, so that no block can be checked.
        found: dict[int, list[GameScores]] = {}
        for entry in _entries(database, rows.numbers(database)):
            found.setdefault(_first_of(entry.number), []).append(entry)
        return {first: rows.text(entries) for first, entries in found.items()}
    stored = _stored(database)
    return {
        first: stored[first][1]
        if first in stored and stored[first][0] == count
        else rows.text(_completed(database, first, stored))
        for first, count in counts.items()
    }


def entries_in(block: str) -> list[GameScores]:
    return msgspec.json.decode(block, type=list[GameScores])


def update(database: Connection, game: int | None = None) -> None:
    """Adds the finished games that the stored blocks lack, or only those of one game's block."""
    only = None if game is None else _first_of(game)
    counts = _counts(database) if only is None else {only: len(_numbers(database, only))}
    stored = _stored(database, only)
    for first, count in counts.items():
        if first not in stored or stored[first][0] != count:
            _write(database, first, _completed(database, first, stored))


def add_figures(database: Connection, reviews: Mapping[int, Sequence[Figures]]) -> None:
    """Stores what the reviews of these games found, by the game's number and then by seat."""
    for first in set(map(_first_of, reviews)):
        entries = _completed(database, first, _stored(database, first))
        _write(database, first, [_reviewed(e, reviews.get(e.number)) for e in entries])


def _reviewed(entry: GameScores, figures: Sequence[Figures] | None) -> GameScores:
    if figures is None:
        return entry
    scores = zip(entry.scores, figures, strict=False)
    return replace(entry, scores=tuple(replace(score, figures=found) for score, found in scores))


def _first_of(number: int) -> int:
    return number - number % GAMES_A_BLOCK


def _counts(database: Connection) -> dict[int, int]:
    """How many finished games each block should have. Only the index is read."""
    following = "SELECT min(number) FROM games WHERE finished = 1 AND number > ?"
    within = f"SELECT count(*) FROM games WHERE {_IN_BLOCK}"
    counts, last = {}, LESSON
    while number := database.execute(following, [last]).fetchone()[0]:
        first = _first_of(number)
        _, last = bounds = _bounds(first)
        (counts[first],) = database.execute(within, bounds).fetchone()
    return counts


def _bounds(first: int) -> tuple[int, int]:
    return max(first, LESSON + 1), min(first + GAMES_A_BLOCK - 1, LAST_NUMBER)


def _numbers(database: Connection, first: int) -> list[int]:
    query = f"SELECT number FROM games WHERE {_IN_BLOCK} ORDER BY number"
    return [number for (number,) in database.execute(query, _bounds(first))]


def _stored(database: Connection, only: int | None = None) -> dict[int, tuple[int, str]]:
    """The intact blocks, each with how many games it holds."""
    query = "SELECT first, games, entries, checksum FROM season WHERE first = coalesce(?, first)"
    found = {}
    with suppress(DiskFault), explained():
        for row in database.execute(query, [only]).fetchall():
            with suppress(DiskFault):
                first, games, entries = rows.verified(row)
                found[first] = games, entries
    return found


def _completed(
    database: Connection, first: int, stored: Mapping[int, tuple[int, str]]
) -> list[GameScores]:
    """The block's entries: the stored ones, and new ones for the games that have none."""
    known = {e.number: e for e in entries_in(stored[first][1])} if first in stored else {}
    numbers = _numbers(database, first)
    for entry in _entries(database, [number for number in numbers if number not in known]):
        known[entry.number] = entry
    return [known.get(number) or GameScores(number, "", None, ()) for number in numbers]


def _entries(database: Connection, numbers: Sequence[int]) -> Iterator[GameScores]:
    """An entry for each of these games that is finished and can be read."""
    for game, players in rows.with_players(rows.scan(database, numbers)):
        if game.finished == 1 and game.number != LESSON:
            with suppress(NotUnderstood):
                kind, code = game.kind_and_code()
                yield GameScores(game.number, kind, code, tuple(_score(p, kind) for p in players))


def _score(result: Result, kind: str) -> Score:
    """A shared case's score is the turns left, which count for nothing if it was given up.

    In a puzzle that leaves -1 for each wrong attempt.
    """
    points = result.score
    if not (result.winner or kind.startswith(Mode.RIVALS)):
        points = points - 1 if kind.startswith(Mode.PUZZLE) else min(points, 0)
    return Score(result.name, bool(result.bot), points, result.winner)


def _write(database: Connection, first: int, entries: list[GameScores]) -> None:
    row = [first, len(entries), rows.text(entries)]
    database.execute("REPLACE INTO season VALUES (?, ?, ?, ?)", [*row, rows.checksum(row)])
