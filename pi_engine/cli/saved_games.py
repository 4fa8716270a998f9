"""The option that `history` and `export` share."""

from pathlib import Path

import click

from pi_engine.settings.places import simulator_state_dir, state_dir
from pi_engine.storage.history import History


def _history(_context: click.Context, _option: click.Parameter, folder: Path | None) -> History:
    return History(folder or (state_dir() if state_dir().is_dir() else simulator_state_dir()))


history_option = click.option(
    "--state",
    "history",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    callback=_history,
    help="The table's state folder. By default the real table's, or else the simulator's.",
)
