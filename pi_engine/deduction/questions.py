"""How much a question tells."""

from collections.abc import Iterable
from functools import cache
from math import isqrt, log2

from pi_engine.deduction.casebook import Cases, answers
from pi_engine.game.legal import legal_cards, legal_locations
from pi_engine.game.moves import Investigate, Question, TakeEvidence
from pi_engine.game.view import View

RESERVE = (3, 1, 0)
"""Investigators to keep back in each mini-game: that spends 2, 2 and 1, carried over."""

_BIT = 1 << 32


@cache
def _log(number: int) -> int:
    """In fixed point and summed over prime factors, so that equal entropies tie exactly."""
    for factor in range(2, isqrt(number) + 1):
        if number % factor == 0:
            return _log(factor) + _log(number // factor)
    return round(log2(number) * _BIT)


def bits(count: int) -> float:
    """The base-2 logarithm, the same on every machine."""
    return _log(count) / _BIT


def split(cases: Cases, outcomes: Iterable[Cases]) -> list[int]:
    """How many of the cases give each answer that can come."""
    return [part.bit_count() for outcome in outcomes if (part := cases & outcome)]


def entropy(sizes: list[int]) -> float:
    total = sum(sizes)
    return (total * _log(total) - sum(size * _log(size) for size in sizes)) / (total * _BIT)


def expected_left(sizes: list[int]) -> float:
    return sum(size * size for size in sizes) / sum(sizes)


def informative(view: View, seat: int, cases: Cases, thrifty: bool) -> dict[Question, list[int]]:
    """The legal questions whose answer is in doubt, and how each splits the cases.

    Suspect, crime and location cards come first, then investigators, each in city order.
    A thrifty player leaves the reserve alone.
    """
    cards = sorted(legal_cards(view, seat), key=view.city.cards.index)
    questions: list[Question] = [*map(TakeEvidence, cards)]
    if not thrifty or view.players[seat].investigators > RESERVE[view.minigame - 1]:
        questions += map(Investigate, legal_locations(view, seat))
    table = answers(view.layout)
    splits = ((question, split(cases, table[question].values())) for question in questions)
    return {question: sizes for question, sizes in splits if len(sizes) > 1}


def most_telling(splits: dict[Question, list[int]]) -> Question:
    """The first of those with the highest entropy."""
    return max(splits, key=lambda question: entropy(splits[question]))
