"""Reads what Raspberry Pi Imager left on an SD card, and says what would keep a Pi from installing.

The installer reads them too, before it has a library for YAML. Imager writes one key a line.
"""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path

from pi_engine.installer.pi import InstallError

_WRITE_IT = "Write Raspberry Pi OS Lite (64-bit, Trixie) with Raspberry Pi Imager 2."
GIVE_A_COUNTRY = "Write the card again, and choose your capital city in Imager."


def check(folder: Path) -> None:
    """Refuses a boot folder with which the Pi is sure not to install the table."""

    def has(*names: str) -> bool:
        return all((folder / name).is_file() for name in names)

    if not has("config.txt", "cmdline.txt"):
        raise InstallError(
            f"{folder} is not a Raspberry Pi's boot folder: it lacks config.txt or cmdline.txt.\n"
            "After Imager has finished, put the card in again and name its drive, bootfs."
        )
    if b"Raspberry Pi reference" not in _read(folder / "issue.txt"):
        raise InstallError(f"The system on {folder} is not Raspberry Pi OS.\n{_WRITE_IT}")
    if not has("user-data", "meta-data") or b"cloud-init=disabled" in _kernel_options(folder):
        raise InstallError(f"The system on {folder} has no cloud-init to set it up.\n{_WRITE_IT}")
    if has("firstrun.sh"):
        raise InstallError(
            f"Imager 1 wrote {folder}, and the Pi would ignore its settings.\n{_WRITE_IT}"
        )
    if has("kernel7.img"):
        raise InstallError(f"The system on {folder} is a 32-bit one.\n{_WRITE_IT}")
    _check_user_data(folder / "user-data")
    if has_wifi(folder) and not wifi_country(folder):
        raise InstallError(
            f"{folder} has a Wi-Fi but no country, so the Pi's radio would stay off.\n"
            f"{GIVE_A_COUNTRY}"
        )


def _check_user_data(file: Path) -> None:
    content = file.read_bytes()
    if content.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE)):
        raise InstallError(
            f"{file} starts with a byte order mark, so the Pi would ignore it.\n"
            "Save it again as plain UTF-8."
        )
    # cloud-init tells a file's kind by its first words, in any case and after any blank lines.
    kinds = (b"#cloud-", b"#!", b"#include", b"## template:", b"content-type:", b"mime-version:")
    if content.strip() and not content.lstrip().lower().startswith(kinds):
        raise InstallError(
            f"{file} lacks its first line, so the Pi would ignore it.\n"
            "Put this line at the very top: #cloud-config"
        )


def has_cloud_config(folder: Path) -> bool:
    """Whether `user-data` is YAML, and not a script or another kind of file."""
    return _read(folder / "user-data").lstrip().lower().startswith(b"#cloud-config")


def host_name(folder: Path) -> str:
    given = re.search(rb"(?m)^hostname: *[\"']?([\w-]+)", _read(folder / "user-data"))
    return given[1].decode() if given else "raspberrypi"


def has_user(folder: Path) -> bool:
    in_user_data = re.search(rb"(?m)^users?:", _read(folder / "user-data"))
    return bool(in_user_data or _read(folder / "userconf.txt") or _read(folder / "userconf"))


def has_wifi(folder: Path) -> bool:
    return bool(re.search(rb"(?m)^[^#\n]*access-points", _read(folder / "network-config")))


def knows_wifi(folder: Path, name: str) -> bool:
    """Whether the Pi will join a Wi-Fi of this name."""
    networks = _read(folder / "network-config").partition(b"access-points")[2]
    return bool(re.search(rb"(?m)^ +([\"']?)%b\1:\s*(\{.*)?$" % re.escape(name.encode()), networks))


def wifi_country(folder: Path) -> str | None:
    """The country's two letters, from the kernel's options or else from the Wi-Fi's settings."""
    given = re.search(
        rb"(?m)^[^#\n]*?(?:cfg80211\.ieee80211_regdom=|regulatory-domain: *[\"']?)([A-Za-z]{2})\b",
        _read(folder / "cmdline.txt") + b"\n" + _read(folder / "network-config"),
    )
    return given[1].decode().upper() if given else None


def has_started(folder: Path) -> bool:
    """Whether a Pi seems to have started with the card. Its first start removes this option."""
    return b"resize" not in _kernel_options(folder)


def _kernel_options(folder: Path) -> list[bytes]:
    return _read(folder / "cmdline.txt").split()


def _read(file: Path) -> bytes:
    return file.read_bytes() if file.is_file() else b""
