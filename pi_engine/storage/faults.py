"""The errors of storage: a disk that fails, a damaged file, and a row that makes no sense."""

import errno
import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from pi_engine.game.errors import Refusal
from pi_engine.text.messages import Words, say

FULL = say("The table cannot save: its disk is full. Free some space and play goes on.")

log = logging.getLogger(__name__)


class DiskFault(Refusal):
    """The database cannot be used for now. The message is fit for every screen."""


class Damaged(DiskFault):
    """SQLite or a checksum says that these are not the bytes that were written."""

    def __init__(self) -> None:
        super().__init__(
            say("The saved games are damaged. Restart the table, which repairs what it can.")
        )


class NotUnderstood(DiskFault):
    """A row is as it was written, and makes no sense. The mistake is ours, so the row is kept."""

    def __init__(self) -> None:
        super().__init__(say("This release cannot open something that was saved."))


def cannot_open(number: int) -> Words:
    return say("Game {number} is damaged and cannot be opened.", number=number)


def cannot_save(cause: str) -> Words:
    return say(
        "The table cannot save ({cause}). Play goes on when its disk can be written.", cause=cause
    )


def cannot_read(cause: str) -> Words:
    return say(
        "The saved games cannot be read ({cause}). On an installed table, put sudo first.",
        cause=cause,
    )


@contextmanager
def explained(trouble: Callable[[str], Words] = cannot_save) -> Iterator[None]:
    """Turns whatever goes wrong with the file into a `DiskFault`."""
    try:
        yield
    except sqlite3.OperationalError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
        if code == sqlite3.SQLITE_ERROR:  # Such as "no such table".
            raise Damaged from error
        full = code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
        raise DiskFault(FULL if full else trouble(str(error))) from error
    except OSError as error:
        full = error.errno == errno.ENOSPC
        raise DiskFault(FULL if full else trouble(str(error.strerror))) from error
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise Damaged from error


@contextmanager
def if_intact() -> Iterator[None]:
    """Leaves the block quietly if it meets damage."""
    with suppress(Damaged), explained(cannot_read):
        yield


@contextmanager
def understood() -> Iterator[None]:
    """Turns any exception into `NotUnderstood`, so that even a bug cannot stop every start."""
    try:
        yield
    except Exception as error:
        log.debug("A saved row cannot be opened.", exc_info=True)
        raise NotUnderstood from error
