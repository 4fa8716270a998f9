"""Finds the slips in a card's YAML, with the parser that cloud-init uses.

Only `pi-table card` imports this: the installer runs before the Pi has any library.
No message quotes a line, which may be a password.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from pi_engine.installer import imager
from pi_engine.installer.pi import InstallError

_SHORTEST_PASSWORD = 8
_REMEDY = "Indent evenly with spaces and put passwords in quotes, or write the card again."


def check(folder: Path) -> list[str]:
    """Refuses a file that the Pi cannot parse. Returns a warning if its Wi-Fi looks wrong."""
    if imager.has_cloud_config(folder):
        _parse(folder / "user-data")
    file = folder / "network-config"
    network = _parse(file) if file.is_file() else None
    if imager.has_wifi(folder) and not _has_sound_wifi(network):
        return [f"The Wi-Fi in {file.name} is misshapen, or its password is too short.\n{_REMEDY}"]
    return []


def _parse(file: Path) -> object:
    try:
        return yaml.safe_load(file.read_text("utf-8"))
    except (UnicodeDecodeError, yaml.reader.ReaderError):
        fault, remedy = "is not plain UTF-8", "Save it again as plain UTF-8."
    except yaml.MarkedYAMLError as error:
        assert error.problem_mark
        fault, remedy = f"has a slip in or before line {error.problem_mark.line + 1}", _REMEDY
    except ValueError:
        fault, remedy = "has a word that YAML takes for a bad date or number", _REMEDY
    raise InstallError(f"{file} {fault}, so the Pi would ignore it.\n{remedy}")


def _has_sound_wifi(config: Any) -> bool:
    with suppress(AttributeError, KeyError, TypeError):  # A key is missing, or at the wrong depth.
        radios = config.get("network", config)["wifis"]
        wifis = [
            wifi
            for name, radio in radios.items()
            if name != "renderer"
            for wifi in radio["access-points"].values()
        ]
        passwords = [value for wifi in wifis for key, value in wifi.items() if key == "password"]
        return bool(wifis) and all(len(str(each)) >= _SHORTEST_PASSWORD for each in passwords)
    return False
