"""The boards that there are, by their names in the settings."""

from collections.abc import Iterator, Mapping
from functools import cache
from pkgutil import resolve_name

from pi_engine.lights.board import Board
from pi_engine.settings.keys import BoardKind

_CLASSES: dict[BoardKind, str] = {
    "tokens": "pi_engine.lights.tokens.board:TokenBoard",
    "panels": "pi_engine.lights.panels.board:PanelBoard",
}


@cache
def _load(kind: BoardKind) -> Board:
    board: Board = resolve_name(_CLASSES[kind])()
    return board


class _Boards(Mapping[BoardKind, Board]):
    """Imports a board when it is first asked for, since a table has only one."""

    def __getitem__(self, kind: BoardKind) -> Board:
        return _load(kind)

    def __iter__(self) -> Iterator[BoardKind]:
        return iter(_CLASSES)

    def __len__(self) -> int:
        return len(_CLASSES)


BOARDS = _Boards()
