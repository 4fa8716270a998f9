"""The options of the commands that work on the real table."""

from pathlib import Path

import click

from pi_engine.settings.places import config_file, state_dir

config_option = click.option(
    "--config",
    type=click.Path(path_type=Path),
    default=config_file,
    metavar="FILE",
    help="The settings. By default the installed table's.",
)
state_option = click.option(
    "--state",
    # The installed table's folder is private, and each command has its own way of saying so.
    type=click.Path(file_okay=False, readable=False, path_type=Path),
    default=state_dir,
    metavar="DIR",
    help="Where games and learnt wiring are saved. By default the installed table's.",
)
