"""Sets of cases as integers, a bit for each case, so that applying a clue is one `&`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from pi_engine.game.city import Card, City, Kind
from pi_engine.game.deal import Layout
from pi_engine.game.moves import CUBE, DISC, MISS, Answer, Case, Investigate, Question, TakeEvidence

Cases: TypeAlias = int


class Casebook:
    """The 1,680 cases of a city."""

    def __init__(self, city: City) -> None:
        self.cases = tuple(map(Case._make, product(city.suspects, city.crimes, city.locations)))
        self.all: Cases = (1 << len(self.cases)) - 1
        self.using: dict[Card, Cases] = dict.fromkeys(city.cards, 0)
        for index, case in enumerate(self.cases):
            for card in case:
                self.using[card] |= 1 << index

    def only(self, case: Case) -> Cases:
        return self.using[case.suspect] & self.using[case.crime] & self.using[case.location]

    def without(self, cards: Iterable[Card]) -> Cases:
        cases = self.all
        for card in cards:
            cases ^= cases & self.using[card]
        return cases

    def each(self, cases: Cases) -> Iterator[Case]:
        """In city order: by suspect, then crime, then location."""
        while cases:
            lowest = cases & -cases
            yield self.cases[lowest.bit_length() - 1]
            cases ^= lowest


@lru_cache(maxsize=4)
def casebook(city: City) -> Casebook:
    return Casebook(city)


@lru_cache(maxsize=8)
def answers(layout: Layout) -> dict[Question, dict[Answer, Cases]]:
    """For each question, the cases that give each answer. Cards come first, in city order."""
    city, book = layout.city, casebook(layout.city)

    def around(location: Card, kind: Kind) -> dict[Answer, Cases]:
        here = layout.tile(location, kind)
        next_door = (layout.tile(other, kind) for other in city.neighbours[location])
        disc = book.using[here] if here else 0
        cube = book.all ^ book.without(filter(None, next_door))
        return {DISC: disc, CUBE: cube, MISS: book.all ^ disc ^ cube}

    parts = {(at, kind): around(at, kind) for at in city.locations for kind in Kind}
    table: dict[Question, dict[Answer, Cases]] = {
        TakeEvidence(card): parts[layout.places[card], city.kinds[card]] for card in city.cards
    }
    for location in city.locations:
        table[Investigate(location)] = _totals(parts[location, kind] for kind in Kind)
    return table


def _totals(parts: Iterable[dict[Answer, Cases]]) -> dict[Answer, Cases]:
    """An investigator tells only the sum of what the three parts would say."""
    totals, *others = parts
    for part in others:
        summed: dict[Answer, Cases] = defaultdict(int)
        for (a, these), (b, those) in product(totals.items(), part.items()):
            if these & those:
                summed[Answer(a.discs + b.discs, a.cubes + b.cubes)] |= these & those
        totals = dict(summed)
    return totals
