import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import msgspec

from pi_engine.game.city import standard_city
from pi_engine.hardware.wired import effective_wiring
from pi_engine.lights.wiring import Wiring
from pi_engine.settings.keys import Settings
from pi_engine.settings.names import load_city
from pi_engine.settings.reader import load


@click.command("check-config")
@click.argument("file", type=click.Path(path_type=Path))
def command(file: Path) -> None:
    """Check a settings file, and print the settings as they take effect."""
    settings = load(file)
    load_city(settings)
    click.echo(json.dumps(in_effect(settings, None), indent=2, ensure_ascii=False))


def in_effect(settings: Settings, learnt: Wiring | None) -> dict[str, Any]:
    locations = standard_city().locations
    wiring = effective_wiring(settings, learnt)
    rotation, mirrored, serpentine = map(_one_if_alike, zip(*wiring.mounts, strict=True))
    shown: dict[str, Any] = msgspec.to_builtins(settings)
    shown["buttons"]["pins"] = dict(zip(locations, wiring.pins, strict=True))
    shown["leds"] |= {
        "chain": [locations[index] for index in wiring.chain],
        "rotation": rotation,
        "mirrored": mirrored,
        "serpentine": serpentine,
        "colour_order": wiring.colour_order,
    }
    return shown


def _one_if_alike(values: Sequence[int]) -> int | Sequence[int]:
    return values[0] if len(set(values)) == 1 else values
