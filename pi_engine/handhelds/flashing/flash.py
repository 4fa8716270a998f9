"""Makes a plugged-in Pico a unit, through mpremote."""

import hashlib
import io
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import TypeVar

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from pi_engine.handhelds.flashing import uf2
from pi_engine.handhelds.flashing.contents import OLDEST, WifiSettings, contents
from pi_engine.handhelds.flashing.uf2 import CannotFlash
from pi_engine.handhelds.transports import usb

HANDOVER_SECONDS = 1.5 * usb.SCAN_SECONDS
REBOOT_SECONDS = 20.0
ANSWER_SECONDS = 10.0

# A unit that is interrupted sets a timer to restart itself: see firmware/main.py.
STAY = "'restart' in globals() and restart.deinit()"
HAS_RADIO = "try:\n import network\n print(hasattr(network, 'WLAN'))\nexcept ImportError:\n pass"

Found = TypeVar("Found")
Tell = Callable[[str], None]


def flash(wifi: WifiSettings, device: str | None, micropython: Path | None, tell: Tell) -> None:
    if micropython:
        device = _install_micropython(uf2.read_image(micropython), device, tell)
    device = device or _the_only_pico()
    with _prompt(device) as pico:
        _check_version(pico)
        if wifi.networks and pico.exec(HAS_RADIO).strip() != b"True":
            tell("This Pico's MicroPython has no Wi-Fi, so the unit will work over USB only.")
        tell(f"Copying the firmware to {device}...")
        _copy(pico, contents(wifi))
        _leave_by(pico, "reset")


def _the_only_pico() -> str:
    if blank := uf2.find_drive() or uf2.find_unmounted():
        raise CannotFlash(f"This Pico needs MicroPython first.\n{uf2.remedy(blank.model)}")
    match usb.find_picos():
        case [device]:
            return device
        case []:
            raise CannotFlash(
                "No Pico is plugged in. Use a cable that carries data, not only power.\n"
                "If it has never had MicroPython, hold its BOOTSEL button while you plug it in."
            )
        case devices:
            raise CannotFlash(
                f"{len(devices)} Picos are plugged in: {', '.join(devices)}.\n"
                "Unplug the others, or name one with --device."
            )


def _install_micropython(image: uf2.Image, device: str | None, tell: Tell) -> str:
    """Copies MicroPython to the Pico, and returns the port on which it comes back."""
    if not (uf2.find_drive() or uf2.find_unmounted()):
        with _prompt(device or _the_only_pico()) as pico:
            _leave_by(pico, "bootloader")
        _wait_for(uf2.find_drive)
    drive = uf2.find_drive()
    if not drive:
        unmounted = uf2.find_unmounted()
        remedy = (
            f"Mount it with: sudo mount -o umask=0 {unmounted.path} /mnt"
            if unmounted
            else "Hold BOOTSEL while you plug it in"
        )
        raise CannotFlash(f"The Pico's drive is not mounted.\n{remedy}, then run this again.")
    others = set(usb.find_picos())
    tell(f"Installing {image.name}...")
    uf2.install(image, drive)
    if arrived := _wait_for(lambda: set(usb.find_picos()) - others):
        return arrived.pop()
    raise CannotFlash(
        f"The Pico did not come back with MicroPython. Is {image.name} that?\n"
        "If so, plug the Pico in afresh and run this again without --uf2."
    )


def _wait_for(find: Callable[[], Found]) -> Found:
    deadline = time.monotonic() + REBOOT_SECONDS
    while not (found := find()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return found


@contextmanager
def _prompt(device: str) -> Iterator[SerialTransport]:
    pico = _claim(device)
    try:
        # A running table sees the lock and lets go of the port.
        time.sleep(HANDOVER_SECONDS)
        # On failure mpremote prints what it heard, which may be the unit's key.
        with redirect_stdout(io.StringIO()):
            pico.enter_raw_repl(soft_reset=False, timeout_overall=ANSWER_SECONDS)
        pico.exec(STAY)
        yield pico
    except (TransportError, OSError) as error:
        cause = "".join(str(error).strip().splitlines()[-1:])
        raise CannotFlash(
            f"Flashing {device} failed: {cause}.\nPlug the Pico in afresh and run this again."
        ) from error
    finally:
        with suppress(OSError):
            pico.serial.close()


def _claim(device: str) -> SerialTransport:
    # A running table's own look at the lock can get in the way for an instant.
    for _ in range(3):
        with suppress(TransportError, ValueError):
            return SerialTransport(device, timeout=ANSWER_SECONDS)
        time.sleep(0.05)
    if not Path(device).exists():
        raise CannotFlash(f"There is no {device}. Leave out --device to have the Pico found.")
    if not os.access(device, os.R_OK | os.W_OK):
        raise CannotFlash(f"You may not use {device}. Join the group dialout and log in again.")
    raise CannotFlash(f"Cannot open {device}. Close any other program that is using the Pico.")


def _check_version(pico: SerialTransport) -> None:
    pico.exec("import sys")
    version = pico.eval("tuple(sys.implementation.version[:2])")
    if version < OLDEST:
        machine = pico.eval("getattr(sys.implementation, '_machine', '')")
        raise CannotFlash(
            "This Pico has MicroPython {}.{}, and a unit needs {}.{} or later.\n".format(
                *version, *OLDEST
            )
            + uf2.remedy(*(model for model in uf2.MODELS if model.chip in machine))
        )


def _copy(pico: SerialTransport, files: dict[str, bytes]) -> None:
    # Cut short, this leaves a Pico at its prompt, not one that runs half of each release.
    if pico.fs_exists("main.py"):
        pico.fs_rmfile("main.py")
    for name, data in files.items():
        pico.fs_writefile(name, data)
        if pico.fs_hashfile(name, "sha256") != hashlib.sha256(data).digest():
            raise TransportError(f"{name} arrived damaged")


def _leave_by(pico: SerialTransport, function: str) -> None:
    """The pause lets the Pico acknowledge the order before its port goes."""
    pico.exec_raw_no_follow(f"import machine, time; time.sleep_ms(100); machine.{function}()")
