"""One simulated unit, seen from outside: keys to press and a display to look at."""

import json
import os
import signal
import socket
import struct
import subprocess
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Self

from msgspec import Struct
from msgspec.structs import asdict
from PIL import Image

from pi_engine.game.errors import Refusal
from pi_engine.handhelds.simulator.cable import Cable
from pi_engine.handhelds.simulator.st7789 import St7789

FAKES = Path(__file__).parent / "fakes"
HEAP = "160K"
KEYS = ("a", "b", "x", "y", "up", "down", "left", "right", "press")
KEY_MS = 45
RESTART = 3
PATIENCE_SECONDS = 60

# The made-up network, in the range that is reserved for examples.
GATEWAY = "192.0.2.1"


class PicoStopped(Refusal):
    """The simulated unit's process has ended."""


class AccessPoint(Struct, frozen=True):
    """A made-up Wi-Fi network."""

    password: str
    routes: dict[str, tuple[str, int]] = {}
    """From a made-up "host:port" to the real socket that stands behind it."""


class Pico:
    """Runs the files in `flash` as a Pico would, and starts them again on `machine.reset()`."""

    def __init__(
        self,
        micropython: str,
        flash: Path,
        access_points: dict[str, AccessPoint] | None = None,
        millivolts: int | None = None,
    ) -> None:
        self._micropython, self._flash = micropython, flash
        self._world: dict[str, Any] = {"keys": [], "deaf": False, "millivolts": millivolts}
        self._world["access_points"] = _plain(access_points or {})
        self._controller = St7789()
        self.picture: Image.Image = self._controller.picture()
        self.backlight = 0.0
        self.radio_on = False
        self.boots = 0
        self.cable: Cable | None = None
        self._serial, self._stdio = socket.socketpair()
        self._stdio.setblocking(False)  # a Pico drops what nobody takes
        self._news = threading.Condition()
        self._ordering = threading.Lock()
        self._ordered = self._obeyed = self._free = 0
        self._stopping = False
        self._fault: str | None = None
        self._thread = threading.Thread(target=self._run, args=(self._boot(),), daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._news:
            self._stopping = True
            self._process.kill()
        self._thread.join()
        self.unplug()
        self._serial.close()
        self._stdio.close()

    def hold(self, *keys: str) -> None:
        """These keys are down from now on, and no others."""
        self.change(KEY_MS, keys=keys)

    def tap(self, key: str) -> None:
        held = self._world["keys"]
        self.play([(KEY_MS, {"keys": [*held, key]}), (KEY_MS, {"keys": held})])

    def change(self, ms: int = 0, **world: object) -> None:
        """Alters the unit's world, then lets so much of its time pass at once."""
        self.play([(ms, world)])

    def move_among(self, access_points: dict[str, AccessPoint]) -> None:
        self.change(access_points=_plain(access_points))

    def free_heap(self) -> int:
        self.play([(0, {})], weigh=True)
        return self._free

    def plug(self, port: Path) -> None:
        self.cable = Cable(self._serial, port, lambda: self._process.send_signal(signal.SIGINT))

    def unplug(self) -> None:
        if self.cable:
            self.cable.pull()
            self.cable = None

    def play(self, steps: list[tuple[int, dict[str, Any]]], weigh: bool = False) -> None:
        """Each step alters the world and hurries through some milliseconds, with no gap between."""
        with self._ordering, self._news:
            lines = ""
            for ms, world in steps:
                self._ordered += 1
                self._world |= world
                order = {"number": self._ordered, "ms": ms, "world": world, "weigh": weigh}
                lines += json.dumps(order) + "\n"
            if not self._fault:
                with suppress(BrokenPipeError):  # it is restarting, and will boot into this world
                    os.write(self._orders, lines.encode())
            if not self._news.wait_for(self._is_done, PATIENCE_SECONDS):
                raise PicoStopped("The simulated unit has stopped answering.")
            self.check()

    def _is_done(self) -> bool:
        return self._obeyed >= self._ordered or self._fault is not None

    def check(self) -> None:
        if self._fault:
            raise PicoStopped(self._fault)

    def _boot(self) -> IO[bytes]:
        orders, self._orders = os.pipe()
        reports, their_reports = os.pipe()
        world = self._world | {"orders": orders, "reports": their_reports}
        self._process = subprocess.Popen(
            [self._micropython, "-X", f"heapsize={HEAP}", FAKES / "boot.py"],
            cwd=self._flash,
            env={"MICROPYPATH": f"{FAKES}::.frozen", "UNIT_WORLD": json.dumps(world)},
            stdin=self._stdio.fileno(),
            stdout=self._stdio.fileno(),
            pass_fds=(orders, their_reports),
            start_new_session=True,
        )
        os.close(orders)
        os.close(their_reports)
        self.boots += 1
        return os.fdopen(reports, "rb")

    def _run(self, reports: IO[bytes]) -> None:
        while True:
            with reports:
                while len(head := reports.read(3)) == 3:
                    kind, size = struct.unpack(">cH", head)
                    if len(data := reports.read(size)) == size:
                        self._take(kind, data)
            status = self._process.wait()
            with self._news:
                os.close(self._orders)
                self._obeyed = self._ordered
                self._news.notify_all()
                if self._stopping or status != RESTART:
                    self._fault = f"MicroPython stopped with status {status}."
                    return
                reports = self._boot()

    def _take(self, kind: bytes, data: bytes) -> None:
        match kind:
            case b"r":
                self._controller.reset()
            case b"c":
                self._controller.command(data)
            case b"d":
                self._controller.data(data)
            case b"f":
                self.picture = self._controller.picture()
            case b"l":
                self.backlight = int.from_bytes(data) / 0xFFFF
            case b"w":
                self.radio_on = any(data)
            case b"k":
                with self._news:
                    self._obeyed, self._free = struct.unpack(">II", data)
                    self._news.notify_all()


def _plain(access_points: dict[str, AccessPoint]) -> dict[str, Any]:
    return {ssid: asdict(point) for ssid, point in access_points.items()}
