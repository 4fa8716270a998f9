"""A game with its secrets. Outside this package, look at it through `view`."""

from dataclasses import dataclass
from functools import cached_property

from pi_engine.game.city import Card, City
from pi_engine.game.deal import Deal
from pi_engine.game.moves import Attempted, Turn
from pi_engine.game.players import MINIGAMES, Player, Scoring


@dataclass(frozen=True)
class MiniGame:
    """The deck has no order: a dealer picks from it at each draw."""

    deal: Deal
    display: tuple[Card, ...]
    deck: frozenset[Card]
    turn: int | None
    round: int = 1
    discards: frozenset[Card] = frozenset()
    turns: tuple[Turn, ...] = ()

    def __hash__(self) -> int:
        # Cheap, because it keys a cache.
        return hash((self.display, len(self.turns)))

    @cached_property
    def solvers(self) -> set[int]:
        return {turn.seat for turn in self.turns if isinstance(turn, Attempted) and turn.correct}


@dataclass(frozen=True)
class Game:
    city: City
    players: tuple[Player, ...]
    scoring: Scoring = Scoring.BY_SOLVERS
    first_seat: int = 0
    minigames: tuple[MiniGame, ...] = ()

    @property
    def turn(self) -> int | None:
        """The seat to move, or None while no case is open."""
        return self.minigames[-1].turn if self.minigames else None

    @cached_property
    def moves(self) -> int:
        return sum(len(minigame.turns) for minigame in self.minigames)

    @property
    def finished(self) -> bool:
        return len(self.minigames) == MINIGAMES and self.turn is None

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won, or none before the end."""
        if not self.finished:
            return ()
        ranks = [player.rank for player in self.players]
        return tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))

    def order(self, minigame: int) -> tuple[int, ...]:
        """The seats in the order of a round of that mini-game, counted from 1."""
        seats = len(self.players)
        return tuple((self.first_seat + minigame - 1 + step) % seats for step in range(seats))
