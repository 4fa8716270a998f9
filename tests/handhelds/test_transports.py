"""The Pi's end of TCP, discovery and USB, against a listener that only takes notes."""

import asyncio
import fcntl
import functools
import json
import os
import random
import socket
import tty

import pytest

from pi_engine.handhelds.protocol.link import LONGEST_LINE
from pi_engine.handhelds.transports import discovery, tcp, usb
from pi_engine.handhelds.transports.lines import Splitter
from pi_engine.handhelds.transports.units import serve_units

HERE = "127.0.0.1"
PING = b'{"type": "ping"}'


class Notes:
    def __init__(self):
        self.links, self.lines, self.gone = [], [], []

    def connected(self, link):
        self.links.append(link)

    def received(self, link, line):
        self.lines.append(line)

    def disconnected(self, link):
        self.links.remove(link)
        self.gone.append(link)


def in_a_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 60))

    return run


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.005)


def plug(folder, name="pico"):
    unit, port = os.openpty()
    tty.setraw(port)
    (folder / name).unlink(missing_ok=True)
    (folder / name).symlink_to(os.ttyname(port))
    os.close(port)
    return unit


@pytest.fixture
def bus(tmp_path, monkeypatch):
    monkeypatch.setenv(usb.PORTS_VARIABLE, str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("seed", range(20))
def test_lines_are_the_same_however_the_stream_is_cut(seed):
    stream = b"one\r\n\r\n" + b"x" * 9000 + b"\ntwo\n" + b"y" * (LONGEST_LINE - 1) + b"\nhalf"
    chance, splitter, lines = random.Random(seed), Splitter(), []
    while stream:
        size = chance.choice([1, 2, 7, 1024, 5000])
        lines += splitter.feed(stream[:size])
        stream = stream[size:]
    assert lines == [b"one", b"x" * (LONGEST_LINE + 1), b"two", b"y" * (LONGEST_LINE - 1)]


@in_a_loop
async def test_a_unit_on_tcp_is_heard_answered_and_hung_up_on():
    notes = Notes()
    async with serve_units(notes, HERE, 0, usb=False) as port:
        reader, writer = await asyncio.open_connection(HERE, port)
        writer.write(PING + b"\r\n")
        await until(lambda: notes.lines == [PING])
        notes.links[0].send(b"goodbye")
        notes.links[0].close()
        assert await reader.read() == b"goodbye\n"
        await until(lambda: notes.gone)
        notes.gone[0].send(b"too late, and harmless")
        writer.close()


@in_a_loop
async def test_stopping_the_table_hangs_up():
    notes = Notes()
    async with tcp.listen(notes, HERE, 0) as port:
        reader, writer = await asyncio.open_connection(HERE, port)
        await until(lambda: notes.links)
    assert (await reader.read(), notes.links) == (b"", [])
    writer.close()


@in_a_loop
async def test_a_peer_that_never_reads_is_dropped_within_a_megabyte():
    notes = Notes()
    async with tcp.listen(notes, HERE, 0) as port:
        with socket.create_connection((HERE, port)):
            await until(lambda: notes.links)
            for _ in range(500):
                notes.links[0].send(b"x" * 2000)
            await until(lambda: notes.gone)
            assert notes.links == []


@in_a_loop
async def test_a_flood_does_not_get_ahead_of_a_quiet_unit():
    notes = Notes()
    async with tcp.listen(notes, HERE, 0) as port:
        _, flood = await asyncio.open_connection(HERE, port)
        _, quiet = await asyncio.open_connection(HERE, port)
        flood.write(b"flood\n" * 500_000)
        await until(lambda: notes.lines)
        before = len(notes.lines)
        quiet.write(PING + b"\n")
        await until(lambda: PING in notes.lines)
        assert notes.lines.index(PING) - before < 1000
        flood.transport.abort()
        quiet.close()


@in_a_loop
async def test_a_taken_port_is_named():
    async with tcp.listen(Notes(), HERE, 0) as port:
        with pytest.raises(tcp.CannotListen, match=f"port {port}: Address already in use"):
            async with tcp.listen(Notes(), HERE, port):
                pass


@in_a_loop
async def test_discovery_answers_the_question_and_nothing_else():
    loop = asyncio.get_running_loop()
    async with discovery.respond(HERE, 7777, port=0) as port:
        with socket.socket(type=socket.SOCK_DGRAM) as unit:
            unit.setblocking(False)
            for junk in b"", b"\xff", b'{"type": "\xff"}', b"[" * 5000, b'{"type": "table"}':
                unit.sendto(junk, (HERE, port))
            unit.sendto(b'{"type": "discover", "protocol": 1}', (HERE, port))
            answer = json.loads(await loop.sock_recv(unit, 999))
            assert answer == {"type": "table", "protocol": 1, "port": 7777}
            with pytest.raises(BlockingIOError):
                unit.recv(999)


@in_a_loop
async def test_a_second_table_plays_without_discovery(caplog):
    async with (
        discovery.respond(HERE, 1, port=0) as port,
        discovery.respond(HERE, 2, port) as second,
    ):
        assert second is None
    assert f"UDP port {port}" in caplog.text


@in_a_loop
async def test_a_unit_is_plugged_in_pulled_and_plugged_in_again(bus):
    notes = Notes()
    async with usb.watch(notes, every=0.01):
        for times in 1, 2:
            unit = plug(bus)
            await until(lambda: notes.links)
            os.write(unit, b"MPY: soft reboot\r\n\xff\x00\r\n{'type': 'pong'}\r\n" + PING + b"\r\n")
            await until(lambda times=times: len(notes.lines) == times)
            notes.links[0].send(b"pong")
            assert await asyncio.to_thread(os.read, unit, 99) == b"pong\n"
            (bus / "pico").unlink()
            os.close(unit)
            await until(lambda: not notes.links)
    assert notes.lines == [PING, PING]


@in_a_loop
async def test_a_usb_unit_that_never_reads_is_dropped_and_tried_again(bus):
    notes, unit = Notes(), plug(bus)
    async with usb.watch(notes, every=0.01):
        await until(lambda: notes.links)
        deaf = notes.links[0]
        for _ in range(500):
            deaf.send(b"x" * 2000)
        await until(lambda: notes.gone and notes.links)
        assert notes.gone == [deaf]
    os.close(unit)


@in_a_loop
async def test_the_table_lets_go_of_a_port_while_a_flasher_has_it(bus):
    notes, unit = Notes(), plug(bus)
    async with usb.watch(notes, every=0.01):
        await until(lambda: notes.links)
        flasher = os.open(bus / "pico", os.O_RDWR | os.O_NOCTTY)
        await asyncio.to_thread(fcntl.flock, flasher, fcntl.LOCK_EX)
        await until(lambda: not notes.links)
        os.close(flasher)
        await until(lambda: notes.links)
        assert len(notes.gone) == 1
    os.close(unit)


@in_a_loop
async def test_a_port_that_will_not_open_is_reported_once(tmp_path, caplog):
    scans = []

    def find():
        scans.append(None)
        return [str(tmp_path / "gone")]

    async with usb.watch(Notes(), find, every=0.001):
        await until(lambda: len(scans) > 5)
    assert caplog.text.count("Cannot reach the unit") == 1
