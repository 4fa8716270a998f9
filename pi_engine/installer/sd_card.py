"""Adds the table to a card that Raspberry Pi Imager has written.

Imager's own files are never touched. cloud-init also reads `vendor-data`, which Imager leaves out.
"""

import io
import os
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from pi_engine.installer import boot_config, hotspot, imager
from pi_engine.installer.pi import InstallError, write_whole
from pi_engine.installer.source import source_files

PRODUCT = "pi-table.zip"
LOG = "pi-table.log"
HOOK = "vendor-data"
HOTSPOT = "hotspot.toml"
"""In the archive: the hotspot's name and password, or as much of them as is to change."""
_START = "__main__.py"

# A boothook runs at every boot, so a power cut cannot lose the step as it could a runcmd.
# It is not ordered after cloud-final.service, which never starts on a card with no user.
_HOOK = f"""#cloud-boothook
#!/bin/sh
# Written by pi-table card. It does nothing once {PRODUCT} has installed itself and gone.
[ -e /boot/firmware/{PRODUCT} ] || exit 0
exec systemd-run --no-block --unit=pi-table-card --property=After=cloud-config.service \\
    /usr/bin/python3 /boot/firmware/{PRODUCT}
""".encode()
# cloud-init reads the hook only at a card's first start, and keeps a copy for later starts.
_NEVER_BEGUN = (
    b"Not begun. If the Pi has been on for ten minutes, either it does not start at all (its\n"
    b"green light never flickers), or it had started with this card before pi-table card was run.\n"
    b"Check its power supply, write the card again with Imager, and run pi-table card at once.\n"
)
_TO_BEGIN_AGAIN = b"Waiting for the Pi to start with this card.\n"


def prepare(folder: Path, board: str, own: dict[str, str]) -> dict[str, str]:
    """Writes the table to the card, and returns the hotspot's "name" and "password" on it.

    `own` has those that the owner chose. A card that is a table already keeps the others.
    """
    imager.check(folder)
    _check_hook(folder / HOOK)
    hotspot.check(own)
    if "name" in own and imager.knows_wifi(folder, own["name"]):
        raise InstallError(
            f"{own['name']} is the Wi-Fi that you gave Imager.\n"
            "The hotspot is a network of the table's own, so give it another name."
        )
    waiting = tomllib.loads(_waiting(folder, HOTSPOT))
    details = ({} if is_table(folder) else hotspot.new_details()) | waiting | own
    log = _TO_BEGIN_AGAIN if _has_run_hook(folder) else _NEVER_BEGUN
    for name, content in {PRODUCT: _product(board, details), HOOK: _HOOK, LOG: log}.items():
        try:
            write_whole(folder / name, content)
        except OSError as error:
            raise InstallError(
                f"{name} cannot be written to {folder}: {error.strerror}.\n"
                "See that the card has 2 MB free and that its adapter's lock is off."
            ) from None
    if hasattr(os, "sync"):
        os.sync()
    return details


def is_table(folder: Path) -> bool:
    """Whether the installer has run on this card."""
    return (folder / Path(boot_config.BACKUP).name).exists()


def waiting_board(folder: Path) -> str | None:
    """The board that an earlier run put on the card."""
    call = re.search(r"main\('(\w+)'\)", _waiting(folder, _START))
    return call[1] if call else None


def is_too_late(folder: Path) -> bool:
    """Whether the card seems to have first started without the hook, which then never runs."""
    return imager.has_started(folder) and not _has_run_hook(folder)


def warnings(folder: Path) -> list[str]:
    """Lists what the owner will miss with this card, each with its remedy."""
    found = []
    if not imager.has_wifi(folder):
        found.append("The card has no Wi-Fi. Connect a network cable, or the Pi cannot install.")
    if not imager.wifi_country(folder):
        found.append(
            f"The card has no Wi-Fi country, so there will be no hotspot.\n{imager.GIVE_A_COUNTRY}"
        )
    if not imager.has_user(folder):
        found.append(
            "The card has no user. The table works without one, but nobody can log in over SSH.\n"
            "If you want to, write the card again and give Imager a user."
        )
    return found


def _check_hook(file: Path) -> None:
    hook = file.read_bytes() if file.is_file() else b""
    if hook.strip() and b"pi-table card" not in hook:
        raise InstallError(
            f"{file} is somebody else's, and the table needs that name.\n"
            "Move what it does into user-data, or run the installer on the Pi instead."
        )


def _has_run_hook(folder: Path) -> bool:
    log = folder / LOG
    return log.is_file() and not log.read_bytes().startswith(b"Not begun.")


def _waiting(folder: Path, name: str) -> str:
    """Reads a file of the archive that an earlier run put on the card, if there is one."""
    with suppress(OSError, BadZipFile, KeyError), ZipFile(folder / PRODUCT) as archive:
        return archive.read(name).decode()
    return ""


def _product(board: str, details: dict[str, str]) -> bytes:
    """Packs an archive that Python can run. It has no dates, so the same source packs the same."""
    start = f"from pi_engine.installer.first_boot import main\n\nmain({board!r})\n"
    archive = io.BytesIO()
    with ZipFile(archive, "w") as files:
        files.writestr(ZipInfo(_START), start)
        files.writestr(ZipInfo(HOTSPOT), hotspot.as_toml(details))
        for name, path in source_files().items():
            files.writestr(ZipInfo(name), path.read_bytes(), ZIP_DEFLATED)
    return archive.getvalue()
