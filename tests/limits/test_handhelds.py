import json

import pytest

from pi_engine.handhelds.protocol import messages, rate_limit, sessions
from pi_engine.runtime.core import MOST_WAITING_CHOICES, Connected, Poll, Received
from pi_engine.testing import Refusal
from tests.internals import feed
from tests.players import sit_down
from tests.storage.disks import take_a_card
from tests.web.live import hello

PING = {"type": "ping"}


class Wire:
    def __init__(self, table, token=None):
        self.heard, self.closed, self._table = [], False, table
        feed(table, Connected(self))
        if token:
            self.say(hello(token, "unit"))

    def say(self, message):
        feed(self._table, Received(self, json.dumps(message).encode()))
        return self.heard[-1]

    def send(self, line):
        self.heard.append(json.loads(line))

    def close(self):
        self.closed = True


@pytest.fixture
def wire(table):
    return Wire(table, "the token of a guest")


def test_a_burst_passes_and_one_message_more_ends_the_connection(table, wire):
    table.advance(1)
    assert {wire.say(PING)["type"] for _ in range(rate_limit.BURST)} == {"pong"}
    assert wire.say(PING) == {"type": "refused", "code": "busy", "reason": "Too many messages."}
    assert wire.closed


def test_the_steady_rate_can_be_kept_up(table, wire):
    for _ in range(10):
        table.advance(1)
        assert {wire.say(PING)["type"] for _ in range(rate_limit.MESSAGES_A_SECOND)} == {"pong"}


def test_hellos_run_out_sooner(table):
    wire = Wire(table)
    while not wire.closed:
        wire.say(hello("the token of a guest"))
    welcomes = [message for message in wire.heard if message["type"] == "welcome"]
    assert len(welcomes) == rate_limit.BURST // rate_limit.HELLO_COUNTS_AS


def test_nesting_is_counted_outside_strings_only(wire):
    deep = json.loads("[" * (messages.DEEPEST - 1) + "]" * (messages.DEEPEST - 1))
    assert wire.say(PING | {"x": deep, "y": '\\"' + "[" * 99})["type"] == "pong"
    assert wire.say(PING | {"x": [deep]})["reason"] == "A message nests at most 16 deep."


@pytest.mark.parametrize(("length", "answer"), [(15, "refused"), (16, "screen"), (129, "refused")])
def test_a_tokens_length(table, length, answer):
    assert Wire(table).say(hello("x" * length))["type"] == answer


def test_silence_ends_a_connection(table, wire):
    for seconds, closed in ((sessions.SILENCE_SECONDS - 1, False), (2, True)):
        table.advance(seconds)
        feed(table, Poll())
        assert wire.closed == closed


def test_connections_that_say_nothing_push_out_no_guest(table, wire):
    mute = [Wire(table) for _ in range(3 * sessions.MOST_CONNECTIONS)]
    assert not wire.closed
    assert sum(not other.closed for other in mute) == sessions.MOST_CONNECTIONS - 4
    assert Wire(table, "the token of a latecomer").heard[-1]["type"] == "screen"


def test_one_token_on_many_connections_pushes_out_only_itself(table, wire):
    crowd = [Wire(table, "the token of a pest") for _ in range(2 * sessions.MOST_CONNECTIONS)]
    assert (wire.closed, crowd[0].closed, crowd[-1].closed) == (False, True, False)


def test_only_so_many_changes_wait_for_a_stalled_disk(table):
    table.set_disk("stalled")
    take_a_card(table)
    for _ in range(MOST_WAITING_CHOICES):
        table.handheld(0).choose("Yes")
    with pytest.raises(Refusal, match="still saving"):
        table.handheld(0).choose("Yes")
    table.set_disk("ok")
    table.advance(1)
    assert table.public_view()["moves"] == 1


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("A" * 13, "at most 12 characters"),
        ("A" * 1900, "at most 12 characters"),
        ("\x1b[2JAnn", "cannot be shown"),
        ("Ann\u202e", "cannot be shown"),
        ("Ann\x00", "cannot be shown"),
    ],
)
def test_a_name_that_is_too_long_or_not_text_is_refused(lobby, name, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        lobby.new_handheld().enter(name)
    assert str(refusal.value).isprintable() and len(str(refusal.value)) < 120


@pytest.mark.parametrize("name", ["'); DROP--", "%s {0} $x", "<i>&amp;", '\\"\\n', "十二个字"])
def test_a_name_is_saved_as_the_text_that_it_is(lobby, name, caplog):
    ann, _ = sit_down(lobby, name), sit_down(lobby, "Bob")
    ann.choose("Start the game")
    lobby.restart()
    assert (lobby.public_view()["players"][0]["name"], caplog.text) == (name, "")
