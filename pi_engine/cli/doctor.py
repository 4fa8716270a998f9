"""`pi-table doctor`: checks the Pi and prints a remedy for each fault."""

import textwrap
from pathlib import Path

import click

from pi_engine.cli.real_table import config_option, state_option
from pi_engine.game.errors import Refusal
from pi_engine.hardware.doctor import examine
from pi_engine.hardware.doctor.findings import Severity

ROOT = Path("/")
COLOURS = {Severity.OK: "green", Severity.WARNING: "yellow", Severity.FAULT: "red"}


@click.command("doctor")
@config_option
@state_option
def command(config: Path | None, state: Path) -> None:
    """Check this Pi, and say how to put right what is wrong."""
    faults = []
    for topic, finding in examine(ROOT, config, state):
        severity, text = finding.severity, str(finding.words)
        mark = click.style(f"{severity:9}", COLOURS[severity])
        click.echo(f"{mark}{topic!s:11}{textwrap.indent(text, ' ' * 20).lstrip()}")
        if severity is Severity.FAULT:
            faults.append(str(topic))
    if faults:
        raise Refusal(f"Put right, from the top: {', '.join(faults)}.")
