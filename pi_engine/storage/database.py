"""The SQLite file: its schema, and what can be wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import msgspec

from pi_engine.game.errors import Refusal

FILE_NAME = "table.sqlite"
SCHEMA_VERSION = 1
SCHEMA = f"""
BEGIN;
CREATE TABLE table_state (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    saves INTEGER NOT NULL,
    state TEXT NOT NULL
);
CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    started TEXT NOT NULL,
    finished INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    results TEXT NOT NULL,
    sitting TEXT NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX games_by_outcome ON games (finished, number);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


class DiskFault(Refusal):
    """The database cannot be used for now. The message is fit for every screen."""


class Damaged(DiskFault):
    pass


@contextmanager
def explained() -> Iterator[None]:
    """Turns whatever goes wrong with the file or its contents into a `DiskFault`."""
    try:
        yield
    except DiskFault:
        raise
    except sqlite3.OperationalError as error:
        # Python raises this without a code for text that is not UTF-8.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code == sqlite3.SQLITE_ERROR:
            raise Damaged("The saved games are damaged.") from error
        raise DiskFault(_trouble(code == sqlite3.SQLITE_FULL, str(error))) from error
    except OSError as error:
        raise DiskFault(_trouble(False, error.strerror or "no access")) from error
    except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError, Refusal) as error:
        raise Damaged("The saved games are damaged.") from error


def _trouble(full: bool, detail: str) -> str:
    if full:
        return "The table cannot save: its disk is full. Free some space and play goes on."
    return f"The table cannot save ({detail}). Play goes on when its disk can be written."


def open_for_writing(folder: Path) -> sqlite3.Connection:
    folder.mkdir(mode=0o750, parents=True, exist_ok=True)
    connection = sqlite3.connect(folder / FILE_NAME, check_same_thread=False)
    try:
        version = _version(connection)
        connection.execute("PRAGMA journal_mode = WAL")
        # In WAL mode anything less does not sync a commit at all.
        connection.execute("PRAGMA synchronous = FULL")
        if version == 0:
            connection.executescript(SCHEMA)
    except BaseException:
        connection.close()
        raise
    return connection


def open_for_reading(folder: Path) -> sqlite3.Connection | None:
    """None if no table has saved anything there."""
    path = folder / FILE_NAME
    if not path.exists():
        return None
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
    try:
        if _version(connection):
            return connection
    except BaseException:
        connection.close()
        raise
    connection.close()
    return None


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise DiskFault(
            f"The saved games are from a newer release (format {version}). "
            f"Upgrade the table, or move {FILE_NAME} out of its state folder."
        )
    return version


def set_aside(folder: Path) -> str:
    """Keeps a damaged database under a new name, and returns that."""
    names = (f"damaged-{number}.sqlite" for number in count(1))
    name = next(name for name in names if not (folder / name).exists())
    # The log goes first: left behind by a power cut, it would be applied to the new database.
    for suffix in ("-wal", "-shm", ""):
        if (part := folder / f"{FILE_NAME}{suffix}").exists():
            part.rename(folder / f"{name}{suffix}")
    return name


@contextmanager
def one_table_only(folder: Path) -> Iterator[None]:
    """Holds a lock that dies with the process. A folder that cannot be written needs none."""
    lock = None
    try:
        folder.mkdir(mode=0o750, parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / "running.lock", timeout=1)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise Refusal(
                f"Another table is running on {folder}. Stop it, or give this one its own --state."
            ) from None
    try:
        yield
    finally:
        if lock:
            lock.close()
