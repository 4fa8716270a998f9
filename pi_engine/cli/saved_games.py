"""The option that `history` and `export` share."""

from pathlib import Path

import click

from pi_engine.settings.places import play_state_dir, simulator_state_dir, state_dir
from pi_engine.storage.database import FILE_NAME
from pi_engine.storage.history import History


def _history(_context: click.Context, _option: click.Parameter, folder: Path | None) -> History:
    return History(folder or _default_folder())


def _default_folder() -> Path:
    if state_dir().is_dir():
        return state_dir()
    return max(simulator_state_dir(), play_state_dir(), key=_last_saved)


def _last_saved(folder: Path) -> float:
    """When a table last wrote there. Reading touches the other files of a database too."""
    written = (folder / FILE_NAME, folder / f"{FILE_NAME}-wal")
    return max((f.stat().st_mtime for f in written if f.exists() and f.stat().st_size), default=0)


history_option = click.option(
    "--state",
    "history",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    callback=_history,
    help="The table's state folder. By default the real table's, "
    "or else that of play or simulate, whichever saved last.",
)
