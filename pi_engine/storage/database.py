"""The SQLite file: its schema, and what can be wrong with it."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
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
    state TEXT NOT NULL,
    checksum INTEGER NOT NULL
);
CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    started TEXT NOT NULL,
    finished INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    results TEXT NOT NULL,
    sitting TEXT NOT NULL,
    record TEXT NOT NULL,
    checksum INTEGER NOT NULL
);
CREATE INDEX games_by_outcome ON games (finished, number);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
CANNOT_SAVE = "The table cannot save ({}). Play goes on when its disk can be written."
CANNOT_READ = "The saved games cannot be read ({}). On an installed table, put sudo first."
FULL = "The table cannot save: its disk is full. Free some space and play goes on."


class DiskFault(Refusal):
    """The database cannot be used for now. The message is fit for every screen."""


class Damaged(DiskFault):
    def __init__(self) -> None:
        super().__init__("The saved games are damaged. Start the table, which mends what it can.")


@contextmanager
def explained(trouble: str = CANNOT_SAVE) -> Iterator[None]:
    """Turns whatever goes wrong with the file or its contents into a `DiskFault`."""
    try:
        yield
    except DiskFault:
        raise
    except sqlite3.OperationalError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
        if code == sqlite3.SQLITE_ERROR:  # Such as "no such table".
            raise Damaged from error
        full = code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
        raise DiskFault(FULL if full else trouble.format(error)) from error
    except OSError as error:
        full = error.errno == errno.ENOSPC
        raise DiskFault(FULL if full else trouble.format(error.strerror)) from error
    except (
        sqlite3.DatabaseError,
        msgspec.DecodeError,
        UnicodeDecodeError,
        RecursionError,
        Refusal,
    ) as error:
        raise Damaged from error


def open_for_writing(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(mode=0o750, parents=True, exist_ok=True)
    # Closing a writer folds the log into the file, so a reader looks for a newer release first.
    # A reader cannot undo a half-made file, though, and must leave that to the writer.
    with suppress(sqlite3.OperationalError), reading(path):
        pass
    connection = _connect(path, "mode=rwc")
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


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    """Yields None if no table has saved anything there."""
    logged = _has_content(path.with_name(f"{path.name}-wal"))
    if not _has_content(path):
        if logged:  # SQLite would delete the log, which is all that is left.
            raise Damaged
        yield None
        return
    # Even a reader makes files beside the database, unless it is promised that nobody writes.
    frozen = not logged and not os.access(path.parent, os.W_OK)
    with closing(_connect(path, "immutable=1" if frozen else "mode=ro")) as connection:
        # Without this, SQLite reads nothing of a file that is shorter than its header says.
        connection.execute("PRAGMA writable_schema = ON")
        _version(connection)
        yield connection if connection.execute("SELECT 1 FROM sqlite_master").fetchall() else None


def _has_content(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except FileNotFoundError:
        return False


def _connect(path: Path, options: str) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?{options}"
    connection = sqlite3.connect(address, uri=True, check_same_thread=False)
    # A bad byte then fails its own row's checksum, and not the whole query.
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise DiskFault(
            f"The saved games are from a newer release (format {version}). "
            f"Upgrade the table, or move {FILE_NAME} out of its state folder."
        )
    return version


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
        if lock and getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            lock.close()
            raise Refusal(
                f"Another table is running on {folder}. Stop it, or give this one its own --state."
            ) from None
    try:
        yield
    finally:
        if lock:
            lock.close()
