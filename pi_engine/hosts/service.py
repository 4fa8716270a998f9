"""Drives the runtime from asyncio and the real clock."""

import asyncio
import gc
import logging
import secrets
import signal
import sys
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from msgspec import Struct

from pi_engine.game.errors import Refusal
from pi_engine.game.state import Game
from pi_engine.handhelds.protocol.link import Link
from pi_engine.handhelds.protocol.revisions import REVISIONS
from pi_engine.hardware.buttons.debounce import REPAIR_SECONDS, Edge
from pi_engine.hardware.buttons.edges import Buttons, OnEdge
from pi_engine.hardware.leds.strip import Strip
from pi_engine.hosts.bots_process import BotsProcess
from pi_engine.hosts.stand_in import StandIn
from pi_engine.runtime.core import Connected, Disconnected, Poll, Received, Runtime, Signal
from pi_engine.runtime.saving import SaveResult
from pi_engine.settings.keys import Settings
from pi_engine.storage.archive import Archive
from pi_engine.storage.lock import one_table_only
from pi_engine.table.features import debrief
from pi_engine.table.features.bot_turns import BotRequest
from pi_engine.table.features.faults import Fault
from pi_engine.table.model.state import State
from pi_engine.table.model.transient import Component

ASLEEP_POLL_SECONDS = 2.0
"""How often a sleeping table polls its buttons. A lost edge then costs only a second press."""
SCREENS_SECONDS = 0.005
"""The table sends as many screens as fit into this, and then lets presses and frames through."""

log = logging.getLogger(__name__)


class Hardware(Struct, frozen=True):
    """The hardware, real or mock."""

    open_buttons: Callable[[Iterable[int], OnEdge], Buttons]
    """Opens the buttons on these pins. Their clock must be `time.monotonic`."""
    strip: Strip
    power_off: Callable[[], object] = lambda: None
    """Shuts the computer down. It may block, and raises a `Refusal` if it fails."""


class Service:
    """A running table: it gives the runtime its inputs, timers, disk, bots and lights."""

    def __init__(self, fresh: State, settings: Settings, folder: Path, hardware: Hardware) -> None:
        self.folder = folder
        self.watchers: set[Callable[[], object]] = set()
        """Called whenever the state has changed."""
        self._hardware = hardware
        self._loop = asyncio.get_running_loop()
        self._archive = Archive(folder)
        self._disk = ThreadPoolExecutor(1, "disk")
        self._bots, self._stand_in = BotsProcess(), StandIn()
        # The self-test can change which pin is whose, but not which pins have buttons.
        self._buttons = hardware.open_buttons(fresh.wiring.pins, self._on_edge)
        self._tasks: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._owes_screens = asyncio.Event()
        self._settled = asyncio.Event()
        self._ended: asyncio.Future[None] = self._loop.create_future()
        self.runtime = Runtime(
            fresh, self._archive, self, settings.milliamps, secrets.randbelow(REVISIONS)
        )
        self.listeners = self.runtime.listeners

    @property
    def state(self) -> State:
        return self.runtime.state

    def feed(self, event: Signal) -> None:
        self._drive(lambda now: self.runtime.feed(event, now))

    async def settled(self) -> None:
        """Waits until everything fed so far has been saved and shown."""
        self._drive(self.runtime.tick)
        await self._settled.wait()
        self._drive(self.runtime.tick)
        if self._ended.done():
            self._ended.result()

    async def on_disk(self, work: Callable[[Archive], None]) -> None:
        """Runs work on the archive, in the one thread that may use it."""
        await self._loop.run_in_executor(self._disk, work, self._archive)

    def alive(self) -> bool:
        """Whether the table and its buttons' driver are both still running."""
        return not self._ended.done() and self._buttons.alive()

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        """Runs a task that ends with the service, and whose failure ends the service."""
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._task_done)

    def stop(self, error: BaseException | None = None) -> None:
        """Ends the service. `until_stopped` then returns, or raises this error."""
        if self._ended.done():
            return
        if error:
            self._ended.set_exception(error)
        else:
            self._ended.set_result(None)
        self._settled.set()

    async def until_stopped(self) -> None:
        """Returns after SIGTERM, Ctrl-C or `stop`, and raises whatever broke the table."""
        # Or a full collection would hold the loop for 30 ms, and a busy thread for 5 at each turn.
        gc.freeze()
        sys.setswitchinterval(0.001)
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: self._loop.call_soon_threadsafe(self.stop))
        await self._ended

    def _task_done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            self.stop(task.exception())

    def _drive(self, step: Callable[[float], None]) -> None:
        """Runs one call of the runtime, and sets the timer for what is next."""
        if self._ended.done():
            return
        try:
            step(time.monotonic())
            due = self.runtime.next_deadline()
        except Exception as error:  # noqa: BLE001 - raised again by `until_stopped`
            self.stop(error)
            return
        if self._timer and self._timer.when() != due:
            self._timer.cancel()
            self._timer = None
        if due is not None and not self._timer:
            self._timer = self._loop.call_at(due, self._wake)
        if self.runtime.owes_screens:
            self._owes_screens.set()
        if self.runtime.settled:
            self._settled.set()
        else:
            self._settled.clear()

    async def _send_screens(self) -> None:
        while await self._owes_screens.wait():
            self._owes_screens.clear()
            self._drive(self._send_a_few_screens)
            # Unlike sleep(0), this queues behind whatever has become due meanwhile.
            await asyncio.sleep(1e-6)

    def _send_a_few_screens(self, now: float) -> None:
        end, took = now + SCREENS_SECONDS, 0.0
        while self.runtime.owes_screens and now + took < end:
            self.runtime.update_a_handheld()
            took = time.monotonic() - now
            now += took

    def _wake(self) -> None:
        self._timer = None
        self._drive(self.runtime.tick)

    async def open(self) -> None:
        """Loads the saved table and begins to poll the buttons."""
        self.spawn(self._send_screens())
        self.runtime.start()
        await self.settled()
        self._poll()

    def _poll(self) -> None:
        if not self._ended.done():
            self.feed(Poll())
            pause = ASLEEP_POLL_SECONDS if self.state.system.asleep else REPAIR_SECONDS
            self._loop.call_later(pause, self._poll)

    async def close(self) -> None:
        """Cancels the tasks, darkens the board and closes the archive."""
        self.stop()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._buttons.close()
        self._hardware.strip.show(self.state.config.board.dark)
        self._bots.close()
        self._disk.shutdown()
        self._archive.close()

    # For the transports.

    def connected(self, link: Link) -> None:
        self.feed(Connected(link))

    def received(self, link: Link, line: bytes) -> None:
        self.feed(Received(link, line))

    def disconnected(self, link: Link) -> None:
        self.feed(Disconnected(link))

    # For the runtime.

    def _on_edge(self, pin: int, closed: bool, at: float) -> None:
        # An exception would end the driver's one thread, and the loop may have just closed.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self.feed, Edge(pin, closed, at))

    def levels(self) -> Mapping[int, bool]:
        return self._buttons.levels()

    def show(self, frame: bytes) -> None:
        self._hardware.strip.show(frame)

    def publish(self) -> None:
        for watcher in self.watchers:
            watcher()

    def start_job(self, job: Callable[[], SaveResult]) -> None:
        def report(done: Future[SaveResult]) -> None:
            self._loop.call_soon_threadsafe(self._drive, lambda now: feed(done.result(), now))

        feed = self.runtime.feed
        self._disk.submit(job).add_done_callback(report)

    def ask_bot(self, request: BotRequest) -> None:
        async def run() -> None:
            reply = self._stand_in.earlier_failure(request) or await self._bots.ask(
                request.source, request.view, request.seed
            )
            self.feed(self._stand_in.reply_for(request, reply))

        self.spawn(run())

    def analyse(self, game: Game) -> None:
        async def run() -> None:
            try:
                analysed = await asyncio.to_thread(debrief.analyse, game)
            except Exception:  # A saved game is analysed at every start, so this must not stop it.
                log.exception("The game could not be analysed.")
            else:
                self.feed(analysed)

        self.spawn(run())

    def power_off(self) -> None:
        async def run() -> None:
            try:
                await asyncio.to_thread(self._hardware.power_off)
            except Refusal as refusal:
                self.feed(Fault(Component.POWER, str(refusal)))

        self.spawn(run())


@asynccontextmanager
async def running(
    fresh: State, settings: Settings, folder: Path, hardware: Hardware
) -> AsyncIterator[Service]:
    """Runs the table. Yields once the saved table, or the fault in its way, is on the LEDs."""
    with one_table_only(folder):
        service = Service(fresh, settings, folder, hardware)
        try:
            await service.open()
            yield service
        finally:
            await service.close()
