"""What a seat, or anyone, may know of a game. Secrets leave a game only through here."""

from functools import cached_property

from msgspec import Struct

from pi_engine.game.city import Card, City
from pi_engine.game.codes import Code
from pi_engine.game.deal import Layout
from pi_engine.game.moves import Asked, Attempted, Case, Turn
from pi_engine.game.players import Player
from pi_engine.game.rules import Mode, Rules, Scoring
from pi_engine.game.state import Game
from pi_engine.game.turns import Turns


class View(Struct, frozen=True, dict=True, cache_hash=True):
    """The latest mini-game as one seat sees it, or as everyone does if `seat` is None."""

    players: tuple[Player, ...]
    rules: Rules
    minigame: int
    order: tuple[int, ...]
    round: int
    turn: int | None
    layout: Layout
    display: tuple[Card, ...]
    deck: frozenset[Card]
    discards: frozenset[Card]
    turns: Turns
    revealed: tuple[Case | None, ...]
    """Each seat's case, once it is solved or the mini-game is over."""
    seat: int | None
    held: Case | None
    """The case that this seat's left neighbour must solve. Nobody holds a shared case."""
    par: int | None
    """The turns that the solver needs for a shared case."""
    given: tuple[Asked, ...]
    """A puzzle's clues, as if seat 0 had asked before the first round."""
    code: Code | None
    """A shared case's code, once it is solved. The case follows from it."""

    @property
    def city(self) -> City:
        return self.layout.city

    @cached_property
    def solutions(self) -> dict[int, Attempted]:
        """The attempt with which each seat solved, for those that have."""
        return _solutions(self.turns, self.rules, len(self.players))

    @cached_property
    def unsolved(self) -> tuple[int, ...]:
        """The seats that are still playing, in the order of a round."""
        return tuple(seat for seat in self.order if seat not in self.solutions)

    @cached_property
    def points_on_offer(self) -> int:
        """What solving scores in this round."""
        if self.rules.shares_case:
            return 0
        earlier = [turn.round for turn in self.solutions.values() if turn.round < self.round]
        by_solvers = self.rules.scoring is Scoring.BY_SOLVERS
        return self.rules.points[len(earlier if by_solvers else set(earlier))]

    @property
    def ranking(self) -> list[Player]:
        """The players, the leader first."""
        return sorted(self.players, key=lambda player: player.rank, reverse=True)

    @property
    def never_solved(self) -> list[tuple[Player, Case]]:
        """Those who did not solve, each with their case. Empty while the mini-game is open."""
        return [(self.players[s], case) for s in self.unsolved if (case := self.revealed[s])]

    @property
    def minigames_to_come(self) -> int:
        """How many mini-games follow this one."""
        return self.rules.minigames - self.minigame

    @property
    def last_chance(self) -> bool:
        """Whether the mini-game ends with this turn, whatever the move."""
        return self.unsolved == (self.turn,) and not self.rules.shares_case

    @property
    def turns_used(self) -> int:
        """What a shared case has taken so far, with the penalty for each wrong attempt."""
        return len(self.turns) - self.rules.penalty * self.players[0].wrong_attempts

    @property
    def turns_left(self) -> int:
        """How many more turns a case together may take and still be won. Below 0 it is lost."""
        return self.players[0].score

    def may_move(self, seat: int) -> bool:
        """Whether it is that seat's turn. In a puzzle anyone may name the case at any time."""
        return self.turn is not None and (seat == self.turn or self.rules.mode is Mode.PUZZLE)

    def is_about(self, turn: Turn, seat: int) -> bool:
        """Whether that turn was spent on that seat's case."""
        return turn.seat == seat or self.rules.shares_case

    def left_of(self, seat: int) -> int:
        """The seat's left neighbour, who moves next and whose case it holds."""
        return (seat + 1) % len(self.players)

    def questions(self, seat: int) -> tuple[Asked, ...]:
        """The questions that have been asked about that seat's case."""
        turns = (*self.given, *self.turns.without_wrong_attempts)
        own = turns if self.rules.shares_case else [turn for turn in turns if turn.seat == seat]
        return tuple([turn for turn in own if isinstance(turn, Asked)])

    def failed_attempts(self, seat: int) -> tuple[Case, ...]:
        """The cases that have been named wrongly as that seat's."""
        return tuple([t.move.case for t in self.turns.wrong_attempts if self.is_about(t, seat)])

    def broken_clue(self, turn: Turn) -> Asked | None:
        """The first of a puzzle's clues that rules out the case named in that turn."""
        if isinstance(turn, Asked):
            return None
        case = turn.move.case
        return next((c for c in self.given if self.layout.answer(c.move, case) != c.answer), None)


def _solutions(turns: Turns, rules: Rules, seats: int) -> dict[int, Attempted]:
    return {
        seat: turn
        for turn in turns.solutions
        for seat in (range(seats) if rules.shares_case else [turn.seat])
    }


def view(game: Game, seat: int | None = None) -> View:
    """What that seat may know of the game, or what everyone may if `seat` is None.

    It is built field by field, so that whatever is added to a game stays secret.
    """
    minigame = game.minigames[-1]
    deal, seats, over = minigame.deal, len(game.players), minigame.turn is None
    solved = _solutions(minigame.turns, game.rules, seats)
    return View(
        players=game.players,
        rules=game.rules,
        minigame=len(game.minigames),
        order=game.order(len(game.minigames)),
        round=minigame.round,
        turn=minigame.turn,
        layout=deal.layout,
        display=minigame.display,
        deck=minigame.deck,
        discards=minigame.discards,
        turns=minigame.turns,
        revealed=tuple(
            deal.case_of(owner) if over or owner in solved else None for owner in range(seats)
        ),
        seat=seat,
        held=None if seat is None or game.rules.shares_case else deal.case_of((seat + 1) % seats),
        par=deal.par,
        given=tuple(Asked(0, 0, q, deal.layout.answer(q, deal.case_of(0))) for q in deal.clues),
        code=deal.code if over else None,
    )
