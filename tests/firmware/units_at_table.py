"""A real `pi-table simulate` with simulated units round it. The first two are on USB."""

import json
import os
import re
import subprocess
import sys
import urllib.request
from contextlib import ExitStack

from pi_engine.game.players import Colour
from pi_engine.handhelds.flashing.contents import WifiSettings, unpack
from pi_engine.handhelds.simulator.pico import GATEWAY, AccessPoint, Pico
from pi_engine.handhelds.simulator.simulated_unit import NETWORK
from pi_engine.handhelds.transports.usb import PORTS_VARIABLE
from pi_engine.settings.names import load_city
from pi_engine.settings.reader import load
from pi_engine.table.views.labels import COLOURS
from pi_engine.text.messages import say
from tests.firmware.hands import Hands

CABLED = 2
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Evening(ExitStack):
    def __init__(self, micropython, folder, config=None):
        super().__init__()
        self.micropython, self.folder, self.config = micropython, folder, config
        self.settings = load(config)
        self.city = load_city(self.settings)
        self.bus, self.units = folder / "bus", []
        self.bus.mkdir()

    def __enter__(self):
        self.callback(self.kill_table)
        try:
            self.start_table()
        except BaseException:
            self.close()
            raise
        return self

    def start_table(self):
        command = [sys.executable, "-m", "pi_engine", "simulate", "--no-browser", "--port", "0"]
        command += ["--seed", "3", "--state", self.folder / "state"]
        command += ["--config", self.config] if self.config else []
        env = os.environ | {PORTS_VARIABLE: str(self.bus)}
        self._table = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True)
        said = ""
        while not (found := re.search(r"(?s)(http://[\d.:]+/).*Units: +([\d.]+):(\d+)", said)):
            line = self._table.stdout.readline()
            assert line, f"The table stopped after saying: {said}"
            said += line
        self.url, self.address = found[1], (found[2], int(found[3]))
        for unit in self.units:
            unit.pico.move_among(self._access_points())

    def kill_table(self):
        with self._table:
            self._table.kill()

    def _access_points(self):
        return {NETWORK.ssid: AccessPoint(NETWORK.password, {f"{GATEWAY}:7410": self.address})}

    def switch_on(self, cabled=False, millivolts=None):
        """A cabled unit knows no Wi-Fi, so whatever it does goes over its pty."""
        flash = self.folder / f"unit-{len(self.units)}"
        unpack(WifiSettings(() if cabled else (NETWORK,)), flash)
        pico = Pico(self.micropython, flash, self._access_points(), millivolts)
        self.enter_context(pico)
        if cabled:
            pico.plug(self.bus / flash.name)
        self.units.append(Hands(pico))
        return self.units[-1]

    def get(self, path, body=None):
        data = body and json.dumps(body).encode()
        request = urllib.request.Request(
            self.url + path, data, {"Content-Type": "application/json"}
        )
        with DIRECT.open(request) as response:
            return response.read()

    def public(self):
        return json.loads(self.get("api/table"))

    def join(self, unit, colour, name=""):
        unit.sees("Welcome to P.I.", hurry=100)
        if name:
            unit.choose("Your name")
            unit.type(name)
            unit.tap("y")
            unit.until(lambda: name in unit.text().replace(" ", ""))
        unit.choose(say("Join as {colour}", colour=COLOURS[colour]))
        self.press_its_place(unit)
        unit.sees("Lobby")

    def press_its_place(self, unit):
        unit.sees_title("Find your place")
        text = unit.text().replace("\n", " ")
        (place,) = [place for place in self.city.locations if unit.reads(place) in text]
        self.get("sim/press", {"location": place, "ms": 80})

    def seat_five(self, names):
        for seat in range(5):
            self.switch_on(cabled=seat < CABLED)
        for unit, colour, name in zip(self.units, Colour, names, strict=True):
            self.join(unit, colour, name)

    def lead(self, label):
        self.units[0].until(lambda: self.units[0].finds(label))
        self.units[0].tap("a")
        self.units[0].until(lambda: self.public()["turn"] is not None)
        table = self.public()
        theirs = say("{name}'s turn", name=table["players"][table["turn"]]["name"])
        for seat, unit in enumerate(self.units):
            unit.sees_title("Your turn" if seat == table["turn"] else theirs)

    def on_turn(self):
        seat = self.public()["turn"]
        self.units[seat].sees_title("Your turn")
        return seat

    def held_by(self, seat):
        """The three cards that the unit shows while X is down, and only then."""
        unit = self.units[seat]
        unit.pico.hold("x")
        case = [row for row in unit.rows() if row in self.city.cards]
        unit.pico.hold()
        assert len(case) == 3
        assert "not yours" not in unit.text()
        assert not set(case) & set(unit.rows())
        return case

    def move(self, seat, *steps):
        """Each step is a label to choose, and then the title that must follow."""
        unit, before = self.units[seat], self.public()["moves"]
        for label, title in steps:
            unit.choose(label)
            unit.sees_title(title)
        unit.choose("Yes")
        unit.until(lambda: self.public()["moves"] == before + 1)
        unit.until(lambda: unit.reads(title) not in unit.title())

    def take_a_card(self, seat):
        self.move(seat, ("Take a card", "Which card?"), ("", "Take this card?"))

    def investigate(self, seat, location):
        self.move(seat, ("Send an investigator", "Send one where?"), (location, "Send one here?"))

    def solve(self, seat, case):
        titles = ("Who did it?", "Which crime?", "Hiding where?", "Is this your case?")
        self.move(seat, *zip(("Solve", *case), titles, strict=True))

    def play_a_case(self, midway=lambda: None):
        """A round of cards, one of investigators, then each peeps at a neighbour's unit."""
        for _ in self.units:
            self.take_a_card(self.on_turn())
        midway()
        for _ in self.units:
            self.investigate(self.on_turn(), self.city.locations[0])
        for _ in self.units:
            seat = self.on_turn()
            self.solve(seat, self.held_by(seat - 1))
