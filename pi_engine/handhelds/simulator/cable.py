"""A USB cable made of a pty, which can be pulled while the unit keeps running."""

import os
import select
import socket
import threading
import tty
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

CTRL_C = b"\x03"


class Cable:
    """Joins the unit's serial stream to a new pty, which `port` then links to."""

    def __init__(self, unit: socket.socket, port: Path, interrupt: Callable[[], None]) -> None:
        self._unit, self._port, self._interrupt = unit, port, interrupt
        self._near, self._far = os.openpty()
        tty.setraw(self._far)
        os.set_blocking(self._near, False)
        self._pulled, self._pull = socket.socketpair()
        # A Pico drops what it prints while nobody is there.
        with suppress(BlockingIOError):
            unit.recv(1 << 20, socket.MSG_DONTWAIT)
        port.symlink_to(os.ttyname(self._far))
        self._thread = threading.Thread(target=self._carry, daemon=True)
        self._thread.start()

    def pull(self) -> None:
        self._port.unlink()
        self._pull.close()
        self._thread.join()
        self._pulled.close()
        os.close(self._near)
        os.close(self._far)

    def noise(self, data: bytes) -> None:
        if CTRL_C in data:
            self._interrupt()
        self._unit.sendall(data.replace(CTRL_C, b""))

    def _carry(self) -> None:
        ends = [self._near, self._unit.fileno(), self._pulled.fileno()]
        while self._pulled.fileno() not in (ready := select.select(ends, [], [])[0]):
            with suppress(BlockingIOError):
                if self._near in ready:
                    self.noise(os.read(self._near, 4096))
                if self._unit.fileno() in ready:
                    os.write(self._near, self._unit.recv(4096).replace(b"\n", b"\r\n"))
