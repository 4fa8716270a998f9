"""How the rivals' next two turns will go, after each card that could be taken from them.

Rivals are taken to ask the most telling question. What they know depends on the cards they hold,
so their turns are played out on sampled deals: the same deals and draws after every card.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from math import log2
from random import Random
from typing import NamedTuple

from pi_engine.deduction import notebook
from pi_engine.deduction.casebook import Answers, Cases, Outcomes, answers, casebook
from pi_engine.deduction.questions import entropy, spare_investigators
from pi_engine.game.city import Card
from pi_engine.game.moves import Case
from pi_engine.game.view import View

DEALS = 12
TURNS = 2
_REDEALS = 8


class Pace(NamedTuple):
    """One rival's progress."""

    doubt: tuple[float, ...] = (0,) * (TURNS + 1)
    """The bits still missing at the start of each coming turn."""
    solved: tuple[float, ...] = (0,) * (TURNS + 1)
    """The chance of having solved by the end of each."""
    wrong_attempts: float = 0


class Forecast(NamedTuple):
    paces: dict[int, Pace]
    """By seat, for the rivals who have not solved."""
    stays: dict[Card, float]
    """The chance that each card is still on display at our next turn."""


class _Desk:
    """What a rival knows. Many lines of play come to the same desk, and share its sums."""

    def __init__(self, table: Answers, cases: Cases, spare_investigators: int) -> None:
        self.table, self.cases, self.spare_investigators = table, cases, spare_investigators
        self.count = cases.bit_count()
        self.doubt = log2(self.count)
        self.tells = cache(lambda card: entropy(cases, table.cards[card]))

    @cached_property
    def best_investigator(self) -> tuple[float, Outcomes]:
        places = self.table.investigators.values() if self.spare_investigators else ()
        told = ((entropy(self.cases, outcomes), outcomes) for outcomes in places)
        return max(told, key=lambda place: place[0], default=(0, {}))


@dataclass
class _Rival:
    """One rival in one line of play."""

    desk: _Desk
    truth: Cases
    unsolved: float = 1
    wrong_attempts: float = 0
    doubt: list[float] = field(default_factory=list)
    solved: list[float] = field(default_factory=list)


class _Rehearsal:
    def __init__(self, view: View, suspected: list[Cases], chance: Random) -> None:
        self.view, self.chance = view, chance
        self.book, self.table = casebook(view.city), answers(view.layout)
        seat, seats = notebook.owner(view), len(view.players)
        around = [(seat + step) % seats for step in range(seats)]
        self.suspected = {other: list(self.book.each(suspected[other])) for other in around}
        self.public = {
            rival: notebook.public_candidates(view, rival)
            for rival in around[1:]
            if rival in view.unsolved
        }
        self.city_order = {card: index for index, card in enumerate(view.city.cards)}.__getitem__
        self.desks: dict[tuple[Cases, int], _Desk] = {}

    def desk(self, cases: Cases, spare_investigators: int) -> _Desk:
        key = cases, spare_investigators
        if key not in self.desks:
            self.desks[key] = _Desk(self.table, *key)
        return self.desks[key]

    def deal(self) -> Iterator[tuple[_Desk, Cases]]:
        """Each rival's desk and case, in a deal that fits the clues."""
        cases: dict[int, Case] = {}
        dealt: set[Card] = set()
        for seat, suspected in self.suspected.items():
            for _ in range(_REDEALS):
                cases[seat] = self.chance.choice(suspected)
                if dealt.isdisjoint(cases[seat]):
                    break
            dealt.update(cases[seat])
        for rival, public in self.public.items():
            truth = self.book.only(cases[rival])
            known = public & self.book.without(cases[self.view.left_of(rival)]) | truth
            yield self.desk(known, spare_investigators(self.view, rival)), truth

    def shuffled(self, cards: Iterable[Card]) -> list[Card]:
        pile = sorted(cards, key=self.city_order)
        self.chance.shuffle(pile)
        return pile

    def play_out(self, rivals: list[_Rival], taken: Card | None, pile: list[Card]) -> list[Card]:
        """Plays the rivals' turns, and returns the display as it is after the first of each."""
        display = sorted(self.view.display, key=self.city_order)
        displays = []
        # Each turn uses up a card of the pile, drawn or not, so that lines stay comparable.
        draws = iter(pile)
        display = self.refilled(display, taken, next(draws, None))
        for _ in range(TURNS):
            for rival in rivals:
                rival.doubt.append(rival.desk.doubt)
                display = self.refilled(display, self.take_turn(rival, display), next(draws, None))
                rival.solved.append(1 - rival.unsolved)
            displays.append(display)
        for rival in rivals:
            rival.doubt.append(rival.desk.doubt)
            rival.solved.append(1 if rival.desk.count == 1 else 1 - rival.unsolved)
        return displays[0]

    def refilled(self, display: list[Card], taken: Card | None, drawn: Card | None) -> list[Card]:
        if taken is None:
            return display
        display = sorted([*display, drawn] if drawn else display, key=self.city_order)
        display.remove(taken)
        return display

    def take_turn(self, rival: _Rival, display: list[Card]) -> Card | None:
        """Moves the rival on, and returns the card that it took."""
        desk, spare = rival.desk, rival.desk.spare_investigators
        if desk.count == 1:
            rival.unsolved = 0
            return None
        card = max(display, key=desk.tells, default=None)
        bits = desk.tells(card) if card else 0
        if desk.best_investigator[0] > bits:
            card, outcomes, spare = None, desk.best_investigator[1], spare - 1
        elif card and bits:
            outcomes = self.table.cards[card]
        else:
            # A guess: its chance is booked, and the line goes on as if it had been wrong.
            rival.unsolved *= 1 - 1 / desk.count
            rival.wrong_attempts += rival.unsolved
            wrong = desk.cases ^ rival.truth
            rival.desk = self.desk(wrong & (wrong - 1) | rival.truth, spare)
            return None
        told = next(cases for cases in outcomes.values() if cases & rival.truth)
        rival.desk = self.desk(desk.cases & told, spare)
        return card


def forecast(
    view: View, suspected: list[Cases], chance: Random, enough: Callable[[], bool]
) -> dict[Card | None, Forecast]:
    """By the card that is taken, and under None for a move that takes none."""
    rehearsal = _Rehearsal(view, suspected, chance)
    lines: dict[Card | None, list[tuple[list[_Rival], list[Card]]]]
    lines = {taken: [] for taken in (*view.display, None)}
    for _ in range(DEALS):
        deal = list(rehearsal.deal())
        pile = rehearsal.shuffled(view.deck) + rehearsal.shuffled(view.discards)
        for taken, played in lines.items():
            rivals = [_Rival(desk, truth) for desk, truth in deal]
            played.append((rivals, rehearsal.play_out(rivals, taken, pile)))
        if enough():
            break

    forecasts = {}
    for taken, played in lines.items():
        by_seat = zip(*(rivals for rivals, _ in played), strict=True)
        paces = dict(zip(rehearsal.public, map(_average, by_seat), strict=True))
        shown = [card for _, display in played for card in display]
        stays = {card: shown.count(card) / len(played) for card in view.display}
        forecasts[taken] = Forecast(paces, stays)
    return forecasts


def _average(lines: tuple[_Rival, ...]) -> Pace:
    def means(rows: Iterable[list[float]]) -> tuple[float, ...]:
        return tuple(sum(column) / len(lines) for column in zip(*rows, strict=True))

    return Pace(
        means(line.doubt for line in lines),
        means(line.solved for line in lines),
        sum(line.wrong_attempts for line in lines) / len(lines),
    )
