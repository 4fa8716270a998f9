"""What the test kit keeps from its users and our own tests need. No other test reaches inside."""

import json
import shutil

from pi_engine.handhelds.protocol.messages import device_of
from pi_engine.testing import Handheld


def state_of(table):
    return table._service.runtime.state


def feed(table, input):
    """For what no player does: a fault of the Pi's, a patrol, a link that is no handheld."""
    table._service.feed(input)


def feed_at_once(table, *inputs):
    """The table handles them all before it has time for any handheld's screen."""
    table._service._events.extend(inputs)
    table._service.drain()


def now(table):
    return table._clock.now


def powered_off(table):
    return table._service.powered_off


def archive_of(table):
    return table._service.archive


def watch_the_wire(table, on_frame):
    table._board.on_frame = on_frame


def watch_the_contacts(table, on_contact):
    """Calls `on_contact(location, closed, time)` whenever a switch is moved, or fitted."""
    for place, pin in enumerate(table._board.built.pins):
        contact = table._board._contacts[pin]

        def push(pushed, place=place, contact=contact, real=contact.push):
            real(pushed)
            on_contact(place, contact._grounded, now(table))

        contact.push = push


def device(handheld):
    return device_of(handheld._token)


def greet(handheld, **more):
    """A new hello on the same link."""
    hello = {"type": "hello", "protocol": 1, "token": handheld._token, "device": handheld._device}
    handheld.send(json.dumps(hello | more).encode())


def overheard(table, token, kind, on_line):
    """A handheld with this token, each of whose incoming lines also goes to `on_line`."""

    class Tapped(Handheld):
        def _hear(self, line):
            on_line(line)
            super()._hear(line)

    table._handhelds.append(Tapped(table._feed, table.advance, token, kind))
    return table._handhelds[-1]


def listen(table, listener):
    """To every event, with those that outside programs are not told. A restart ends it."""
    table._service.runtime.listeners.add(listener)


def copy_the_card(table, other):
    """The other table starts from what this one has saved."""
    for each in (table, other):
        each._service.close()
    shutil.copytree(table.folder, other.folder, dirs_exist_ok=True)
    for each in (table, other):
        each._service = each._power_on()
