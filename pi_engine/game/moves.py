"""The three moves and what the table says to them."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from pi_engine.game.city import Card


class Case(NamedTuple):
    suspect: Card
    crime: Card
    location: Card


@dataclass(frozen=True)
class Investigate:
    location: Card


@dataclass(frozen=True)
class TakeEvidence:
    card: Card


@dataclass(frozen=True)
class Accuse:
    case: Case


Question: TypeAlias = Investigate | TakeEvidence
Move: TypeAlias = Question | Accuse


class Answer(NamedTuple):
    discs: int
    cubes: int


DISC = Answer(1, 0)
CUBE = Answer(0, 1)
MISS = Answer(0, 0)


@dataclass(frozen=True)
class Asked:
    """A turn spent on a question. `drawn` is the card that refilled the display."""

    seat: int
    round: int
    move: Question
    answer: Answer
    drawn: Card | None = None


@dataclass(frozen=True)
class Attempted:
    """A turn spent on trying to solve."""

    seat: int
    round: int
    move: Accuse
    correct: bool
    points: int


Turn: TypeAlias = Asked | Attempted
