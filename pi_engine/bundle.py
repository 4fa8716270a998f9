"""Finds the folders that lie beside the package in a checkout and inside it in a wheel."""

from pathlib import Path
from typing import Literal


def bundled(folder: Literal["firmware", "systemd"]) -> Path:
    package = Path(__file__).parent
    inside = package / "bundled" / folder
    return inside if inside.is_dir() else package.parent / folder
