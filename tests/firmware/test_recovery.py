"""The firmware looks after itself."""

import random
from urllib.parse import urlsplit

import pytest

from pi_engine.handhelds.flashing.contents import WifiLogin, WifiSettings
from pi_engine.handhelds.simulator.pico import AccessPoint
from tests.firmware.conftest import HERE, HOME
from tests.firmware.units_at_table import Evening

TABLE, EVERYONE = "192.0.2.7", "192.0.2.255"
HOTSPOT = WifiLogin("P.I. table", HOME.password)
CASE = {"type": "secret", "label": "it", "text": "Forgery"}
WAITING = "Finding the table"


@pytest.fixture
def cabled(switch_on, script):
    unit = switch_on(wifi=WifiSettings())
    unit.sees(f"{WAITING} USB: no answer Wi-Fi: not set up", hurry=100)
    unit.pico.plug(script.bus / "pico")
    unit.sees("Welcome", hurry=100)
    return unit


def test_it_says_what_is_wrong_with_each_network(switch_on):
    unit = switch_on({HOME.ssid: AccessPoint("another one")}, WifiSettings((HOME, HOTSPOT)))
    unit.sees("Wi-Fi Home: wrong password Wi-Fi P.I. table: not in range", hurry=200)


def test_it_waits_for_a_pi_that_boots_much_later(switch_on, script):
    unit = switch_on({HOME.ssid: AccessPoint(HOME.password)}, WifiSettings((HOME, HOTSPOT)))
    unit.sees("Home: joined, looking for the table", hurry=200)
    unit.pico.change(50_000)
    before = unit.pico.free_heap()
    unit.pico.change(150_000)
    assert unit.pico.free_heap() > before - 2000
    unit.pico.move_among(
        {HOME.ssid: AccessPoint(HOME.password), HOTSPOT.ssid: script.at_the_gateway()}
    )
    unit.sees("Welcome", hurry=300)


def test_it_finds_the_table_at_the_address_it_was_given(switch_on, script):
    home = AccessPoint(HOME.password, {f"{TABLE}:7500": (HERE, script.port)})
    switch_on({HOME.ssid: home}, WifiSettings((HOME,), TABLE, 7500)).sees("Welcome", hurry=100)


def test_it_finds_the_table_by_asking_everyone(switch_on, script):
    routes = {
        f"{EVERYONE}:7411": (HERE, script.udp_port),
        f"{TABLE}:{script.port}": (HERE, script.port),
    }
    switch_on({HOME.ssid: AccessPoint(HOME.password, routes)}).sees("Welcome", hurry=100)


@pytest.mark.parametrize("link", ["unit", "cabled"])
def test_it_comes_back_with_the_same_key_after_the_table_restarts(request, script, link):
    unit = request.getfixturevalue(link)
    script.stop()
    unit.sees(WAITING, hurry=300)
    script.start()
    unit.sees("Welcome", hurry=100)
    assert len(script.tokens()) == 1


def test_a_restart_too_quick_to_notice_is_mended_by_a_new_hello(cabled, script):
    script.stop()
    script.show("Back again")
    script.start()
    cabled.sees("Back again", hurry=100)


def test_it_rejoins_a_network_that_it_lost(unit, script):
    unit.pico.move_among({})
    unit.sees("not in range", hurry=300)
    unit.pico.move_among({HOME.ssid: script.at_the_gateway()})
    unit.sees("Welcome", hurry=100)


def test_it_rejoins_when_the_radio_only_claims_to_be_connected(unit, script):
    script.show("Your turn", CASE)
    unit.pico.hold("x")
    unit.sees("Forgery")
    unit.pico.change(6500, deaf=True)
    assert WAITING in unit.text()
    assert "Forgery" not in unit.text()
    unit.pico.hold()
    unit.sees("Your turn", hurry=300)


def test_it_leaves_the_wifi_for_the_cable_and_returns_when_that_is_pulled(unit, script):
    (by_radio,) = script.links
    unit.pico.plug(script.bus / "pico")
    unit.until(lambda: script.greeted and by_radio not in script.links, hurry=100)
    (by_cable,) = script.links
    unit.until(lambda: not unit.pico.radio_on)
    unit.pico.unplug()
    unit.until(lambda: by_cable not in script.links)
    script.show("By radio")
    unit.sees("By radio", hurry=100)


@pytest.mark.parametrize(
    "junk",
    [
        b"AT+GCAP\r",
        b'{"type": "scr',
        b"{" + b"x" * 5000,
        b'{"a":' + b"[" * 2000 + b"\n",
        b'{"type": "screen", "title": 5, "blocks": [null]}\n{"type": "refused"}\n{}\n',
        random.Random(1).randbytes(3000).replace(b"\x03", b""),
    ],
    ids=["modem", "half", "long", "deep", "shapes", "noise"],
)
def test_junk_on_the_cable_costs_no_screen(cabled, script, junk):
    cabled.pico.cable.noise(junk)
    script.show("After the junk")
    cabled.sees("After the junk", hurry=100)
    assert cabled.pico.boots == 1


def test_half_a_line_does_not_freeze_the_keys(cabled, script):
    script.show("Your turn", CASE)
    cabled.sees("Your turn")
    cabled.pico.cable.noise(b'{"type": "scr')
    cabled.pico.hold("x")
    assert "Forgery" in cabled.text()


def test_a_stray_ctrl_c_hides_the_case_and_ends_in_a_restart(cabled, script):
    script.show("Your turn", CASE)
    cabled.pico.hold("x")
    cabled.sees("Forgery")
    cabled.pico.cable.noise(b"\x03")
    cabled.until(lambda: "Forgery" not in cabled.text())
    cabled.pico.hold()
    cabled.sees("Your turn", hurry=500)
    assert (cabled.pico.boots, len(script.tokens())) == (2, 1)


def test_an_exception_of_its_own_ends_in_a_restart_at_the_same_seat(unit, script, tmp_path):
    (tmp_path / "flash" / "digits.font").unlink()
    digit = {"type": "text", "text": "7", "style": "big"}
    script.send(script.screen | {"blocks": [digit]})
    unit.until(lambda: unit.pico.boots == 2, hurry=200)
    script.show("Back again")
    unit.sees("Back again", hurry=100)
    assert len(script.tokens()) == 1


@pytest.mark.parametrize(
    ("code", "words"), [("too-old", "firmware is too old"), ("too-new", "Update the table")]
)
def test_it_says_when_it_and_the_table_do_not_match(switch_on, script, code, words):
    script.refusal = code
    unit = switch_on({HOME.ssid: script.at_the_gateway()})
    unit.sees(words, hurry=100)
    script.refusal = None
    unit.sees("Welcome", hurry=100)


def test_damaged_files_leave_it_working_by_cable(switch_on, script, tmp_path):
    def damage(flash):
        (flash / "wifi.json").write_text('{"networks": [')
        (flash / "key.txt").write_text("")

    unit = switch_on(damage=damage)
    unit.sees("wifi.json is damaged", hurry=100)
    unit.pico.plug(script.bus / "pico")
    unit.sees("Welcome", hurry=100)
    assert script.tokens() == {(tmp_path / "flash" / "key.txt").read_text()}


@pytest.mark.parametrize(("right", "wrong"), [("DC = 8", "DC = 7"), ("(0x11,", "(0x10,")])
def test_the_simulated_glass_stays_dark_for_a_wrong_set_up(switch_on, right, wrong):
    def damage(flash):
        (flash / "board.py").write_text((flash / "board.py").read_text().replace(right, wrong))

    unit = switch_on(damage=damage)
    unit.until(lambda: unit.pico.backlight, hurry=100)
    unit.pico.change(100)
    assert unit.pico.picture.getbbox() is None


def test_it_says_when_it_was_given_the_web_port(switch_on, micropython, tmp_path):
    with Evening(micropython, tmp_path) as evening:
        web = (HERE, urlsplit(evening.url).port)
        home = AccessPoint(HOME.password, {f"{TABLE}:8000": web})
        unit = switch_on({HOME.ssid: home}, WifiSettings((HOME,), TABLE, 8000))
        unit.sees("Port 8000 is for browsers.", hurry=100)
