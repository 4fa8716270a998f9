"""The files that make a Pico a unit."""

import secrets
from pathlib import Path

import msgspec

from pi_engine.bundle import bundled
from pi_engine.handhelds.protocol.link import TCP_PORT
from pi_engine.hardware.system.root_commands import check_wifi
from pi_engine.text.catalogues import LANGUAGES, catalogue

OLDEST = (1, 29)
"""The MicroPython that the tests run the firmware on."""
KEY_FILE = "key.txt"
WIFI_FILE = "wifi.json"


class WifiLogin(msgspec.Struct, frozen=True):
    """One network's name and password."""

    ssid: str
    password: str
    """Empty on an open network."""

    def __post_init__(self) -> None:
        check_wifi(self.ssid, self.password)


class WifiSettings(msgspec.Struct, frozen=True):
    """The networks that a unit tries, and where it looks for the table."""

    networks: tuple[WifiLogin, ...] = ()
    address: str | None = None
    port: int = TCP_PORT
    country: str | None = None


def contents(wifi: WifiSettings) -> dict[str, bytes]:
    """A unit's files by name, with a fresh key. main.py is last, to start only a whole firmware."""
    folder = bundled("firmware")
    paths = sorted([*folder.glob("*.py"), *folder.glob("*.font")], key=_copying_order)
    own = {KEY_FILE: secrets.token_hex(16).encode(), WIFI_FILE: msgspec.json.encode(wifi)}
    return own | _words(paths) | {path.name: path.read_bytes() for path in paths}


def _words(paths: list[Path]) -> dict[str, bytes]:
    """What the firmware says by itself, in each language."""
    from babel.messages.extract import extract_from_file  # Slow to import.

    sources = [path for path in paths if path.suffix == ".py"]
    said = [
        str(found[1])
        for path in sources
        for found in extract_from_file("python", path, {"say": None, "to_say": None})
    ]
    return {
        f"{code}.words": msgspec.json.encode(
            {
                english: words
                for english in said
                if (words := catalogue(code).gettext(english)) != english
            }
        )
        for code in LANGUAGES
    }


def _copying_order(path: Path) -> tuple[bool, str]:
    return path.name == "main.py", path.name


def unpack(wifi: WifiSettings, folder: Path) -> None:
    """Fills a simulated unit's flash memory. A key that is there stays, and with it the seat."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in contents(wifi).items():
        if name != KEY_FILE or not (folder / name).exists():
            (folder / name).write_bytes(data)
