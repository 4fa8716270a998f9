"""`handheld flash` through the real mpremote, against MicroPython's own REPL on a pty."""

import json
import os
import struct
import subprocess
import threading
import tty

import pytest
from click.testing import CliRunner

from pi_engine.bundle import bundled
from pi_engine.cli import handheld, main
from pi_engine.handhelds.flashing import flash, uf2
from pi_engine.handhelds.flashing.contents import WifiLogin, WifiSettings, contents
from pi_engine.handhelds.simulator.pico import Pico
from pi_engine.handhelds.transports import usb
from pi_engine.settings.hotspot import Hotspot
from tests.firmware.conftest import HOME
from tests.firmware.hands import Hands
from tests.hardware.fake_pi import eventually

MACHINE = "def reset(): open('was-reset', 'w')\ndef bootloader(): open('in-bootloader', 'w')\n"
INTERRUPTED = "class restart:\n def deinit(): open('kept-from-restarting', 'w')"
RP2040, RP2350 = 0xE48BFF56, 0xE48BFF59


class Desk:
    """A computer with a USB bus and a place where drives appear."""

    def __init__(self, micropython, root):
        self.micropython, self.root, self.running = micropython, root, []
        for folder in "ports", "rom":
            (root / folder).mkdir()
        (root / "rom" / "machine.py").write_text(MACHINE)

    def plug(self, name="pico"):
        memory = self.root / name
        memory.mkdir(exist_ok=True)
        near, far = os.openpty()
        tty.setraw(far)
        env = {"MICROPYPATH": str(self.root / "rom"), "HOME": str(self.root)}
        repl = subprocess.Popen(
            [self.micropython, "-i", "-c", INTERRUPTED],
            cwd=memory,
            env=env,
            stdin=near,
            stdout=near,
        )
        self.running.append((repl, near, far))
        (self.root / "ports" / name).symlink_to(os.ttyname(far))
        return memory

    def bootsel(self, label):
        drive = self.root / "media" / "ann" / label
        drive.mkdir(parents=True)
        (drive / "INFO_UF2.TXT").write_text(f"UF2 Bootloader v3.0\nBoard-ID: {label}\n")
        return drive

    def image(self, family, blocks=3):
        heads = [(0x0A324655, 0x9E5D5157, 0x2000, 0, 256, n, 3, family) for n in range(blocks)]
        path = self.root / "micropython.uf2"
        path.write_bytes(b"".join(struct.pack("<8I476xI", *head, 0x0AB16F30) for head in heads))
        return path


@pytest.fixture
def desk(micropython, tmp_path, monkeypatch):
    monkeypatch.setenv(usb.PORTS_VARIABLE, str(tmp_path / "ports"))
    monkeypatch.setattr(uf2, "ROOT", tmp_path)
    monkeypatch.setattr(flash, "HANDOVER_SECONDS", 0)
    monkeypatch.setattr(handheld, "read_hotspot", lambda: None)
    monkeypatch.setattr(handheld, "config_file", lambda: None)
    desk = Desk(micropython, tmp_path)
    yield desk
    for repl, *ends in desk.running:
        repl.kill()
        repl.wait()
        for end in ends:
            os.close(end)


def run(*arguments, typed=""):
    arguments = ["handheld", "flash", *map(str, arguments)]
    return CliRunner().invoke(main, arguments, input=typed, catch_exceptions=False)


def test_a_flashed_pico_boots_and_joins_the_table(desk, script, monkeypatch):
    monkeypatch.setattr(handheld, "read_hotspot", lambda: Hotspot('Café "P.I."', "its 'secret'"))
    memory = desk.plug()
    (memory / "key.txt").write_text("the key of the last owner")
    result = run(
        "--wifi",
        HOME.ssid,
        "--country",
        "gb",
        "--device",
        desk.root / "ports/pico",
        typed=HOME.password + "\n",
    )
    assert result.exit_code == 0, result.output
    assert HOME.password not in result.output
    eventually((memory / "was-reset").exists)
    assert (memory / "kept-from-restarting").exists()
    assert (memory / "unit.py").read_bytes() == (bundled("firmware") / "unit.py").read_bytes()
    wifi = json.loads((memory / "wifi.json").read_bytes())
    assert wifi["networks"][0] == {"ssid": 'Café "P.I."', "password": "its 'secret'"}
    assert wifi["country"] == "GB"
    with Pico(desk.micropython, memory, {HOME.ssid: script.at_the_gateway()}) as pico:
        Hands(pico).sees("Welcome", hurry=100)
    assert script.tokens() == {(memory / "key.txt").read_text()} != {"the key of the last owner"}


def test_an_old_micropython_is_left_alone_and_the_download_named(desk, monkeypatch):
    monkeypatch.setattr(flash, "OLDEST", (9, 0))
    memory = desk.plug()
    result = run()
    assert result.exit_code == 1
    assert "needs 9.0 or later" in result.stderr
    assert "RPI_PICO2_W-latest.uf2" in result.stderr
    assert [path.name for path in memory.iterdir()] == ["kept-from-restarting"]


@pytest.mark.parametrize(("label", "file"), [("RPI-RP2", "PICO_W-"), ("RP2350", "PICO2_W-")])
def test_a_blank_pico_is_told_its_own_file(desk, label, file):
    desk.bootsel(label)
    result = run()
    assert (result.exit_code, result.stderr.count("-latest.uf2")) == (1, 1)
    assert f"RPI_{file}latest.uf2" in result.stderr


@pytest.mark.parametrize("blank", [True, False])
def test_micropython_is_installed_and_then_the_firmware(desk, blank):
    image = desk.image(RP2350)
    old = None if blank else desk.plug("old")
    drive = desk.bootsel("RP2350") if blank else desk.root / "media/ann/RP2350"

    def boot_loader():
        if old:
            eventually((old / "in-bootloader").exists)
            (desk.root / "ports/old").unlink()
            desk.bootsel("RP2350")
        eventually((drive / "firmware.uf2").exists)
        desk.plug("new")

    pico = threading.Thread(target=boot_loader)
    pico.start()
    result = run("--uf2", image)
    pico.join()
    assert result.exit_code == 0, result.output
    assert "USB only" in result.output
    assert (drive / "firmware.uf2").read_bytes() == image.read_bytes()
    assert (desk.root / "new" / "main.py").exists()


@pytest.mark.parametrize(
    ("family", "blocks", "words"),
    [(RP2040, 3, "not for a Pico 2 W"), (RP2350, 2, "not a whole UF2"), (0, 0, "not a whole UF2")],
)
def test_a_wrong_file_is_not_installed(desk, family, blocks, words):
    drive = desk.bootsel("RP2350")
    result = run("--uf2", desk.image(family, blocks))
    assert (result.exit_code, words in result.stderr) == (1, True)
    assert not (drive / "firmware.uf2").exists()


def test_an_unmounted_drive_gets_its_mount_command(desk):
    (desk.root / "dev/disk/by-label/RP2350").mkdir(parents=True)
    assert "sudo mount" in run("--uf2", desk.image(RP2350)).stderr


def test_none_or_several_picos_are_named(desk):
    assert "No Pico is plugged in" in run().stderr
    assert "There is no" in run("--device", desk.root / "nothing").stderr
    desk.plug("one")
    desk.plug("two")
    assert "2 Picos are plugged in" in run().stderr


def test_a_pico_that_does_not_answer_is_given_up(desk, monkeypatch):
    monkeypatch.setattr(flash, "ANSWER_SECONDS", 0.1)
    desk.plug()
    desk.running[0][0].kill()
    result = run()
    assert (result.exit_code, "Plug the Pico in afresh" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["--wifi", "Home"], 1, "8 to 63 characters"),
        (["--wifi", "n" * 33], 1, "1 to 32 characters"),
        (["--table", "127.0.0.1:door"], 2, "not HOST or HOST:PORT"),
        (["--country", "France"], 2, "two letters"),
        (["--uf2", "missing.uf2"], 1, "Cannot read missing.uf2"),
    ],
)
def test_bad_details_are_refused(desk, arguments, status, words):
    result = run(*arguments, typed="short\n")
    assert (result.exit_code, words in result.stderr) == (status, True)


@pytest.mark.parametrize("name", ["Ann\N{NO-BREAK SPACE}B", "\U0001f469\u200d\U0001f4bb"])
def test_a_unit_takes_any_network_that_the_table_can_join(name):
    files = contents(WifiSettings((WifiLogin(name, "open sesame"),)))
    assert json.loads(files["wifi.json"])["networks"][0]["ssid"] == name
