"""Installs, upgrades or removes the P.I. table on a Raspberry Pi: sudo python3 systemd/install.py

It runs before anything is installed, so it uses only the standard library.
"""

import argparse
import os
import re
import secrets
import shlex
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Template

HERE = Path(__file__).resolve().parent
RELEASES = ("bookworm", "trixie")
PACKAGES = (
    "python3-venv",
    "python3-dev",
    "build-essential",
    "network-manager",
    "dnsmasq-base",
    "polkitd",
)
UNITS = ("pi-table-leds.service", "pi-table.service")

VENV = "/opt/pi-table"
COMMAND = "/usr/local/bin/pi-table"
SETTINGS = "/etc/pi-table/table.toml"
HOTSPOT = "/etc/pi-table/hotspot.toml"
PROFILE = "/etc/NetworkManager/system-connections/pi-table-hotspot.nmconnection"
BOOT = "/boot/firmware/config.txt"
BACKUP = f"{BOOT}.before-pi-table"
COPIES = {
    **{unit: f"/etc/systemd/system/{unit}" for unit in UNITS},
    # Before ModemManager's own rules, which are numbered from 77.
    "udev.rules": "/etc/udev/rules.d/70-pi-table.rules",
    "polkit.rules": "/etc/polkit-1/rules.d/50-pi-table.rules",
    "sysusers.conf": "/etc/sysusers.d/pi-table.conf",
    "modprobe.conf": "/etc/modprobe.d/pi-table.conf",
}


class Stop(Exception):
    """The installer cannot go on. The message names the cause and the remedy."""


@dataclass(frozen=True)
class Pi:
    """Every change goes through here, so that a dry run can list them and make none."""

    root: Path
    execute: Callable[[Sequence[str]], int]
    dry: bool

    def at(self, path: str) -> Path:
        return self.root / path.lstrip("/")

    def read(self, path: str) -> bytes:
        return self.at(path).read_bytes() if self.at(path).exists() else b""

    def run(self, *command: str, needed: bool = True) -> None:
        print(f"run    {shlex.join(command)}", flush=True)
        if not self.dry and self.execute(command) != 0 and needed:
            raise Stop(
                f"This failed: {shlex.join(command)}\n"
                "Put right what it reports above, then run the installer again."
            )

    def write(self, path: str, content: bytes, mode: int = 0o644) -> None:
        """Whole or not at all: half a config.txt would not boot."""
        if self.read(path) == content:
            return
        print(f"write  {path}")
        if self.dry:
            return
        draft = self.at(f"{path}.new")
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        draft.touch(mode)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.at(path))

    def remove(self, path: str) -> None:
        target = self.at(path)
        if not os.path.lexists(target):
            return
        print(f"remove {path}")
        if self.dry:
            return
        if target.is_dir():
            shutil.rmtree(target)
        else:
            target.unlink()


def install(pi: Pi) -> str:
    check_system(pi)
    name, password = hotspot_details(pi)
    upgrading = pi.at(COPIES[UNITS[-1]]).exists()

    # What needs the internet comes first, so that a failed download changes no settings.
    pi.run("apt-get", "update")
    pi.run("apt-get", "install", "--yes", "--no-install-recommends", *PACKAGES)
    pi.run("/usr/bin/python3", "-m", "venv", VENV)
    pi.run(f"{VENV}/bin/python", "-m", "pip", "install", "--upgrade", f"{HERE.parent}[pi]")
    pi.run("ln", "-sfn", f"{VENV}/bin/pi-table", COMMAND)

    for source, target in COPIES.items():
        pi.write(target, (HERE / source).read_bytes())
    pi.run("systemd-sysusers", COPIES["sysusers.conf"])
    if not pi.at(SETTINGS).exists():
        pi.write(SETTINGS, (HERE / "table.toml").read_bytes())
    install_hotspot(pi, name, password)
    boot_changed = silence_audio(pi)

    pi.run("udevadm", "control", "--reload")
    pi.run("systemctl", "daemon-reload")
    pi.run("systemctl", "enable", *UNITS)
    if upgrading and not boot_changed:
        pi.run("systemctl", "restart", *UNITS)
        ending = "Upgraded. The table is running again."
    else:
        ending = "Installed. Start the table with: sudo reboot"
    return f"Hotspot:  {name}\nPassword: {password}\nSettings: {SETTINGS}\n{ending}"


def uninstall(pi: Pi) -> str:
    if units := [unit for unit in UNITS if pi.at(COPIES[unit]).exists()]:
        pi.run("systemctl", "stop", *units)
        pi.run("systemctl", "disable", *units)
    for path in (*COPIES.values(), PROFILE, COMMAND, VENV):
        pi.remove(path)
    pi.write(BOOT, with_audio_restored(pi.read(BOOT)))
    pi.run("systemctl", "daemon-reload")
    pi.run("nmcli", "connection", "reload", needed=False)
    return (
        "Removed. Games in /var/lib/pi-table, settings in /etc/pi-table and the user pi-table\n"
        "were kept. On-board audio returns at the next boot."
    )


def check_system(pi: Pi) -> None:
    if not (HERE.parent / "pyproject.toml").exists():
        raise Stop("The installer needs the whole repository. Copy that, and run it from there.")
    if b"Raspberry Pi" not in pi.read("/proc/device-tree/model"):
        raise Stop("This is not a Raspberry Pi. To play on this computer, run: make sim")
    release = re.search(rb'^VERSION_CODENAME="?(\w+)', pi.read("/etc/os-release"), re.MULTILINE)
    # A 32-bit system may run on a 64-bit kernel, so uname cannot tell.
    is_64_bit = pi.at("/usr/lib/aarch64-linux-gnu").is_dir()
    if not (release and release[1].decode() in RELEASES and is_64_bit and pi.at(BOOT).exists()):
        raise Stop(
            "The table needs 64-bit Raspberry Pi OS, Bookworm or Trixie.\n"
            "Write Raspberry Pi OS Lite (64-bit) to the card with Raspberry Pi Imager."
        )


def hotspot_details(pi: Pi) -> tuple[str, str]:
    if not pi.at(HOTSPOT).exists():
        unmistakable = "abcdefghjkmnpqrstuvwxyz23456789"
        password = "".join(secrets.choice(unmistakable) for _ in range(12))
        return f"PI-Table-{secrets.token_hex(2).upper()}", password
    remedy = Stop(
        f'{HOTSPOT} needs name = "..." (1 to 32 characters) and password = "..." (8 to 63), in\n'
        "ASCII without \\ or ; or a space at either end. Correct it, or delete it to get new ones."
    )
    try:
        details = tomllib.loads(pi.at(HOTSPOT).read_text("utf-8-sig"))
    except ValueError:
        raise remedy from None
    for key, length in (("name", "{1,32}"), ("password", "{8,63}")):
        value = details.get(key)
        if not isinstance(value, str) or not re.fullmatch(rf"[ -:<-\[\]-~]{length}", value):
            raise remedy
        if value != value.strip():
            raise remedy
    return details["name"], details["password"]


def install_hotspot(pi: Pi, name: str, password: str) -> None:
    if not pi.at(HOTSPOT).exists():
        details = (
            "# The table's own Wi-Fi. After a change, run the installer again and reboot.\n"
            f'name = "{name}"\npassword = "{password}"\n'
        )
        pi.write(HOTSPOT, details.encode(), 0o640)
    pi.run("chgrp", "pi-table", HOTSPOT)
    template = Template((HERE / "hotspot.nmconnection").read_text("utf-8"))
    # NetworkManager ignores a profile that others can read.
    pi.write(PROFILE, template.substitute(name=name, password=password).encode(), 0o600)
    pi.run("nmcli", "connection", "reload", needed=False)


def silence_audio(pi: Pi) -> bool:
    """Whether config.txt had to change."""
    before = pi.read(BOOT)
    after = with_audio_off(before)
    if not pi.at(BACKUP).exists():
        pi.write(BACKUP, before)
    pi.write(BOOT, after)
    return after != before


def with_audio_off(config: bytes) -> bytes:
    # In place, because further down, after a dtoverlay line, `audio` means that overlay's audio.
    audio_on = rb"(?m)^([ \t]*dtparam=(?:\S*,)?)audio(?:=(?:on|true|yes|1))?((?:[, \t].*?)?)(\r?)$"
    return re.sub(audio_on, rb"# before pi-table: \g<0>\n\1audio=off\2\3", config)


def with_audio_restored(config: bytes) -> bytes:
    return re.sub(rb"(?m)^# before pi-table: (.*)\n.*audio=off.*$", rb"\1", config)


def main(
    arguments: Sequence[str] | None = None,
    root: Path = Path("/"),
    execute: Callable[[Sequence[str]], int] = subprocess.call,
) -> int:
    parser = argparse.ArgumentParser(description="Install the P.I. table, or upgrade it.")
    parser.add_argument("--dry-run", action="store_true", help="list the changes and make none")
    parser.add_argument("--uninstall", action="store_true", help="keeps games and settings")
    options = parser.parse_args(arguments)
    pi = Pi(root, execute, options.dry_run)
    try:
        if not os.access(pi.at("/etc"), os.W_OK):
            raise Stop("The installer needs root. Put sudo before the command.")
        summary = uninstall(pi) if options.uninstall else install(pi)
    except Stop as stop:
        print(stop, file=sys.stderr)
        return 1
    except OSError as error:
        print(f"{error}\nPut that right, then run the installer again.", file=sys.stderr)
        return 1
    print("\nThat was a dry run: nothing was changed." if pi.dry else f"\n{summary}")
    return 0


if __name__ == "__main__":
    # The game's own user must be able to read what is installed.
    os.umask(0o022)
    sys.exit(main())
