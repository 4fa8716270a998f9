"""What is stored, as JSON. These classes and the table's `Options` are the format.

A field is only ever added, with a default. Anything else needs a new schema version.
"""

from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from pi_engine.game.players import BotLevel, BotName, Colour
from pi_engine.game.record import Record, record_of
from pi_engine.game.replay import rebuild
from pi_engine.game.state import Game
from pi_engine.lights.panels.wiring import PanelWiring
from pi_engine.lights.tokens.wiring import TokenWiring
from pi_engine.lights.wiring import Wiring
from pi_engine.settings.keys import BoardKind
from pi_engine.table.model import saved
from pi_engine.table.model.marks import Marks
from pi_engine.table.model.options import Options, Value
from pi_engine.table.model.selftest import SelfTest

LESSON = 0
"""The number under which a lesson's game is stored."""


class FormerHandheld(Struct, frozen=True):
    """The handheld that a seat had before a bot or another handheld took it over."""

    device: str
    crossed: list[str]
    circled: list[str] = []


class Seat(Struct, frozen=True):
    name: str
    colour: Colour
    device: str | None
    bot: BotName | None
    notebook: saved.NotebookLevel
    crossed: list[str]
    taken_over: bool
    named_for: BotName | UnsetType | None = UNSET
    """Unset in the first release, which knew a bot's seat and the tutor by their English names."""
    tutor: bool = False
    former: FormerHandheld | None = None
    circled: list[str] = []
    has_looked: bool = False


class Lobby(Struct, frozen=True, tag="lobby"):
    pass


class Briefing(Struct, frozen=True, tag="briefing"):
    pass


class Laying(Struct, frozen=True, tag="laying"):
    guided: bool
    places: tuple[int, ...]
    walked: int


class Playing(Struct, frozen=True, tag="playing"):
    paused: bool


class Interval(Struct, frozen=True, tag="interval"):
    pass


class Review(Struct, frozen=True, tag="review"):
    record: Record
    position: int


class Testing(Struct, frozen=True, tag="self-test"):
    progress: dict[str, Any]
    board: BoardKind = "panels"


Activity = Lobby | Briefing | Laying | Playing | Interval | Review | Testing


class Table(Struct, frozen=True):
    """The table's own row. Its game is a row of its own, and `game` is the number of that."""

    seats: list[Seat]
    options: Options
    activity: Activity
    game: int | None
    games_begun: int
    preferences: dict[str, Value] | None = msgspec.field(name="comfort")
    """Those that players have changed."""
    wiring: dict[str, Any] | None
    """The panel board's."""
    token_wiring: dict[str, Any] | None = None
    options_set_aside: Options | None = None
    loans: dict[str, str] = {}
    last_tiles: list[tuple[str, int]] = []
    """Each suspect and then each crime, with the index of its location."""


class ResumeData(Struct, frozen=True):
    """What a game needs, beside its record, to be resumed."""

    seed: str
    seats: list[Seat]
    options: Options


class Result(Struct, frozen=True):
    """One player's part in a game, as the lists of past games need it."""

    name: str
    colour: Colour
    score: int
    winner: bool
    bot: BotName | None


def table_of(state: saved.Saved) -> Table:
    """The stored form of the saved state."""
    learnt = {wiring.kind: wiring.to_saved() for wiring in state.learnt}
    return Table(
        [_seat(seat) for seat in state.seats],
        state.options,
        _activity(state.activity),
        state.match.number if state.match else None,
        state.games_begun,
        dict(state.preferences) or None,
        learnt.get("panels"),
        learnt.get("tokens"),
        state.options_set_aside,
        dict(state.loans),
        list(state.last_tiles.items()),
    )


def resume_data_of(state: saved.Saved, match: saved.Match) -> ResumeData:
    return ResumeData(match.seed, [_seat(seat) for seat in state.seats], state.options)


def results_of(state: saved.Saved, game: Game) -> list[Result]:
    return [
        Result(player.name, player.colour, player.score, number in game.winners, seat.bot)
        for number, (player, seat) in enumerate(zip(game.players, state.seats, strict=True))
    ]


def restored(table: Table, match: saved.Match | None) -> saved.Saved:
    """The saved state that a stored table and its game stand for."""
    return saved.Saved(
        options=table.options,
        seats=tuple(map(_restored_seat, table.seats)),
        activity=_restored_activity(table.activity),
        match=match,
        games_begun=table.games_begun,
        preferences=table.preferences or {},
        loans=table.loans,
        learnt=learnt_in(table),
        options_set_aside=table.options_set_aside,
        last_tiles=dict(table.last_tiles),
    )


def learnt_in(table: Table) -> tuple[Wiring, ...]:
    """The wiring that the self-test has learnt, for each board that it has tested."""
    stored = (PanelWiring, table.wiring), (TokenWiring, table.token_wiring)
    return tuple(kind.from_saved(wiring) for kind, wiring in stored if wiring)


def restored_game(number: int, record: Record, data: ResumeData) -> saved.StoredGame:
    """Replays a stored game."""
    return saved.StoredGame(
        saved.Match(number, data.seed, rebuild(record), lesson=number == LESSON),
        tuple(map(_restored_seat, data.seats)),
        data.options,
    )


def _seat(s: saved.Seat) -> Seat:
    return Seat(
        s.name,
        s.colour,
        s.device,
        s.bot,
        s.notebook,
        sorted(s.marks.crossed),
        s.taken_over,
        s.named_for,
        s.tutor,
        _former(s.former) if s.former else None,
        sorted(s.marks.circled),
        s.has_looked,
    )


def _former(former: saved.FormerHandheld) -> FormerHandheld:
    return FormerHandheld(former.device, sorted(former.marks.crossed), sorted(former.marks.circled))


def _marks(stored: Seat | FormerHandheld) -> Marks:
    return Marks(frozenset(stored.crossed), frozenset(stored.circled))


def _restored_seat(s: Seat) -> saved.Seat:
    named_for, tutor = s.named_for, s.tutor
    if named_for is UNSET:
        named_for = next((b for b in BotLevel if s.name.startswith(f"{b.title()} bot")), None)
        tutor = s.name == "The Tutor"
    former = saved.FormerHandheld(s.former.device, _marks(s.former)) if s.former else None
    return saved.Seat(
        s.name,
        s.colour,
        s.device,
        s.bot,
        s.notebook,
        _marks(s),
        s.taken_over,
        named_for,
        tutor,
        former,
        s.has_looked,
    )


def _activity(activity: saved.Activity) -> Activity:
    match activity:
        case saved.Lobby():
            return Lobby()
        case saved.Briefing():
            return Briefing()
        case saved.Laying(guided, places, walked):
            return Laying(guided, places, walked)
        case saved.Playing(paused):
            return Playing(paused)
        case saved.Interval():
            return Interval()
        case saved.Review(game, position):
            return Review(record_of(game), position)
        case SelfTest():
            return Testing(activity.to_saved(), activity.believed.kind)


def _restored_activity(activity: Activity) -> saved.Activity:
    match activity:
        case Lobby():
            return saved.Lobby()
        case Briefing():
            return saved.Briefing()
        case Laying(guided, places, walked):
            return saved.Laying(guided, places, walked)
        case Playing(paused):
            return saved.Playing(paused)
        case Interval():
            return saved.Interval()
        case Review(record, position):
            return saved.Review(rebuild(record), position)
        case Testing(progress, board):
            return SelfTest.from_saved(progress, board)
