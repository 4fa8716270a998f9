"""The rivals' next turns on one sampled deal. Each is taken to ask the most telling question."""

from collections.abc import Sequence
from math import log2
from typing import TypeAlias

from msgspec import Struct

from pi_engine.deduction.case_sets import Answers, CaseSet, Outcomes
from pi_engine.deduction.questions import entropy
from pi_engine.game.city import Card

TURNS = 2

CardValue: TypeAlias = tuple[float, int]
"""A card's entropy, and then its rank among equals: the earlier in city order, the higher."""


class Knowledge(dict[Card, CardValue]):
    """What a rival knows, and what each card would tell them, worked out when first asked."""

    def __init__(self, table: Answers, candidates: CaseSet, spare_investigators: int) -> None:
        self.table, self.candidates, self.spare_investigators = (
            table,
            candidates,
            spare_investigators,
        )
        self.count = candidates.bit_count()
        self.missing_bits = log2(self.count)
        self._best_place: tuple[float, Outcomes] | None = None

    def __missing__(self, card: Card) -> CardValue:
        self[card] = entropy(self.candidates, self.table.cards[card]), -self.table.rank[card]
        return self[card]

    def best_place(self) -> tuple[float, Outcomes]:
        """Where to send an investigator, if there is one to spare."""
        if self._best_place is None:
            places = self.table.investigators.values() if self.spare_investigators else ()
            told = ((entropy(self.candidates, outcomes), outcomes) for outcomes in places)
            self._best_place = max(told, key=lambda place: place[0], default=(0, {}))
        return self._best_place


class KnowledgeCache(dict[tuple[CaseSet, int], Knowledge]):
    """`Knowledge` by candidates and spare investigators, so that rollouts share its sums."""

    def __init__(self, table: Answers) -> None:
        self.table = table

    def __missing__(self, key: tuple[CaseSet, int]) -> Knowledge:
        self[key] = Knowledge(self.table, *key)
        return self[key]


class Rival:
    """One rival in one rollout, with their progress turn by turn."""

    def __init__(self, knows: Knowledge, truth: CaseSet) -> None:
        self.knows, self.truth = knows, truth
        self.missing_bits = [knows.missing_bits]
        self.solved: list[float] = []
        self.wrong_attempts = 0.0
        self._unsolved = 1.0

    def take_turn(self, cache: KnowledgeCache, display: list[Card]) -> Card | None:
        """Moves on by a turn, and returns the card that it takes."""
        knows, spare, taken = self.knows, self.knows.spare_investigators, None
        card = max(display, key=knows.__getitem__) if display and knows.count > 1 else None
        bits = knows[card][0] if card else 0
        if spare and knows.count > 1 and knows.best_place()[0] > bits:
            self.knows = cache[self._told(knows.best_place()[1]), spare - 1]
        elif card and bits:
            self.knows, taken = cache[self._told(knows.table.cards[card]), spare], card
        else:
            # An attempt: its chance is counted, and the rollout goes on as if it had been wrong.
            self._unsolved *= 1 - 1 / knows.count
            self.wrong_attempts += self._unsolved
            wrong = knows.candidates ^ self.truth
            self.knows = cache[wrong & (wrong - 1) | self.truth, spare]
        self.missing_bits.append(self.knows.missing_bits)
        self.solved.append(1 - self._unsolved)
        return taken

    def count_next_turn(self) -> None:
        """Counts one turn more without playing it: whoever is sure will solve."""
        self.solved.append(1 if self.knows.count == 1 else self.solved[-1])

    def _told(self, outcomes: Outcomes) -> CaseSet:
        return self.knows.candidates & next(filter(self.truth.__and__, outcomes.values()))


class Rollout(Struct, frozen=True):
    """The rivals' next turns on one sampled deal."""

    rivals: list[Rival]
    taken: list[Card | None]
    """The card that went in each turn."""


def roll_out(
    cache: KnowledgeCache,
    deal: Sequence[tuple[Knowledge, CaseSet]],
    display: list[Card],
    pile: Sequence[Card],
) -> Rollout:
    """Plays the rivals' next turns on that deal, display and order of cards."""
    rollout, display = Rollout([Rival(knows, truth) for knows, truth in deal], []), display.copy()
    # Each turn has its own card in the pile, drawn or not, so that rollouts stay comparable.
    for turn, rival in enumerate(rollout.rivals * TURNS):
        card = rival.take_turn(cache, display)
        rollout.taken.append(card)
        if card:
            display.remove(card)
            display += pile[turn : turn + 1]
    for rival in rollout.rivals:
        rival.count_next_turn()
    return rollout
