"""What a check is given, and what it reports."""

import os
import re
import stat
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from pi_engine.hardware.system import model, remedies
from pi_engine.settings.keys import Settings
from pi_engine.text.messages import Words, lines

USER = "pi-table"
INSTALL = remedies.run(remedies.INSTALL)
AS_ROOT = remedies.run("sudo pi-table doctor")


class Severity(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "FAULT"


class Finding(Struct, frozen=True):
    severity: Severity
    words: Words
    """Unless all is well, the cause and then the remedy."""


class Subject(Struct, frozen=True):
    """The Pi that is examined: the root of its files, its settings and its state folder."""

    root: Path
    settings: Settings
    state: Path

    def read(self, path: str) -> str:
        """The text of a system file, or nothing if there is none."""
        return model.read(self.root, path).decode(errors="replace")

    def game_may_write(self, path: Path) -> bool:
        """Whether the game's own user may write it. With no such user, whether the caller may."""
        account = re.search(rf"(?m)^{USER}:[^:]*:(\d+):(\d+)", self.read("etc/passwd"))
        if not account:
            return os.access(path, os.W_OK)
        groups = re.findall(
            rf"(?m)^[^:]*:[^:]*:(\d+):(?:.*,)?{USER}(?:,|$)", self.read("etc/group")
        )
        file = path.stat()
        if file.st_uid == int(account[1]):
            return bool(file.st_mode & stat.S_IWUSR)
        is_member = str(file.st_gid) in (account[2], *groups)
        return bool(file.st_mode & (stat.S_IWGRP if is_member else stat.S_IWOTH))


def ok(words: Words) -> Finding:
    return Finding(Severity.OK, words)


def warning(cause: Words, *remedies: Words) -> Finding:
    return Finding(Severity.WARNING, lines(cause, *remedies))


def fault(cause: Words, *remedies: Words) -> Finding:
    return Finding(Severity.FAULT, lines(cause, *remedies))
