"""A phone with a radio of its own, and the handheld protocol."""

import json
import os
import re
import socket
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import websocket
from pi import read, sh, start, until

HOTSPOT = "10.42.0.1"
ON_LEASE = """#!/bin/sh
[ "$1" = bound ] || exit 0
ip address add $ip/$mask dev $interface
echo "nameserver $dns" >/etc/netns/phone/resolv.conf
"""


def join_hotspot():
    """Joins with the name and the password that `pi-table card` printed."""
    printed = read("/boot/firmware/printed.txt")
    join_wifi(*re.search(r"Hotspot: +(.+)\n +Password: (.+)", printed).groups())


def join_wifi(name, password):
    sh("ip -n phone address flush dev wlan1")
    Path("/run/phone.conf").write_text(f'network={{\nssid="{name}"\npsk="{password}"\n}}\n')
    start("phone", "wpa_supplicant -i wlan1 -c /run/phone.conf", owner="phone")
    until(lambda: "Connected to" in sh("ip netns exec phone iw wlan1 link"), pause=2)
    Path("/root/on-lease").write_text(ON_LEASE)
    sh("chmod +x /root/on-lease")
    sh("ip netns exec phone busybox udhcpc -nq -t20 -iwlan1 -s/root/on-lease")


def curl(arguments):
    return sh(f"ip netns exec phone curl --silent --show-error --max-time 600 {arguments}")


@contextmanager
def _on_the_phone():
    with Path("/proc/self/ns/net").open() as table, Path("/run/netns/phone").open() as phone:
        os.setns(phone)
        try:
            yield
        finally:
            os.setns(table)


def connect(address):
    """Returns a connection from the phone to the table's web port."""
    with _on_the_phone():
        return socket.create_connection((address, 8000))


class Phone:
    """A player's handheld. Its token comes from the name, so a new one has the old one's seat."""

    def __init__(self, name, address=HOTSPOT):
        self.name, self.screen, self.refused = name, None, None
        self.done, self._seq = {"seq": 0}, 0
        line = connect(address)
        self._link = websocket.create_connection(f"ws://{address}:8000/ws/handheld", socket=line)
        self._send(type="hello", protocol=1, token=name * 8, device="phone")
        for work in (self._listen, self._ping):
            threading.Thread(target=work, daemon=True).start()
        self.until(lambda: self.screen)

    def blocks(self, kind):
        return [block for block in self.screen["blocks"] if block["type"] == kind]

    def text(self):
        return "\n".join((self.screen["title"], *(block["text"] for block in self.blocks("text"))))

    def item(self, label):
        items = (item for menu in self.blocks("menu") for item in menu["items"])
        return next((item for item in items if item["label"].startswith(label)), None)

    def choose(self, *labels):
        for label in labels:
            self._try_to_choose(label)
            if self.refused and self.refused["code"] == "stale":
                print(f"{self.name} chose '{label}' before a new screen came, and chooses again.")
                self._try_to_choose(label)
            assert not self.refused, self.refused

    def _try_to_choose(self, label):
        revision, item = self.until(lambda: self._offer(label))
        self.refused, self._seq = None, self._seq + 1
        self._send(type="choose", revision=revision, item=item["id"], seq=self._seq)
        self.until(lambda: self.done["seq"] == self._seq)

    def _offer(self, label):
        revision, item = self.screen["revision"], self.item(label)
        return item and (revision, item)

    @contextmanager
    def changing(self):
        """Waits afterwards until the screen says something else."""
        before = self.screen
        yield
        self.until(lambda: self.screen != before)

    def until(self, condition):
        try:
            return until(condition, 60, 0.1)
        except AssertionError:
            seen = str(self.screen).partition("'picture'")[0]
            raise AssertionError(f"{self.name} sees {seen}\n{self.refused}") from None

    def _send(self, **message):
        self._link.send(json.dumps(message))

    def _listen(self):
        with suppress(OSError, ValueError, websocket.WebSocketException):
            while message := json.loads(self._link.recv()):
                if message["type"] in ("screen", "refused", "done"):
                    setattr(self, message["type"], message)

    def _ping(self):
        with suppress(OSError, websocket.WebSocketException):
            while True:
                time.sleep(5)
                self._send(type="ping")
