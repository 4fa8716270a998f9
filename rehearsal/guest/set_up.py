"""A phone uses all of /setup, through the game's real sandbox and the real helper."""

import gzip
import json
import time
from pathlib import Path

import table
from phone import HOTSPOT, connect, curl, join_hotspot, join_wifi
from pi import (
    HOME,
    address,
    hold_together,
    proved,
    read,
    sh,
    switch_off,
    switch_router_on,
    unit,
    until,
    wifi,
    wire,
)

FRIENDS = "Zoë's; Wi-Fi", r"a \ b c d e"
DEN = "Den", 'say "gumshoe"'
CONNECT_TO_THE_HELPER = (
    "import socket as s; s.socket(s.AF_UNIX).connect('/run/pi-table-helper.sock')"
)


class Page:
    """The set-up page, opened by holding the two buttons that it names."""

    def __init__(self, host=HOTSPOT):
        self.host, self.url = host, f"http://{host}:8000/setup"
        self.stay_connected()
        sh("rm -f /run/cookies")
        assert "closed" in self.get("choices", status=403)["reason"]
        self.post("access")
        buttons = table.places_named(until(lambda: self.get("access").get("buttons")))
        hold_together(buttons, lambda: self.get("access")["stage"] != "asking")
        until(lambda: self.get("access")["stage"] == "open", 30)

    def stay_connected(self):
        """Keeps a connection open, as a browser does and curl does not."""
        self._connection = connect(self.host)

    def fetch(self, path, flags="", status=200):
        jar = "--cookie /run/cookies --cookie-jar /run/cookies"
        got = curl(
            f"{jar} --output /run/reply --write-out %{{http_code}} {flags} {self.url}/{path}"
        )
        assert status in (None, int(got)), (path, got, read("/run/reply"))
        return Path("/run/reply").read_bytes()

    def send(self, path, body, status=200):
        Path("/run/request").write_bytes(body)
        return self.fetch(path, "--data-binary @/run/request", status)

    def get(self, path, status=200):
        return json.loads(self.fetch(path, status=status))

    def post(self, path, status=200, **form):
        return json.loads(self.send(path, json.dumps(form).encode(), status))

    def change(self, path, **form):
        """Reads where the table will be, and agrees."""
        assert "http://" in json.dumps(self.post(path, **form)["parts"])
        self.post(path, **form, confirmed=True)

    def restart_by(self, path, body=b""):
        """Sends what restarts the table, and checks that the page is still open afterwards."""
        before = unit("pi-table", "InvocationID")
        self.send(path, body)
        until(lambda: unit("pi-table", "InvocationID") != before, pause=3)
        table.wait_until_up()
        self.stay_connected()
        assert self.get("access")["stage"] == "open"

    def outcome(self):
        until(lambda: not self.get("wifi/progress")["busy"], pause=2)
        return self.get("wifi/progress")


def read_and_print(page):
    assert "Permission denied" in sh(
        f'runuser -u nobody -- python3 -c "{CONNECT_TO_THE_HELPER}"', False
    )
    report = page.get("doctor")
    assert len(report) > 10 and all(line["severity"] == "ok" for line in report), report
    proved(
        "Two held buttons open the page. The helper serves the game alone, and doctor is content."
    )
    order = {"paper": "a4", "card": page.get("wifi")["hotspot"]}
    kit = page.send("kit", json.dumps(order).encode())
    assert kit.startswith(b"%PDF") and kit.rstrip().endswith(b"%%EOF")
    proved(f"The kit is printed, in {len(kit) // 1000} kB.")


def choose_and_restore(page):
    backup = page.fetch("backup")
    assert len(gzip.decompress(backup).splitlines()) == 2
    page.post("choices", 400, values={"brightness": 7}, names={})
    # A refusal that takes long comes with the status that kept the phone waiting.
    assert b"damaged. Nothing was changed." in page.send("backup", backup[:-20], status=None)
    assert not Path("/etc/pi-table/setup.toml").exists()
    proved("The backup has last night's game. Half of it is refused, and so is a bad value.")

    choices = {"values": {"kind": "panels", "max_milliamps": 4000}, "names": {"Lakeside": "Lake"}}
    tokens = len(wire())
    page.restart_by("choices", json.dumps(choices).encode())
    assert page.get("choices")["names"]["Lakeside"] == "Lake"
    until(lambda: len(wire()) == table.PANEL_BYTES != tokens)
    proved("Another board and name are saved, and the game and the lights restart with them.")

    page.restart_by("backup?board", backup)
    until(lambda: len(wire()) == tokens)
    assert gzip.decompress(page.fetch("backup")) == gzip.decompress(backup)
    proved("The backup is restored, and all is as it was.")


def join_a_wifi(page):
    (name, password), hotspot = FRIENDS, wifi()
    assert name in [network["name"] for network in page.get("wifi")["networks"]]
    page.change("wifi/join", name=name, password="not the password")
    until(lambda: wifi() != hotspot)
    until(table.is_on_its_hotspot, pause=2)
    join_hotspot()
    assert "password seems to be wrong" in (news := page.outcome())["words"], news
    assert name not in sh("nmcli --terse connection show")
    proved("After a wrong Wi-Fi password the hotspot is back, and the page says why.")

    page.change("wifi/join", name=name, password=password)
    until(lambda: "192.168.77." in sh("ip -4 address show wlan0"), pause=2)
    time.sleep(35)
    assert address().startswith("192.168.77.")
    assert sh("iw dev wlan0 get power_save") == "Power save: off"
    assert address() in sh("journalctl --boot --unit pi-table")
    proved("With the right one the table joins, stays there, and does not save power.")


def go_back_to_the_hotspot():
    join_wifi(*FRIENDS)
    page, (name, password) = Page(address()), DEN
    assert FRIENDS[1] not in str(page.get("wifi"))
    page.change("wifi/forget", name=HOME[0])
    assert not (news := page.outcome())["failed"], news
    assert not sh(f"grep -rl ssid={HOME[0]} /etc/NetworkManager /run/NetworkManager", None)
    page.change("hotspot", name=name, password=password)
    assert not (news := page.outcome())["failed"], news
    page.change("wifi/forget", name=FRIENDS[0])
    until(lambda: FRIENDS[0] not in sh("nmcli --terse connection show"), pause=2)
    join_wifi(*DEN)
    assert curl(f"http://{HOTSPOT}/healthz") == "ready"
    proved("From there the hotspot is renamed and both Wi-Fis forgotten, and the phone follows.")


def play():
    switch_router_on(*FRIENDS)
    table.wait_until_up()
    until(table.is_on_its_hotspot, 200, pause=3)
    join_hotspot()
    # Each opens the page anew, since on a slow host they would outlast one session.
    for task in (read_and_print, choose_and_restore, join_a_wifi):
        task(Page())
    go_back_to_the_hotspot()
    switch_off(lambda: sh("systemctl poweroff"))
