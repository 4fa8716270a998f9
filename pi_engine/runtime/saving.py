"""Save, then adopt: nobody sees a change to the saved state until it is on disk."""

import logging
from collections import deque
from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from pi_engine.storage.archive import Archive
from pi_engine.storage.faults import DiskFault
from pi_engine.table.features import personal_best
from pi_engine.table.features.faults import Fault
from pi_engine.table.features.past_games import Fetched, Listed
from pi_engine.table.model.gestures import Gesture
from pi_engine.table.model.inputs import Input
from pi_engine.table.model.saved import Saved
from pi_engine.table.model.state import State
from pi_engine.table.model.transient import Component
from pi_engine.table.step import Change, adopt, step

RETRY_SECONDS = 2.0

log = logging.getLogger(__name__)


class SaveResult(Struct, frozen=True):
    """The outcome of a job on the disk."""

    loaded: Saved | None = None
    news: Input | None = None
    fault: DiskFault | None = None


class Saver:
    """Holds the table's state. One job is on the disk at a time."""

    def __init__(
        self, fresh: State, archive: Archive, start_job: Callable[[Callable[[], SaveResult]], None]
    ) -> None:
        self.state = fresh
        self.busy = False
        self.retry_at: float | None = None
        self.loaded = False
        self.changes: deque[Change] = deque()
        """Those that have been adopted, and whose events are still to go out."""
        self._archive = archive
        self._start_job = start_job
        self._unsaved: tuple[Saved, Input | Gesture] | None = None

    def take(self, new: State, cause: Input | Gesture, now: float) -> bool:
        """Adopts the result of a step. Returns False if it needs the disk, and that is busy.

        All but the saved part is taken over at once. That part follows when it has been written.
        """
        if new.saved is self.state.saved:
            self._adopt(new, cause, now)
        elif self.busy:
            return False
        else:
            self._unsaved = new.saved, cause
            self.state = replace(new, saved=self.state.saved)
            self._start(partial(self._save, new.saved))
        return True

    def check_disk(self) -> None:
        """Loads the table, or once that has worked, saves it again."""
        self.retry_at = None
        self._start(partial(self._save if self.loaded else self._load, self.state.saved))

    def fetch_wanted(self) -> None:
        """Starts to read the past game that the table wants, if the disk is free."""
        # Not during a fault: a read that works would pass for a disk that is well again.
        if (wanted := self.state.play.wanted) and not self.busy and self.retry_at is None:
            self._start(partial(self._fetch, wanted.number))

    def finish(self, result: SaveResult, now: float) -> None:
        """Adopts what has been loaded or saved, or notes the disk's fault."""
        unsaved, self._unsaved, self.busy = self._unsaved, None, False
        words = result.fault.words if result.fault else None
        if words != self.state.system.faults.get(Component.DISK):
            log.warning("%s", words or "The table can save again.")
            fault = Fault(Component.DISK, words)
            self._adopt(step(self.state, fault, now), fault, now)
        self.retry_at = now + RETRY_SECONDS if words else None
        if result.loaded:
            self.loaded = True
            loaded = replace(self.state, saved=result.loaded)
            self.state = loaded.with_play(turn_began=now).with_system(active_at=now)
        if unsaved and not words:
            saved, cause = unsaved
            self._adopt(replace(self.state, saved=saved), cause, now)

    def _adopt(self, new: State, cause: Input | Gesture, now: float) -> None:
        change = adopt(self.state, new, cause, now)
        self.state = change.after
        self.changes.append(change)

    def _start(self, job: Callable[[], SaveResult]) -> None:
        def run() -> SaveResult:
            try:
                return job()
            except DiskFault as fault:
                return SaveResult(fault=fault)

        self.busy = True
        self._start_job(run)

    # These run on the disk's thread.

    def _load(self, fresh: Saved) -> SaveResult:
        saved = self._archive.load(fresh)
        return SaveResult(saved, self._news(saved))

    def _save(self, saved: Saved) -> SaveResult:
        self._archive.save(saved)
        return SaveResult(news=self._news(saved))

    def _fetch(self, number: int) -> SaveResult:
        stored = self._archive.fetch(number)
        return SaveResult(news=Fetched(stored) if stored else self._listing())

    def _news(self, saved: Saved) -> Input | None:
        if saved.match and personal_best.is_wanted(saved.match):
            return personal_best.BestFound(self._archive.solo_best(saved.match))
        return None if saved.match else self._listing()

    def _listing(self) -> Listed:
        """The past games, for the lobby, which is also where a notice is shown."""
        return Listed(self._archive.past(), self._archive.take_notice())
