"""What a seat, or anyone, may know of a game. The one door through which secrets leave."""

from dataclasses import dataclass
from functools import cached_property

from pi_engine.game.city import Card, City
from pi_engine.game.deal import Layout
from pi_engine.game.moves import Asked, Attempted, Case, Turn
from pi_engine.game.players import POINTS, Player, Scoring
from pi_engine.game.state import Game


@dataclass(frozen=True)
class View:
    """The latest mini-game as one seat sees it, or as everyone does if `seat` is None."""

    players: tuple[Player, ...]
    scoring: Scoring
    minigame: int
    order: tuple[int, ...]
    round: int
    turn: int | None
    layout: Layout
    display: tuple[Card, ...]
    deck: frozenset[Card]
    discards: frozenset[Card]
    turns: tuple[Turn, ...]
    revealed: tuple[Case | None, ...]
    """Each seat's case, once it is solved or the mini-game is over."""
    seat: int | None
    held: Case | None
    """The case that this seat's left neighbour must solve."""

    def __hash__(self) -> int:
        # Caches are keyed on a view at every press, and hashing all its turns is slow.
        return hash((self.minigame, len(self.turns), self.seat))

    @property
    def city(self) -> City:
        return self.layout.city

    @cached_property
    def solutions(self) -> dict[int, Attempted]:
        return {t.seat: t for t in self.turns if isinstance(t, Attempted) and t.correct}

    @cached_property
    def unsolved(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.order if seat not in self.solutions)

    @cached_property
    def points_on_offer(self) -> int:
        earlier = [turn.round for turn in self.solutions.values() if turn.round < self.round]
        return POINTS[len(earlier if self.scoring is Scoring.BY_SOLVERS else set(earlier))]

    @property
    def last_chance(self) -> bool:
        """Whether the mini-game ends with this turn, whatever the move."""
        return self.unsolved == (self.turn,)

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.players)

    def questions(self, seat: int) -> tuple[Asked, ...]:
        return tuple([t for t in self.turns if t.seat == seat and isinstance(t, Asked)])

    def failed_attempts(self, seat: int) -> tuple[Case, ...]:
        attempts = (t for t in self.turns if t.seat == seat and isinstance(t, Attempted))
        return tuple(attempt.move.case for attempt in attempts if not attempt.correct)


def view(game: Game, seat: int | None = None) -> View:
    """Builds the view field by field, so that whatever is added to a game stays secret."""
    minigame = game.minigames[-1]
    cases = minigame.deal.cases
    return View(
        players=game.players,
        scoring=game.scoring,
        minigame=len(game.minigames),
        order=game.order(len(game.minigames)),
        round=minigame.round,
        turn=minigame.turn,
        layout=minigame.deal.layout,
        display=minigame.display,
        deck=minigame.deck,
        discards=minigame.discards,
        turns=minigame.turns,
        revealed=tuple(
            case if minigame.turn is None or owner in minigame.solvers else None
            for owner, case in enumerate(cases)
        ),
        seat=seat,
        held=None if seat is None else cases[(seat + 1) % len(cases)],
    )
