"""The record format: a game's inputs, chance included.

The published game is written as `pi-record/1`. Every other kind is `pi-record/2`, so that a release
which knows only the first refuses it.
"""

import json
import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from pi_engine.game.city import Card, standard_city
from pi_engine.game.errors import BadRecord
from pi_engine.game.moves import Asked, Case, Investigate, Turn
from pi_engine.game.names import quoted
from pi_engine.game.players import MOST_PLAYERS, Colour, Player
from pi_engine.game.rules import PUBLISHED, Rules, Scoring
from pi_engine.game.state import Game, MiniGame

LARGEST_RECORD = 1_000_000
"""In bytes. A long five-player game takes 20,000."""


class CaseRecord(Struct, frozen=True, forbid_unknown_fields=True):
    suspect: str
    crime: str
    location: str


class MoveRecord(Struct, frozen=True, omit_defaults=True):
    """One move. It has exactly one of `investigate`, `evidence` and `accuse`."""

    seat: int
    investigate: str | None = None
    evidence: str | None = None
    accuse: CaseRecord | None = None
    drawn: str | UnsetType | None = UNSET


class ClueRecord(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The question whose answer is one of a puzzle's clues."""

    investigate: str | None = None
    evidence: str | None = None


class GuessRecord(Struct, frozen=True):
    seat: int
    owner: int
    case: CaseRecord


class MiniGameRecord(Struct, frozen=True, omit_defaults=True):
    """One deal, and the moves that were made on it."""

    suspects: dict[str, str | None]
    crimes: dict[str, str | None]
    cases: list[CaseRecord]
    display: list[str]
    moves: list[MoveRecord]
    par: int | None = None
    code: str | None = None
    clues: list[ClueRecord] = []
    given_up: bool = False
    guesses: list[GuessRecord] = []


class RulesRecord(Struct, forbid_unknown_fields=True):
    """The rules. The published game has only `scoring`."""

    scoring: str = Scoring.BY_SOLVERS.value
    minigames: int | UnsetType = UNSET
    investigators: int | UnsetType = UNSET
    mode: str | UnsetType = UNSET
    grade: str | UnsetType = UNSET


class CityRecord(Struct):
    """Own names for the cards, each list in the standard order."""

    locations: list[str]
    suspects: list[str]
    crimes: list[str]


class Record(Struct, kw_only=True, omit_defaults=True):
    """A whole file, with its names as they were typed."""

    format: Literal["pi-record/1", "pi-record/2"]
    players: Annotated[list[str], Meta(min_length=1, max_length=MOST_PLAYERS)]
    rules: RulesRecord | None = None
    first_seat: int = 0
    colours: list[str] | None = None
    bots: Any = None
    city: CityRecord | None = None
    started: Any = None
    unseen: list[int] | None = None
    minigames: Annotated[list[MiniGameRecord], Meta(max_length=PUBLISHED.minigames)]


def parse(data: bytes | str) -> Record:
    """Reads a record and checks its shape. `replay` checks that it can have happened."""
    if len(data) > LARGEST_RECORD:
        raise BadRecord(f"A record has at most {LARGEST_RECORD:,} bytes.")
    try:
        return msgspec.convert(json.loads(data, object_pairs_hook=_members), Record, strict=False)
    except msgspec.ValidationError as error:
        raise BadRecord(_complaint(str(error))) from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadRecord(f"Not JSON at {place}: {error.msg}.") from None
    except UnicodeDecodeError as error:
        raise BadRecord(f"Byte {error.start} is not UTF-8. Save the file as UTF-8.") from None
    except (RecursionError, ValueError):
        raise BadRecord(
            "Not a record: it nests too deeply, or has a huge number or half a character."
        ) from None


def _complaint(error: str) -> str:
    """Words a fault of shape, and names its place as `replay` does and by its JSON path."""
    printable = "".join(filter(str.isprintable, error))
    if error.endswith("`$.format`"):
        return f"This release reads only pi-record/1 and pi-record/2. {printable[:80]}."
    place = "Not a game record"
    if found := re.search(r"`\$\.minigames\[(\d+)\](?:\.moves\[(\d+)\])?[^`]*`$", error):
        part = f"move {int(found[2]) + 1}" if found[2] else "set-up"
        place = f"mini-game {int(found[1]) + 1}, {part}"
    return f"{place}: {printable[:200]}."


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A JSON object with its keys in lower case, so "Rules" is not taken for one to ignore."""
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key.strip().lower() in members:
            raise BadRecord(f"The key {quoted(key)} stands twice in one object.")
        members[key.strip().lower()] = value
    return members


def dump(record: Record) -> bytes:
    """The record as UTF-8 JSON."""
    return msgspec.json.encode(record)


def record_of(game: Game) -> Record:
    """The record from which that game replays."""
    city, colours = game.city, [player.colour for player in game.players]
    names = CityRecord(list(city.locations), list(city.suspects), list(city.crimes))
    return Record(
        format="pi-record/1" if game.rules.is_published else "pi-record/2",
        players=[player.name for player in game.players],
        rules=_rules(game.rules),
        first_seat=game.first_seat,
        colours=None if colours == list(Colour)[: len(colours)] else [c.value for c in colours],
        city=None if city == standard_city() else names,
        unseen=sorted(game.unseen) or None,
        minigames=[_minigame(minigame, city.locations) for minigame in game.minigames],
    )


def _rules(rules: Rules) -> RulesRecord:
    if rules.is_published:
        return RulesRecord(rules.scoring.value)
    grade = rules.grade.value if rules.grade else UNSET
    return RulesRecord(
        rules.scoring.value, rules.minigames, rules.investigators, rules.mode.value, grade
    )


def _minigame(minigame: MiniGame, locations: tuple[Card, ...]) -> MiniGameRecord:
    deal = minigame.deal
    return MiniGameRecord(
        suspects=dict(zip(locations, deal.layout.suspects, strict=True)),
        crimes=dict(zip(locations, deal.layout.crimes, strict=True)),
        cases=[_case(case) for case in deal.cases],
        display=list(deal.display),
        moves=list(map(move_record, minigame.turns)),
        guesses=[GuessRecord(g.seat, g.owner, _case(g.case)) for g in minigame.guesses],
        par=deal.par,
        code=str(deal.code) if deal.code else None,
        clues=[
            ClueRecord(clue.location)
            if isinstance(clue, Investigate)
            else ClueRecord(None, clue.card)
            for clue in deal.clues
        ],
        given_up=minigame.given_up,
    )


def _case(case: Case) -> CaseRecord:
    return CaseRecord(*case)


def move_record(turn: Turn) -> MoveRecord:
    if not isinstance(turn, Asked):
        return MoveRecord(turn.seat, accuse=_case(turn.move.case))
    if isinstance(turn.move, Investigate):
        return MoveRecord(turn.seat, investigate=turn.move.location)
    return MoveRecord(turn.seat, evidence=turn.move.card, drawn=turn.drawn)


def result_of(minigame: int, turn: Turn, players: Sequence[Player]) -> dict[str, Any]:
    """What the rules made of a recorded move. `players` are as it left them."""
    line: dict[str, Any] = {"minigame": minigame, "round": turn.round, "seat": turn.seat}
    if isinstance(turn, Asked):
        line |= turn.answer._asdict()
    else:
        line |= {"correct": turn.correct, "points": turn.points}
    return line | {"scores": [player.score for player in players]}
