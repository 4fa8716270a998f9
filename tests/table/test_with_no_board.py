"""The table of `pi-table play`."""

import json
import re
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from pi_engine.game.moves import Accuse
from pi_engine.runtime.startup import fresh_table, without_a_board
from pi_engine.settings.keys import Settings
from pi_engine.table import outputs
from pi_engine.table.features.address import SetAddress
from pi_engine.table.features.ending import EndGame
from pi_engine.table.features.games import NextCase, Start
from pi_engine.table.features.moves import MakeMove
from pi_engine.table.features.requests import Ask
from pi_engine.table.features.seating import Sit
from pi_engine.table.model.options import Tiles
from pi_engine.table.model.saved import Interval, Playing
from pi_engine.table.model.transient import Address
from pi_engine.testing import Refusal, SimulatedTable
from pi_engine.text.messages import as_json
from tests.internals import device, feed, greet, state_of
from tests.players import items_of
from tests.speech.ears import Ears

INVITATION = "k7m2qx9p"
OF_THE_BOARD = re.compile(r"\b(board|buttons?|lamps?|press|lights?|cardboard|lend)\b", re.I)


@pytest.fixture
def table():
    fresh = without_a_board(fresh_table(Settings(), "0", Tiles.SCREEN), INVITATION)
    with SimulatedTable(fresh, Settings()) as table:
        feed(table, SetAddress(Address.at("192.168.1.5", 8000)))
        yield table


def scanning(table, invitation=INVITATION):
    phone = table.new_handheld("phone")
    greet(phone, invitation=invitation)
    return phone


def seated(table, name):
    phone = scanning(table)
    phone.enter(name)
    phone.choose("Join as")
    return phone


def names(table):
    return [player["name"] for player in table.public_view()["players"]]


def test_a_guest_scans_types_a_name_and_is_seated(table):
    ann, _ = seated(table, "Ann"), seated(table, "Bob")
    assert names(table) == ["Ann", "Bob"]
    ann.choose("Table", "Join by phone")
    assert f"http://192.168.1.5:8000/?invite={INVITATION}" in ann.text
    assert scanning(table, " K7M2QX9P").choices


@pytest.mark.parametrize("guess", ["", "k7m2qx9", "k7m2qx9q", "é" * 8])
def test_someone_who_is_only_on_the_wifi_changes_nothing_and_is_told_no_invitation(table, guess):
    ann = seated(table, "Ann")
    before = ann.screen, outputs.picture(state_of(table))
    stranger = scanning(table, guess)
    assert (stranger.choices, "scan the QR code" in stranger.text) == ([], True)
    feed(table, Ask(device(stranger), Sit("blue", device(stranger))))
    assert (ann.screen, outputs.picture(state_of(table))) == before
    public = [stranger.screen, table.public_view(), table.events]
    assert INVITATION not in json.dumps(public) + as_json(before[1]).decode()


def test_a_new_phone_takes_over_a_seat_by_announcement_and_no_button(table):
    ann, bob = seated(table, "Ann"), seated(table, "Bob")
    ann.choose("Start the game")
    bob.drop()
    spare = scanning(table)
    spare.choose("Take over a seat", "Bob")
    assert "Veto" in ann.choices
    table.advance(16)
    assert spare.screen["colour"] == "blue"


def test_it_never_sleeps(table):
    table.advance(24 * 3600)
    assert not outputs.picture(state_of(table)).asleep


def move_on(table, state):
    """To the next activity, wherever the random choices have left the table."""
    if state.saved.activity == Playing() and not state.match.lesson:
        for _ in state.seats:
            if (seat := (game := state_of(table).game).turn) is not None:
                feed(table, MakeMove(seat, Accuse(game.minigames[-1].deal.cases[seat]), game.moves))
    elif state.saved.activity == Interval() and not state.game.finished:
        feed(table, NextCase())
    else:
        feed(table, EndGame() if state.saved.match else Start())


def test_nothing_speaks_of_buttons_or_lamps(table):
    chance, ears, activities = Random(1), Ears(table), set()
    phones = [seated(table, "Ann"), seated(table, "Bob"), scanning(table)]
    said = set()
    for step in range(500):
        phone, state = chance.choice(phones), state_of(table)
        with suppress(Refusal, LookupError):
            if state.notices.announcement:
                table.advance(16)
            elif step % 20 == 19:
                move_on(table, state)
            elif items := [item["label"] for item in items_of(phone)]:
                phone.choose(chance.choice(items))
        picture = outputs.picture(state_of(table))
        activities.add(picture.activity)
        said |= {phone.title, phone.text, *phone.choices, *ears.heard()}
        said |= set(map(str, (picture.headline, *picture.lines, *picture.alerts)))
    assert not {line for text in said for line in text.splitlines() if OF_THE_BOARD.search(line)}
    assert activities >= {"lobby", "playing", "interval", "finished"}


def test_on_no_network_the_advice_is_to_join_one(table):
    feed(table, SetAddress(replace(Address.at("127.0.0.1", 8000), by_invitation=True)))
    ann = seated(table, "Ann")
    ann.choose("Table", "Join by phone")
    assert "Join a Wi-Fi" in ann.text and "--host" not in ann.text
