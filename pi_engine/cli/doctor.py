import textwrap
from pathlib import Path

import click

from pi_engine.game.errors import Refusal
from pi_engine.hardware.diagnosis import Verdict, examine
from pi_engine.settings.places import config_file, state_dir

ROOT = Path("/")
COLOURS = {Verdict.OK: "green", Verdict.WARNING: "yellow", Verdict.FAULT: "red"}


@click.command("doctor")
@click.option("--config", type=click.Path(path_type=Path), metavar="FILE", help="The settings.")
@click.option("--state", type=click.Path(path_type=Path), metavar="DIR", help="The saved games.")
def command(config: Path | None, state: Path | None) -> None:
    """Check this Pi, and say how to put right what is wrong."""
    faults = []
    for topic, (verdict, text) in examine(ROOT, config or config_file(), state or state_dir()):
        mark = click.style(f"{verdict:9}", COLOURS[verdict])
        click.echo(f"{mark}{topic:11}{textwrap.indent(text, ' ' * 20).lstrip()}")
        if verdict is Verdict.FAULT:
            faults.append(topic)
    if faults:
        raise Refusal(f"Put right, from the top: {', '.join(faults)}.")
