"""The test kit's table."""

import json
from collections.abc import Callable, Sequence
from math import ceil
from os import PathLike
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, Literal, Self, TypedDict, TypeVar, Unpack, get_args

import msgspec

from pi_engine.bots.position import Source
from pi_engine.deduction.code_dealer import dealer_for
from pi_engine.game.city import place_named
from pi_engine.game.dealers import RecordedDealer
from pi_engine.game.players import MOST_PLAYERS
from pi_engine.game.replay import script_of, seated
from pi_engine.game.rules import Rules
from pi_engine.handhelds.protocol.messages import device_of
from pi_engine.hardware.buttons.debounce import release_seconds
from pi_engine.hardware.mocks import MockBoard, Switch
from pi_engine.hosts.virtual import Clock, Disk, DiskHealth, VirtualService
from pi_engine.lights.reading import Reading
from pi_engine.runtime.core import Signal
from pi_engine.runtime.startup import fresh_table, line_up, offering
from pi_engine.settings.keys import Settings
from pi_engine.settings.reader import load
from pi_engine.storage.record_file import read
from pi_engine.table import outputs
from pi_engine.table.activities.lobby import SkipLobby
from pi_engine.table.activities.selftest.questions import StartSelfTest
from pi_engine.table.features.seating import Sit
from pi_engine.table.model.events import Event
from pi_engine.table.model.options import Options, Tiles
from pi_engine.table.model.saved import Saved
from pi_engine.table.model.state import State
from pi_engine.table.views.event_facts import facts_of
from pi_engine.testing.handheld import Handheld
from pi_engine.text.messages import as_json

TAP_SECONDS = 0.08
MARGIN_SECONDS = 0.01
CHATTER_SECONDS = 0.0007
"""Between two edges of a bouncing contact."""

Word = TypeVar("Word")

SEAT_TOKENS = [f"the-token-of-seat-{seat}" for seat in range(MOST_PLAYERS)]


class Setup(TypedDict, total=False):
    config: str | PathLike[str] | None
    board: str | None
    miswire: int | None
    scoring: Literal["by-solvers", "by-round"]
    tiles: Literal["screen", "guided", "shuffled"]
    keep_layout: bool
    mode: Literal["rivals", "together", "puzzle"]
    cases: Literal[1, 2, 3]
    grade: Literal["easy", "medium", "hard"]


def _fresh(seed: int, bots: Sequence[Source], setup: Setup) -> tuple[State, Settings]:
    """A table with no past that has these options, and its settings."""
    if unknown := setup.keys() - Setup.__optional_keys__ - set(Options.__struct_fields__):
        raise TypeError(f"A table has no option {min(unknown)!r}.")
    config = setup.get("config")
    settings = load(Path(config) if config else None, setup.get("board"))
    fresh = offering(fresh_table(settings, str(seed), Tiles.SCREEN), bots)
    return fresh.saving(options=msgspec.convert(setup, Options)), settings


class SimulatedTable:
    """Build one with `new`, `from_record` or `empty`."""

    def __init__(self, fresh: State, settings: Settings, **faults: Any) -> None:
        self.events: list[dict[str, Any]] = []
        """All that `GET /api/events` would have told, oldest first."""
        self._fresh, self._settings = fresh, settings
        self._folder = TemporaryDirectory(prefix="pi-table-")
        self._disk, self._clock = Disk(Path(self._folder.name)), Clock()
        self._board = MockBoard(faults.pop("built", fresh.wiring), self._clock, **faults)
        self._handhelds: list[Handheld] = []
        self._service = self._power_on()

    @classmethod
    def empty(cls, *, seed: int = 0, **setup: Unpack[Setup]) -> Self:
        """A table in its lobby, with nobody seated. A miswired one is in its self-test."""
        table = cls._built(*_fresh(seed, (), setup), setup.get("miswire"))
        if setup.get("miswire") is not None:
            table._service.feed(StartSelfTest())
        return table

    @classmethod
    def new(
        cls,
        players: Sequence[str],
        seed: int = 0,
        *,
        bots: Sequence[Source] = (),
        **setup: Unpack[Setup],
    ) -> Self:
        """A game in play. Who moves first is drawn from the seed."""
        fresh, settings = _fresh(seed, bots, setup)
        seats = line_up(players, bots, SEAT_TOKENS, fresh.saved.options.rules)
        return cls._built(fresh, settings, setup.get("miswire"))._started(seats)

    @classmethod
    def from_record(cls, path: str | PathLike[str], *, board: str | None = None) -> Self:
        """The seats, deals and draws of a record. Its moves are not made."""
        record, settings = read(Path(path)), load(None, board)
        game, script = seated(record), script_of(record)

        def dealer(rules: Rules, seed: str) -> RecordedDealer:
            return RecordedDealer(script, dealer_for(rules, seed))

        config = fresh_table(settings, "0", Tiles.SCREEN, dealer=dealer, city=game.city).config
        players = zip(game.players, SEAT_TOKENS, strict=False)
        seats = tuple(
            Sit(player.colour, device_of(token), player.name) for player, token in players
        )
        return cls(State(config, Saved(Options(scoring=game.rules.scoring))), settings)._started(
            SkipLobby(seats, game.rules)
        )

    @classmethod
    def _built(cls, fresh: State, settings: Settings, miswire: int | None) -> Self:
        if miswire is None:
            return cls(fresh, settings)
        return cls(fresh, settings, built=fresh.wiring.random(Random(miswire)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._service.close()
        self._folder.cleanup()

    def tap(self, location: str) -> None:
        self.press(location, TAP_SECONDS)

    def hold(self, location: str) -> None:
        self.press(location, self._service.runtime.state.preferences.hold_seconds + TAP_SECONDS)

    def press(self, location: str, seconds: float = TAP_SECONDS) -> None:
        self._push([location], seconds)

    def chord(self, first: str, second: str, seconds: float = TAP_SECONDS) -> None:
        self._push([first, second], seconds)

    def down(self, location: str, *, bounce: float = 0) -> None:
        """The contact chatters for `bounce` seconds and stays closed. Then the clock stands."""
        self._settle(location, self._board.close, self._board.open, bounce)

    def up(self, location: str, *, bounce: float = 0) -> None:
        self._settle(location, self._board.open, self._board.close, bounce)

    def set_button(self, location: str, health: Switch) -> None:
        """A dead button never closes, and a stuck one never opens."""
        self._board.fit(self._place(location), _one_of(Switch, health))
        self._service.drain()

    def set_disk(self, health: DiskHealth) -> None:
        """A stalled disk answers nothing, and a full one refuses every save."""
        self._disk.health = _one_of(DiskHealth, health)
        self._service.drain()

    @property
    def folder(self) -> Path:
        """The table's state, for `pi-table history --state`. It goes when the table is closed."""
        return self._disk.folder

    def advance(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("Time does not run backwards.")
        self._service.advance(seconds)

    def restart(self) -> None:
        """Stops the table and starts it from its database. Undropped handhelds reconnect."""
        self._service.close()
        self._clock.now += 1
        self._service = self._power_on()
        for handheld in self._handhelds:
            if not handheld._dropped:
                handheld.reconnect()

    def frame(self) -> bytes:
        return self._board.frame

    def lamps(self, location: str) -> Reading:
        look = outputs.scene(self._service.runtime.state).look
        return self._fresh.config.board.read(
            self.frame(), self._place(location), self._board.built, look
        )

    def png(self) -> bytes:
        """The board as it is lit now."""
        from pi_engine.testing.picture import png  # Slow to import.

        return png(self.frame(), self._board.built, self.public_view()["tiles"])

    def handheld(self, seat: int) -> Handheld:
        device = self._service.runtime.state.seats[seat].device
        for handheld in self._handhelds:
            if device_of(handheld._token) == device:
                return handheld
        raise LookupError(f"Seat {seat} has no handheld.")

    def new_handheld(
        self, device: Literal["unit", "phone"] = "unit", *, twin_of: Handheld | None = None
    ) -> Handheld:
        """Connects a handheld that is new to the table, or a second tab of one that it knows."""
        token = twin_of._token if twin_of else f"the-token-of-guest-{len(self._handhelds)}"
        self._handhelds.append(Handheld(self._feed, self.advance, token, device))
        return self._handhelds[-1]

    def public_view(self) -> dict[str, Any]:
        return outputs.summary(self._service.runtime.state)

    def _power_on(self) -> VirtualService:
        return VirtualService(
            self._fresh, self._settings, self._disk, self._board, self._clock, self._note
        )

    def _feed(self, signal: Signal) -> None:
        self._service.feed(signal)

    def _note(self, event: Event) -> None:
        if facts := facts_of(event):
            self.events.append(json.loads(as_json(facts)))

    def _started(self, skip: SkipLobby) -> Self:
        self._service.feed(skip)
        people = zip(skip.seats, SEAT_TOKENS, strict=False)
        self._handhelds += [
            Handheld(self._feed, self.advance, token) for seat, token in people if seat.device
        ]
        self.advance(2)  # The opening sweep passes.
        return self

    def _push(self, locations: list[str], seconds: float) -> None:
        places = [self._place(location) for location in locations]
        for place in places:
            self._board.close(place)
        self.advance(seconds)
        for place in places:
            self._board.open(place)
        self.advance(release_seconds(seconds - MARGIN_SECONDS) + MARGIN_SECONDS)

    def _settle(
        self, location: str, to: Callable[[int], None], back: Callable[[int], None], bounce: float
    ) -> None:
        place = self._place(location)
        rebounds = ceil(bounce / (2 * CHATTER_SECONDS))
        for edge in (to, back) * rebounds:
            edge(place)
            self.advance(bounce / (2 * rebounds))
        to(place)
        self._service.drain()

    def _place(self, location: str) -> int:
        return place_named(self._service.runtime.state.city, location)


def _one_of(choices: object, word: Word) -> Word:
    if word not in get_args(choices):
        raise ValueError(f"{word!r} is not one of {', '.join(get_args(choices))}.")
    return word
