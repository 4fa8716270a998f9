import asyncio
import json
import threading
from contextlib import AsyncExitStack, ExitStack

import pytest

from pi_engine.handhelds.flashing.contents import WifiLogin, WifiSettings, unpack
from pi_engine.handhelds.simulator.pico import GATEWAY, AccessPoint, Pico
from pi_engine.handhelds.transports import discovery, tcp, usb
from tests.firmware.hands import Hands
from tests.tools import need

HERE = "127.0.0.1"
HOME = WifiLogin("Home", "open sesame")


@pytest.fixture(scope="session")
def micropython():
    return need("micropython", "micromamba install -c conda-forge micropython=1.29")


class ScriptedTable:
    """The real transports, and behind them a table that shows whatever a test tells it to."""

    def __init__(self, bus):
        self.bus, self.heard, self.greeted, self.links = bus, [], [], []
        self.screen = {"type": "screen", "revision": 1, "title": "Welcome", "blocks": []}
        self.refusal, self.answering = None, True
        self.port = self.udp_port = 0
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        self.start()

    def start(self):
        async def start():
            enter = self._stack.enter_async_context
            self.port = await enter(tcp.listen(self, HERE, self.port))
            self.udp_port = await enter(discovery.respond(HERE, self.port, self.udp_port))
            await enter(usb.watch(self, lambda: [str(p) for p in self.bus.iterdir()], every=0.02))

        self._stack = AsyncExitStack()
        self._await(start())

    def stop(self):
        self._await(self._stack.aclose())

    def close(self):
        self.stop()
        self._await(asyncio.sleep(0.01))
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _await(self, work):
        asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def connected(self, link):
        self.links.append(link)

    def disconnected(self, link):
        self.links.remove(link)
        self.greeted = [other for other in self.greeted if other is not link]

    def received(self, link, line):
        message = json.loads(line)
        self.heard.append(message)
        answers = []
        if message["type"] == "hello" and self.refusal:
            answers = [{"type": "refused", "code": self.refusal, "reason": "No."}]
        elif message["type"] == "hello":
            self.greeted = [*(other for other in self.greeted if other is not link), link]
            answers = [{"type": "welcome", "protocol": 1}, self.screen]
        elif link not in self.greeted:
            answers = [{"type": "refused", "code": "no-hello", "reason": "Say hello."}]
        elif message["type"] == "ping":
            answers = [{"type": "pong"}]
        elif self.answering:
            answers = [{"type": "done", "seq": message["seq"]}]
        for answer in answers:
            link.send(json.dumps(answer, separators=(",", ":")).encode())

    def send(self, message):
        line = (
            message
            if isinstance(message, bytes)
            else json.dumps(message, separators=(",", ":")).encode()
        )
        self._loop.call_soon_threadsafe(lambda: [link.send(line) for link in self.greeted])

    def show(self, title, *blocks, **fields):
        revision = self.screen["revision"] + 1
        self.screen = {"type": "screen", "revision": revision, "page": title, "title": title}
        self.screen |= {"blocks": blocks, **fields}
        self.send(self.screen)

    def choices(self):
        return [message for message in self.heard if message["type"] in ("choose", "enter")]

    def tokens(self):
        return {message["token"] for message in self.heard if message["type"] == "hello"}

    def at_the_gateway(self):
        return AccessPoint(HOME.password, {f"{GATEWAY}:7410": (HERE, self.port)})


@pytest.fixture
def script(tmp_path):
    (tmp_path / "bus").mkdir()
    table = ScriptedTable(tmp_path / "bus")
    yield table
    table.close()


@pytest.fixture
def switch_on(micropython, tmp_path):
    with ExitStack() as stack:

        def switch_on(access_points=None, wifi=None, millivolts=None, damage=None):
            flash = tmp_path / "flash"
            unpack(wifi or WifiSettings((HOME,)), flash)
            if damage:
                damage(flash)
            return Hands(stack.enter_context(Pico(micropython, flash, access_points, millivolts)))

        yield switch_on


@pytest.fixture
def unit(switch_on, script):
    """On Wi-Fi, and showing the scripted table's first screen."""
    hands = switch_on({HOME.ssid: script.at_the_gateway()})
    hands.sees("Welcome", hurry=100)
    return hands
