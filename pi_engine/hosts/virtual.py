"""Drives the runtime from a virtual clock. `testing` is the documented way to use this."""

import errno
from collections import deque
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal, TypeAlias

from msgspec import Struct

from pi_engine.game.state import Game
from pi_engine.hardware.buttons.debounce import Edge
from pi_engine.hardware.mocks import MockBoard
from pi_engine.hosts import asking
from pi_engine.hosts.stand_in import StandIn
from pi_engine.runtime.core import Runtime, Signal
from pi_engine.runtime.saving import SaveResult
from pi_engine.settings.keys import Settings
from pi_engine.storage.archive import Archive
from pi_engine.storage.faults import explained
from pi_engine.table.features import debrief
from pi_engine.table.features.bot_turns import BotRequest
from pi_engine.table.model.events import Event
from pi_engine.table.model.saved import Saved
from pi_engine.table.model.state import State

DiskHealth: TypeAlias = Literal["ok", "stalled", "full"]


class Clock:
    """A clock that moves only when it is set."""

    def __init__(self) -> None:
        self.now = 0.0

    def __call__(self) -> float:
        return self.now


class Disk(Struct):
    """A state folder whose disk can be made to stall or fill up."""

    folder: Path
    health: DiskHealth = "ok"


class _SimulatedArchive(Archive):
    """An archive that fails while its `Disk` is full."""

    def __init__(self, disk: Disk) -> None:
        super().__init__(disk.folder)
        self._disk = disk

    def load(self, fresh: Saved) -> Saved:
        self._need_room()
        return super().load(fresh)

    def save(self, saved: Saved) -> None:
        self._need_room()
        super().save(saved)

    def _need_room(self) -> None:
        if self._disk.health == "full":
            with explained():
                raise OSError(errno.ENOSPC, "No space left on device")


class VirtualService:
    """One run of the table, from power on to power off, in which nothing takes any time."""

    def __init__(
        self,
        fresh: State,
        settings: Settings,
        disk: Disk,
        board: MockBoard,
        clock: Clock,
        listener: Callable[[Event], object],
    ) -> None:
        self.archive = _SimulatedArchive(disk)
        self.powered_off = False
        self._disk, self._board, self._clock = disk, board, clock
        self._events: deque[Signal] = deque()
        self._stand_in = StandIn()
        self._buttons = board.buttons(fresh.wiring.pins, self._on_edge)
        self._jobs: deque[Callable[[], SaveResult]] = deque()
        self.runtime = Runtime(fresh, self.archive, self, settings.milliamps, 0)
        self.runtime.listeners.add(listener)
        self.runtime.start()
        self.drain()

    def feed(self, event: Signal) -> None:
        self._events.append(event)
        self.drain()

    def drain(self) -> None:
        """Handles every waiting event and screen and, unless the disk is stalled, every save."""
        while True:
            if self._events:
                self.runtime.feed(self._events.popleft(), self._clock.now)
            elif self._jobs and self._disk.health != "stalled":
                self.runtime.feed(self._jobs.popleft()(), self._clock.now)
            elif self.runtime.owes_screens:
                self.runtime.update_a_handheld()
            else:
                break
        if self.runtime.painting:
            self.runtime.paint(self._clock.now)

    def advance(self, seconds: float) -> None:
        """Jumps from deadline to deadline, and paints only the last frame."""
        clock, runtime = self._clock, self.runtime
        end, runtime.painting = clock.now + seconds, False
        self.drain()
        while (due := runtime.next_deadline()) is not None and due <= end:
            clock.now = max(clock.now, due)
            runtime.tick(clock.now)
            self.drain()
        clock.now, runtime.painting = end, True
        self.drain()

    def close(self) -> None:
        self._buttons.close()
        self.archive.close()

    # For the runtime.

    def _on_edge(self, pin: int, closed: bool, at: float) -> None:
        self._events.append(Edge(pin, closed, at))

    def levels(self) -> Mapping[int, bool]:
        return self._buttons.levels()

    def show(self, frame: bytes) -> None:
        self._board.strip.show(frame)

    def publish(self) -> None:
        pass

    def start_job(self, job: Callable[[], SaveResult]) -> None:
        self._jobs.append(job)

    def ask_bot(self, request: BotRequest) -> None:
        reply = self._stand_in.earlier_failure(request) or asking.ask_in_a_thread(
            request.source, request.view, request.seed
        )
        self._events.append(self._stand_in.reply_for(request, reply))

    def analyse(self, game: Game) -> None:
        self._events.append(debrief.analyse(game))

    def power_off(self) -> None:
        self.powered_off = True
