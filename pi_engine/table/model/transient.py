"""The parts of the table's state that a restart may forget."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Self

from msgspec import Struct

from pi_engine.deduction.debrief import Debrief
from pi_engine.game.moves import Move
from pi_engine.game.players import BotName, Colour
from pi_engine.lights.show import Show
from pi_engine.table.model.inputs import Input, Proposal
from pi_engine.table.model.progress import Progress
from pi_engine.table.model.screens import Open
from pi_engine.text.messages import Words


class Selection(Struct, frozen=True):
    """The location that was pressed, and which of its moves is on offer."""

    location: int
    choice: int = 0


class Solving(Struct, frozen=True):
    """A solution is being picked on the buttons."""

    picks: tuple[int, ...] = ()
    """Where the suspect lies, the hide-out, and where the crime lies."""


class ButtonState(Struct, frozen=True, kw_only=True):
    """What the buttons are in the middle of."""

    down: Mapping[int, float] = {}
    """Since when each button has been down whose press may yet become a tap or a hold."""
    spent: frozenset[int] = frozenset()
    """Those that are down with a press that woke the board, vetoed, or let a guest in."""
    may_chord: bool = False
    """Whether the last press was not spent, so that a second button makes a chord with it."""
    jammed: frozenset[int] = frozenset()
    selection: Selection | Solving | None = None
    last_tap: tuple[int, float] | None = None
    """Where and when, for an activity in which the same button again means something else."""

    def follows_a_tap(self, location: int, since: float) -> bool:
        """Whether the last tap was at that location, and later than `since`."""
        return (
            self.last_tap is not None and self.last_tap[0] == location and self.last_tap[1] > since
        )


class Spotlight(Struct, frozen=True):
    """Only this colour's lamps are lit."""

    colour: Colour
    until: float


class RefusedPress(Struct, frozen=True):
    location: int
    words: Words
    until: float


class LightState(Struct, frozen=True, kw_only=True):
    """What the lights do for a few seconds."""

    show: Show | None = None
    """The animation of the latest event."""
    spotlight: Spotlight | None = None
    spelling: Show | None = None
    """The table's address, digit by digit."""
    spell_until: float | None = None
    """Until then the address is spelt over and over, for an owner who has lost the table."""
    refusal: RefusedPress | None = None


class HandheldState(Struct, frozen=True, kw_only=True):
    """The handhelds, each by the hash of its token."""

    connected: frozenset[str] = frozenset()
    seen: frozenset[str] = frozenset()
    """Those that have been connected since the table started, or got a new address."""
    invited: frozenset[str] = frozenset()
    """Those that have shown the invitation of a table with no board."""
    pages: Mapping[str, tuple[Open, ...]] = {}
    """The pages that each has opened, the innermost last."""
    names: Mapping[str, str] = {}
    """What each has typed as the name for its next seat."""
    dates: Mapping[str, str] = {}
    """What each has last given as today's date."""
    notes: Mapping[str, Words] = {}
    """What has happened to each. It is shown until that handheld's next choice."""
    looking: Mapping[str, float] = {}
    """Until when each lent handheld shows its borrower's secret."""


class Request(Struct, frozen=True):
    """A wish from a handheld or browser with no seat, and the gesture that grants it.

    The gesture is a press on its sign, or a hold of its pair. It has neither while its wish must
    wait for another activity.
    """

    wish: Input
    source: str
    """Where it came from, as far as the table can tell senders apart."""
    since: float
    """When it got its gesture."""
    sign: int | None = None
    """The location that blinks for it."""
    digit: int = 0
    pair: frozenset[int] = frozenset()


class Announcement(Struct, frozen=True):
    """A proposal that happens unless someone objects."""

    proposal: Proposal
    words: Words
    began: float
    until: float
    seconds_left: int
    """0 while the proposal is being saved."""
    granted_at: int | None = None
    """The button whose press began it."""


class Remark(Struct, frozen=True):
    words: Words
    until: float


class Notices(Struct, frozen=True, kw_only=True):
    """What the whole room is told."""

    announcement: Announcement | None = None
    remark: Remark | None = None
    """What has become of the last announcement."""
    from_storage: Words | None = None
    """News of a repair or a restore, shown in the lobby until the next game."""


class BotInSeat(Struct, frozen=True):
    game: int
    seat: int
    bot: BotName


class PastGame(Struct, frozen=True):
    number: int
    finished: bool
    started: str
    scores: tuple[tuple[str, int], ...]
    kind: str
    code: str | None


class PersonalBest(Struct, frozen=True):
    after: int
    """The game for whose player and kind it was looked up."""
    score: int
    game: int
    """The one in which it was first reached."""


class WantedGame(Struct, frozen=True):
    """A past game that the runtime is to read, and the handheld that picked it."""

    number: int
    by: str


class PlayState(Struct, frozen=True, kw_only=True):
    """What goes with the games, and need not be saved."""

    games_since_start: int = 0
    turn_began: float = 0.0
    reminded: bool = False
    """Whether the person on turn has been reminded of that."""
    bot_move: Move | None = None
    """What the bot on turn has chosen, and will play when its time comes."""
    bot_at_fault: BotInSeat | None = None
    last_game: Progress | None = None
    """The last one to leave the table, finished or not."""
    past: tuple[PastGame, ...] = ()
    """The latest games in the database."""
    wanted: WantedGame | None = None
    best: PersonalBest | None = None
    debrief: Debrief | None = None
    """The latest that the host has worked out. Read `State.debrief`, which is never out of date."""
    left_winners_page: str | None = None
    """The handheld that is taking the finished game off the table."""


class Address(Struct, frozen=True):
    """Where phones find the table."""

    url: str
    wifi: str | None
    """The name of the table's own hotspot, while it is up."""
    by_invitation: bool = False
    """Whether the address alone lets nobody in, because the table has no board."""

    @classmethod
    def at(cls, host: str, port: int, wifi: str | None = None) -> Self:
        return cls(f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/", wifi)


class Component(StrEnum):
    """What can be at fault."""

    DISK = auto()
    LIGHTS = auto()
    POWER = auto()
    BOT = auto()


class SetupSession(Struct, frozen=True):
    """The one browser that may use the set-up page."""

    browser: str
    until: float


class SystemState(Struct, frozen=True, kw_only=True):
    """The computer under the table."""

    address: Address | None = None
    faults: Mapping[Component, Words] = {}
    active_at: float = 0.0
    """When a button or a seated handheld was last used."""
    asleep: bool = False
    power_off_at: float | None = None
    setup: SetupSession | None = None
