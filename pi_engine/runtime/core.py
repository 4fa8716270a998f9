"""Connects the table to its buttons, handhelds, lights and disk. It never waits for any of them.

A host calls `feed` when something happens, `tick` at `next_deadline`, and `update_a_handheld` while
it `owes_screens`.
"""

from collections import deque
from collections.abc import Callable, Mapping
from typing import Protocol, TypeAlias

from msgspec import Struct

from pi_engine.deduction.debrief import GameKey, key_of
from pi_engine.game.errors import Refusal
from pi_engine.game.state import Game
from pi_engine.handhelds.protocol.link import Link
from pi_engine.handhelds.protocol.sessions import Choice, Sessions
from pi_engine.hardware.buttons.debounce import Edge
from pi_engine.lights.render import next_frame, render
from pi_engine.runtime.gesture_reader import GestureReader
from pi_engine.runtime.saving import Saver, SaveResult
from pi_engine.storage.archive import Archive
from pi_engine.table import buttons, outputs
from pi_engine.table.features import bot_turns, debrief
from pi_engine.table.features.faults import ShowRefusal
from pi_engine.table.features.handhelds import Present
from pi_engine.table.features.moves import MakeMove
from pi_engine.table.model.events import Event
from pi_engine.table.model.gestures import Freed, Gesture
from pi_engine.table.model.inputs import Input
from pi_engine.table.model.public import NotNow
from pi_engine.table.model.saved import Activity
from pi_engine.table.model.state import State
from pi_engine.table.spoken_prompts import prompts
from pi_engine.table.step import step
from pi_engine.table.timers import Deadline, deadline, earliest
from pi_engine.text.messages import say

MOST_WAITING = 100
MOST_WAITING_CHOICES = 20


class Connected(Struct, frozen=True):
    link: Link


class Received(Struct, frozen=True):
    link: Link
    line: bytes


class Disconnected(Struct, frozen=True):
    link: Link


class Poll(Struct, frozen=True):
    """Time to look for lost edges and silent handhelds."""


Signal: TypeAlias = Input | Edge | Connected | Received | Disconnected | Poll | SaveResult
Action: TypeAlias = Input | Gesture | Choice


def _source(action: Action) -> str | None:
    return action.session.device if isinstance(action, Choice) else None


class Host(Protocol):
    """What the runtime needs done. Nothing here may call the runtime back before it returns."""

    def levels(self) -> Mapping[int, bool]:
        """Whether each button's pin is closed."""

    def show(self, frame: bytes) -> None:
        """Sends a frame to the strip."""

    def publish(self) -> None:
        """Tells the table screens that the state has changed."""

    def start_job(self, job: Callable[[], SaveResult]) -> None:
        """Runs the job where blocking does no harm, and feeds its result back."""

    def ask_bot(self, request: bot_turns.BotRequest) -> None:
        """Asks a bot for its move, and feeds a `BotReply` back."""

    def analyse(self, game: Game) -> None:
        """Calls `debrief.analyse` where blocking does no harm, and feeds its result back."""

    def power_off(self) -> None: ...


class Runtime:
    def __init__(
        self, fresh: State, archive: Archive, host: Host, max_milliamps: int, first_revision: int
    ) -> None:
        self.painting = True
        """A virtual clock turns this off while it jumps."""
        self.wiring = fresh.wiring
        self.listeners: set[Callable[[Event], object]] = set()
        """Each is told every event, after the save. None may block or call the runtime back."""
        self._host = host
        self._max_milliamps = max_milliamps
        self._saver = Saver(fresh, archive, host.start_job)
        self._sessions = Sessions(first_revision, fresh.config.language)
        self._reader: GestureReader | None = None
        """None until the saved wiring is known."""
        self._waiting: deque[tuple[Action, Activity]] = deque()
        self._shown: State | None = None
        self._scene = fresh, outputs.scene(fresh)
        self._next_frame: float | None = None
        self._bot_request: bot_turns.BotRequest | None = None
        self._analysing: GameKey | None = None
        self._powered_off_at: float | None = None

    @property
    def state(self) -> State:
        return self._saver.state

    @property
    def settled(self) -> bool:
        """Whether everything fed so far is on disk and adopted."""
        return not self._saver.busy

    @property
    def owes_screens(self) -> bool:
        """Whether a handheld has yet to be shown the state."""
        return bool(self._reader and self._sessions.behind)

    def start(self) -> None:
        """Begins to load the saved table."""
        self._saver.check_disk()

    def feed(self, signal: Signal, now: float) -> None:
        """Handles something that has happened, and shows the result."""
        match signal:
            case Input():
                self._handle(signal, now)
            case Edge(pin, closed, at) if self._reader:
                self._gestures(self._reader.edge(pin, closed, at), now)
            case SaveResult():
                self._after_job(signal, now)
            case Received(link, line):
                if action := self._sessions.received(link, line, now):
                    self._handle(action, now)
            case Connected(link):
                self._sessions.connected(link, [seat.device for seat in self.state.seats], now)
            case Disconnected(link):
                self._sessions.disconnected(link)
            case Poll():
                self._read_pins(now)
                self._sessions.drop_the_silent(now)
        self._show(now)
        if self.settled:
            self._sessions.settle()

    def tick(self, now: float) -> None:
        """Does whatever is due."""

        def due(time: float | None) -> bool:
            return time is not None and time <= now

        if self._reader and due(self._reader.next_deadline()):
            self._read_pins(now)
            self._show(now)
        if self.settled and due(deadline(self.state)):
            self._handle(Deadline(), now)
        if self.settled and due(self._saver.retry_at):
            self._saver.check_disk()
        if self.settled and due(power_off_at := self._power_off_at()):
            self._powered_off_at = power_off_at
            self._host.power_off()
        self._show(now)
        if self.painting and due(self._next_frame):
            self.paint(now)

    def next_deadline(self) -> float | None:
        """When `tick` should next be called."""
        times = [
            self._reader.next_deadline() if self._reader else None,
            self._next_frame if self.painting else None,
        ]
        if self.settled:
            times += [deadline(self.state), self._saver.retry_at, self._power_off_at()]
        return earliest(times)

    def update_a_handheld(self) -> None:
        """Sends its screen to the handheld that has waited longest."""
        if session := self._sessions.behind:
            self._sessions.update(session, self.state)
        if self.settled:
            self._sessions.settle()

    def paint(self, now: float) -> None:
        """Sends the strip the frame for this instant."""
        state = self.state
        if self._scene[0] is not state:
            self._scene = state, outputs.scene(state)
        scene = self._scene[1]
        self._host.show(render(scene, now, self.wiring, self._max_milliamps))
        self._next_frame = next_frame(scene, now, state.config.board)

    def _power_off_at(self) -> float | None:
        wanted = self.state.system.power_off_at
        return None if wanted == self._powered_off_at else wanted

    def _read_pins(self, now: float) -> None:
        if self._reader:
            self._gestures(self._reader.read(self._host.levels(), now), now)

    def _gestures(self, gestures: list[Gesture], now: float) -> None:
        for gesture in gestures:
            self._handle(buttons.meaning(self.state, gesture), now)

    def _handle(self, action: Action, now: float) -> None:
        """Steps the table. An action that needs the disk while that is busy waits for its turn."""
        before = self.state
        if isinstance(action, Choice):
            self._sessions.update(action.session, before)
        try:
            input = action.session.resolve(action.message) if isinstance(action, Choice) else action
            if input is None:
                return None
            new = step(before, input, now)
        except Refusal as refusal:
            return self._refuse(action, refusal, now)
        if not self._saver.take(new, input, now):
            return self._wait(action, now)
        if isinstance(action, Choice):
            action.session.accepted(action.message)
        if new.saved is not before.saved and self._shown is before:
            self._shown = self.state  # There is nothing to show until it is saved.
        return None

    def _wait(self, action: Action, now: float) -> None:
        """Each handheld has a share of the queue, so none can crowd out another or the board."""
        source = _source(action)
        waiting = sum(_source(other) == source for other, _ in self._waiting)
        if waiting < (MOST_WAITING_CHOICES if source else MOST_WAITING):
            self._waiting.append((action, self.state.saved.activity))
        else:
            self._refuse(action, NotNow(say("The table is still saving.")), now)

    def _refuse(self, action: Action, refusal: Refusal, now: float) -> None:
        """A refused gesture shows on the board, and is explained on the handheld of its maker."""
        if isinstance(action, Choice):
            return action.session.refuse(refusal)
        if isinstance(action, MakeMove) and action.button is not None:
            maker: int | None = action.seat
            button = action.button
        elif isinstance(action, Gesture):
            maker = self.state.game.turn if self.state.saved.match else None
            button = action.location
        else:
            return None  # The host's own input has come too late.
        told = self.state.seats if maker is None else [self.state.seats[maker]]
        self._sessions.tell([seat.device for seat in told], refusal)
        return self._handle(ShowRefusal(button, refusal.words), now)

    def _after_job(self, result: SaveResult, now: float) -> None:
        self._saver.finish(result, now)
        self._rewire(now)
        if result.news:
            self._handle(result.news, now)
        while self._waiting and self.settled:
            # A choice is judged by the revision of the screen as it is after the save.
            self._show(now)
            action, activity = self._waiting.popleft()
            # A press answers the step that the board showed, never the next tile or question.
            if not isinstance(action, Gesture) or activity == self.state.saved.activity:
                self._handle(action, now)

    def _rewire(self, now: float) -> None:
        """Follows the wiring and the hold time that have been loaded or saved."""
        state, hold_seconds = self.state, self.state.preferences.hold_seconds
        if not self._shown or state.saved.learnt is not self._shown.saved.learnt:
            self.wiring = state.wiring
        if not self._reader or self._reader.pins != self.wiring.pins:
            self._reader = GestureReader(self.wiring.pins, self._host.levels(), hold_seconds, now)
            for place in state.buttons.jammed | state.buttons.spent:
                self._handle(Freed(place), now)
        self._reader.hold_for(hold_seconds)

    def _show(self, now: float) -> None:
        """Brings the lights, the listeners and the table screens up to date, in that order."""
        if self._reader is None:
            return
        if (devices := self._sessions.devices) != self.state.handhelds.connected:
            self._handle(Present(devices), now)
        if self.state is not self._shown:
            self._light(now)
        self._tell_listeners()
        self._saver.fetch_wanted()
        if self.state is not self._shown:
            self._publish(self.state)

    def _light(self, now: float) -> None:
        # A finger waits for the lights. After a save they follow the handhelds, whose screens have
        # a network to cross.
        if self.painting and self._shown and self.state.saved is self._shown.saved:
            self.paint(now)
        else:
            self._next_frame = now

    def _tell_listeners(self) -> None:
        while self._saver.changes:
            change = self._saver.changes.popleft()
            for event in (*change.events, *prompts(change)):
                for listener in self.listeners:
                    listener(event)

    def _publish(self, state: State) -> None:
        self._shown = state
        self._sessions.outdate()
        self._host.publish()
        if (request := bot_turns.open_request(state)) != self._bot_request:
            self._bot_request = request
            if request:
                self._host.ask_bot(request)
        game = debrief.wanted(state)
        if (key := key_of(game) if game else None) != self._analysing:
            self._analysing = key
            if game:
                self._host.analyse(game)
