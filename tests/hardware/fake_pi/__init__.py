"""A Pi for subprocesses: a scratch root, and fakes of the C modules under the real libraries."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).parent

# Blinka's name for the board, its revision code, its processor and its header chip's label.
MODELS = {
    "Zero 2 W": ("RASPBERRY_PI_ZERO_2_W", "902120", "bcm2837", "pinctrl-bcm2835"),
    "3": ("RASPBERRY_PI_3B_PLUS", "a020d3", "bcm2837", "pinctrl-bcm2835"),
    "4": ("RASPBERRY_PI_4B", "c03114", "bcm2711", "pinctrl-bcm2711"),
    "5": ("RASPBERRY_PI_5", "c04170", "bcm2712", "pinctrl-rp1"),
}


class FakePi:
    def __init__(self, root, model="4", chip=0, **faults):
        board, revision, processor, label = MODELS[model]
        self.root = root
        self.write("proc/device-tree/compatible", f"raspberrypi,x\0brcm,{processor}\0".encode())
        self.write("proc/device-tree/system/linux,revision", bytes.fromhex(f"00{revision}"))
        self.write("proc/modules", b"brcmfmac 335872 0 - Live 0x0\n")
        chips = {0: "gpio-brcmstb@107d508500", 1: "raspberrypi-exp-gpio"} | {chip: label}
        devices = ["pio0"] if model == "5" else ["mem", "vcio"]
        for device in (*devices, *(f"gpiochip{number}" for number in chips)):
            self.write(f"dev/{device}", b"")
        facts = {"root": str(root), "model": model, "revision": revision, "chips": chips, **faults}
        self.environment = {
            **{name: value for name, value in os.environ.items() if name != "NOTIFY_SOCKET"},
            "FAKE_PI": json.dumps(facts),
            "PYTHONPATH": os.pathsep.join([str(HERE / "modules"), str(HERE.parents[2])]),
            "BLINKA_FORCEBOARD": board,
            "BLINKA_FORCECHIP": "BCM2XXX",
        }

    def write(self, name, content):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(content)

    def start(self, script, *arguments):
        return subprocess.Popen(
            [sys.executable, "-c", script, *map(str, arguments)],
            env=self.environment,
            cwd=self.root,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def wire(self):
        """The pin and the bytes of the last frame that the driver sent."""
        path = self.root / "wire"
        sent = path.read_bytes() if path.exists() else None
        return (sent[0], sent[1:]) if sent else (None, None)


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.02)
    return result
