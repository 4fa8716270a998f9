"""What players do, and what they expect to find afterwards."""

import json
import re
import tomllib
from urllib.request import urlopen

from pi import press, read, sh, unit, until

LOCATIONS = 14
PANEL_BYTES = LOCATIONS * 64 * 3
CITY = tomllib.loads(read("/rehearsal/checkout/pi_engine/game/city.toml"))
PLACES = [place for row in CITY["rows"] for place in row]
NAMES = ("Ann", "Bob")


def is_up():
    return unit("pi-table", "ActiveState") == unit("pi-table-leds", "ActiveState") == "active"


def wait_until_up():
    until(is_up, 400, pause=3)


def is_on_its_hotspot():
    return "10.42.0.1" in sh("ip -4 address show wlan0")


def times_on_its_hotspot():
    journal = sh("journalctl --boot --unit NetworkManager")
    return journal.count("starting connection 'pi-table-hotspot'")


def public():
    with urlopen("http://127.0.0.1:8000/api/table", timeout=60) as reply:
        return json.load(reply)


def position():
    view = public()
    return " ".join(map(str, (view["activity"], view["moves"], view["turn"], *view["display"])))


def check_with_doctor(expected):
    report = sh("pi-table doctor")
    assert expected in report and all(line[:2] == "ok" for line in report.splitlines()), report


def places_named(text):
    return [at for at, place in enumerate(PLACES) if place in text]


def places_on_the_screen(phone):
    return places_named("".join(re.findall(r"Press the button of [^.]+", phone.text())))


def seats_and_secrets(phones):
    """Returns each phone's colour and the case that it holds."""
    secrets = [phone.until(lambda phone=phone: phone.blocks("secret"))[0] for phone in phones]
    return [[p.screen["colour"], s["text"]] for p, s in zip(phones, secrets, strict=True)]


def start_a_game(phones, place_of_sign=places_on_the_screen):
    for phone in phones:
        phone.choose("Join as")
        press(phone.until(lambda phone=phone: place_of_sign(phone))[0])
        phone.until(lambda phone=phone: phone.screen["colour"])
    phones[0].choose("Start the game")
    lay_the_tiles(phones[0])


def lay_the_tiles(phone):
    for location in range(LOCATIONS):
        with phone.changing():
            press(location)
    phone.choose("All correct")
    until(lambda: public()["activity"] == "playing")


def take_a_card(phones):
    view = public()
    phones[view["turn"]].choose("Take a card", view["display"][0], "Yes")
    until(lambda: public()["moves"] == view["moves"] + 1, pause=0.1)


def solve_the_case(phones):
    """Solves it for both players, each of whom holds the other's case."""
    while (view := public())["activity"] == "playing":
        [secret] = phones[1 - view["turn"]].blocks("secret")
        phones[view["turn"]].choose("Solve", *secret["text"].splitlines()[1:4], "Yes")
        until(lambda view=view: public()["moves"] == view["moves"] + 1)
    assert view["activity"] == ("finished" if view["minigame"] == 3 else "interval"), view
