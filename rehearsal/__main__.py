"""Plays the acts in guest/. Each is one boot of a guest that has no network card."""

import os
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import click

from rehearsal.image import HERE, blank_disk, card_from, run, script_disk

TOOLS = {
    "debootstrap": "debootstrap",
    "eatmydata": "eatmydata",
    "mcopy": "mtools",
    "mkfs.vfat": "dosfstools",
    "qemu-img": "qemu-utils",
    "qemu-system-x86_64": "qemu-system-x86",
}
# Each act, and the one whose disk and card it starts from.
ACTS = {
    "first_boot": None,
    "evening": "first_boot",
    "slow_router": "evening",
    "next_day": "slow_router",
    "set_up": "next_day",
    "interrupted_upgrade": None,
    "upgrade": "interrupted_upgrade",
    "bare_card": None,
}
# cloud-init takes long, and only these acts have anything to do with it.
WITH_CLOUD_INIT = ("first_boot", "evening", "bare_card")
FOR_SPEED = (
    # With addresses that stay the same, qemu translates a library once and not for each process.
    "norandmaps mitigations=off init_on_alloc=0 cryptomgr.notests tsc=reliable nowatchdog quiet "
    "modprobe.blacklist=kvm_amd,ata_piix,ata_generic,floppy,i2c_piix4,pcspkr,psmouse,evdev,button"
)
LEAST_SOUND_BYTES = 50_000
LONGEST_ACT_SECONDS = 5400


@click.command()
@click.argument("acts", nargs=-1, type=click.Choice(list(ACTS)))
@click.option("--cache", type=click.Path(path_type=Path), default=".tools/rehearsal")
@click.option("--stay", is_flag=True, help="After a failure, keep a shell on ACT.sock.")
@click.option("--refresh", is_flag=True, help="Copy the checkout over the installed table first.")
@click.option("--busy-host", is_flag=True, help="Slower, but the host's load causes no time-outs.")
def main(acts: tuple[str, ...], cache: Path, stay: bool, refresh: bool, busy_host: bool) -> None:
    """Play all the acts, or only ACTS from the disks that the last rehearsal left."""
    if missing := [package for tool, package in TOOLS.items() if not shutil.which(tool)]:
        sys.exit(f"First run: sudo apt install {' '.join(missing)}")
    if os.geteuid():
        sys.exit("Building the guest takes root: sudo make rehearse")
    cache = cache.resolve()
    cache.mkdir(parents=True, exist_ok=True)
    began = time.monotonic()
    blank, script = blank_disk(cache), script_disk(cache)
    play = partial(_play, cache=cache, script=script, stay=stay, refresh=refresh, busy=busy_host)

    def first_fault(series: list[str]) -> str | None:
        for act in series:
            print(f"{act} begins, after {time.monotonic() - began:.0f} s.", flush=True)
            _prepare_disks(act, cache, blank)
            if not play(act):
                return f"{act} failed. The guest's console is in {cache / act}.log"
            if fault := _fault_seen_from_outside(act, cache):
                return fault
        return None

    with ThreadPoolExecutor(os.cpu_count()) as guests:
        if faults := list(filter(None, guests.map(first_fault, _in_series(acts or tuple(ACTS))))):
            sys.exit("\n".join(faults))
    print(f"{', '.join(acts) or 'The whole rehearsal'} passed in {time.monotonic() - began:.0f} s.")


def _in_series(acts: tuple[str, ...]) -> list[list[str]]:
    """Groups the acts that hand a disk on to each other. The groups can be played side by side."""
    series: list[list[str]] = []
    for act in ACTS:
        if ACTS[act] is None:
            series.append([])
        if act in acts:
            series[-1].append(act)
    return series


def _fault_seen_from_outside(act: str, cache: Path) -> str | None:
    """Checks what an act has left on the card or sent to the speaker."""
    if act == "first_boot":
        log = run("mtype", "-i", cache / f"{act}.card", "::pi-table.log").decode()
        if "Installed." not in log:
            return f"A laptop would read this on the card:\n{log}"
        print(f"{act}: A laptop can read the log on the card.")
    if act == "next_day":
        sound = (cache / "speaker.wav").read_bytes()
        if len(sound) - sound.count(0) < LEAST_SOUND_BYTES:
            return "The USB speaker stayed silent."
        print(f"{act}: The table spoke through the USB speaker.")
    return None


def _prepare_disks(act: str, cache: Path, blank: Path) -> None:
    """Gives the act copies of what the act before it left, or else a blank disk and a new card."""
    disk, card = cache / f"{act}.qcow2", cache / f"{act}.card"
    if before := ACTS[act]:
        run("qemu-img", "create", "-f", "qcow2", "-F", "qcow2", "-b", f"{before}.qcow2", disk)
        shutil.copy(cache / f"{before}.card", card)
        return
    run("qemu-img", "create", "-f", "qcow2", "-F", "raw", "-b", blank, disk)
    shutil.rmtree(boot := cache / f"{act}.bootfs", ignore_errors=True)
    shutil.copytree(HERE / "imager", boot)
    if act == "bare_card":
        _leave_out_user_and_wifi(boot)
    if act in WITH_CLOUD_INIT:
        # The acts know the hotspot only as its owner does, from what this printed.
        printed = run(sys.executable, "-m", "pi_engine", "card", boot)
        (boot / "printed.txt").write_bytes(printed)
    card_from(boot, card)


def _leave_out_user_and_wifi(boot: Path) -> None:
    """Makes Imager's files what they are if it is given only a capital city."""
    (boot / "user-data").write_text("#cloud-config\nruncmd: [rfkill unblock wifi]\n")
    (boot / "network-config").write_text("network: {version: 2}\n")
    words = (boot / "cmdline.txt").read_text().strip()
    (boot / "cmdline.txt").write_text(f"{words} cfg80211.ieee80211_regdom=GB\n")


def _play(act: str, cache: Path, script: Path, stay: bool, refresh: bool, busy: bool) -> bool:
    """Boots the guest, prints what it proves, and returns whether the act passed."""
    [kernel], [initrd] = cache.glob("root/boot/vmlinuz-*"), cache.glob("root/boot/initrd.img-*")
    words = (HERE / "imager/cmdline.txt").read_text().strip()
    if act not in WITH_CLOUD_INIT:
        words += " cloud-init=disabled"
    if refresh:
        words += " refresh"
    command = [
        "qemu-system-x86_64",
        # Without KVM, which a host that is itself a virtual machine may offer but cannot boot with.
        *("-accel", "tcg", "-m", "1024", "-nodefaults", "-nic", "none", "-display", "none"),
        # Under qemu 7.2 the kernel can panic with garbled flags, apparently from a cmpxchg16b.
        *("-cpu", "qemu64,-cx16"),
        *("-no-reboot", "-kernel", str(kernel), "-initrd", str(initrd)),
        *("-append", f"{words} {FOR_SPEED} panic=-1 systemd.debug_shell=ttyS2 act={act}"),
        *("-drive", f"if=virtio,file={act}.qcow2"),
        *("-drive", f"if=virtio,format=raw,file={act}.card"),
        *("-drive", f"if=virtio,format=raw,readonly=on,file={script.name}"),
        *("-serial", f"file:{act}.log", "-serial", "stdio"),
        *("-serial", f"unix:{act}.sock,server=on,wait=off", "-device", "virtio-rng-pci"),
    ]
    if busy:
        # The guest's clock then counts its instructions, one to a nanosecond.
        command += ("-icount", "shift=0")
    if act == "next_day":
        command += ("-device", "qemu-xhci", "-device", "usb-audio,audiodev=speaker")
        command += ("-audiodev", "wav,id=speaker,path=speaker.wav")
    with subprocess.Popen(
        command, cwd=cache, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as guest:
        assert guest.stdout
        limit = threading.Timer(LONGEST_ACT_SECONDS, guest.kill)
        limit.start()
        last = ""
        try:
            for line in guest.stdout:
                print(f"{act}:", last := line.rstrip(), flush=True)
                if last == "PULL THE PLUG":
                    return True
                if last == "FAILED" and not stay:
                    return False
            return guest.wait() == 0 and last == "SWITCHING OFF"
        finally:
            limit.cancel()
            guest.kill()


main()
