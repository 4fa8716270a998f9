"""Notices when something else has been at the files of an open database.

SQLite does not. It goes on saving to a log that has been deleted, and reads from its cache what is
no longer on the disk.
"""

from pathlib import Path

from msgspec import Struct

from pi_engine.storage.database import log_of, reading
from pi_engine.storage.faults import Damaged


class Files(Struct, frozen=True):
    """The inodes, sizes and times of the database and its log."""

    identities: tuple[int, ...]
    contents: tuple[tuple[int, int], ...]


def snapshot(path: Path, before: Files | None) -> Files:
    """Notes the two files. Raises `Damaged` unless they are still the ones that were opened."""
    try:
        found = [path.stat(), log_of(path).stat()]
    except FileNotFoundError:
        raise Damaged from None
    files = Files(
        tuple(file.st_ino for file in found),
        tuple((file.st_size, file.st_mtime_ns) for file in found),
    )
    if before and before.identities != files.identities:
        raise Damaged
    return files


def check_readable(path: Path) -> None:
    """Raises `Damaged` unless a restart could read the database."""
    with reading(path) as database:
        if database is None or database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Damaged
