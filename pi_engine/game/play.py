"""Starting a mini-game and making a move."""

from collections.abc import Callable
from typing import TypeAlias

from msgspec.structs import replace

from pi_engine.game.city import Card
from pi_engine.game.deal import Deal
from pi_engine.game.errors import (
    IllegalMove,
    ImpossibleDeal,
    ImpossibleDraw,
    ImpossibleRules,
    NoMiniGameOpen,
)
from pi_engine.game.legal import check
from pi_engine.game.moves import (
    MISS,
    Accuse,
    Asked,
    Attempted,
    Investigate,
    Move,
    TakeEvidence,
    Turn,
)
from pi_engine.game.players import Player
from pi_engine.game.rules import HIGHEST_PAR, Mode, Rules
from pi_engine.game.state import Game, MiniGame
from pi_engine.game.view import View, view

Draw: TypeAlias = Callable[[Game, frozenset[Card]], Card | None]
"""Given the game before the move and a deck that is not empty, names the top card."""


def begin(game: Game, deal: Deal) -> Game:
    """Opens the next mini-game.

    The score of those who share a case is the turns that they have left: at first, par and the
    grade's spare turns.
    """
    if game.turn is not None:
        raise ImpossibleDeal("The mini-game before this one is not over.")
    if game.finished:
        raise ImpossibleDeal(f"The game ended with mini-game {game.rules.minigames}.")
    _check_suits(game, deal)
    deck = frozenset(game.city.cards) - set(deal.display)
    first = game.order(len(game.minigames) + 1)[0]
    if deal.par:
        turns = deal.par + game.rules.spare_turns
        game = replace(game, players=tuple(replace(p, score=turns) for p in game.players))
    return replace(game, minigames=(*game.minigames, MiniGame(deal, deal.display, deck, first)))


def _check_suits(game: Game, deal: Deal) -> None:
    """Raises unless the players and the deal are what the game's rules call for."""
    rules, seats, cases = game.rules, len(game.players), len(deal.cases)
    if any(player.investigators > rules.investigators for player in game.players):
        raise ImpossibleRules(f"A player has more than {rules.investigators} investigators.")
    if len(deal.display) != rules.display_size:
        shown = len(deal.display)
        raise ImpossibleDeal(f"The display has {shown} cards, not {rules.display_size}.")
    if bool(deal.clues) != (rules.mode is Mode.PUZZLE):
        raise ImpossibleDeal("A puzzle has clues, and no other game has.")
    if rules.shares_case:
        if cases != 1 or not 1 <= (deal.par or 0) <= HIGHEST_PAR:
            raise ImpossibleDeal(f"The players share one case, with a par of 1 to {HIGHEST_PAR}.")
        if rules.mode is Mode.PUZZLE and deal.par != 1:
            raise ImpossibleDeal("A puzzle has a par of 1.")
    elif deal.par is not None or deal.code:
        raise ImpossibleDeal("A game between rivals has no par and no code.")
    elif cases != seats:
        raise ImpossibleDeal(f"There are {cases} cases for {seats} players.")


def end_with_this_minigame(game: Game) -> Game:
    """Shortens the game, so that the latest mini-game is its last."""
    return replace(game, rules=replace(game.rules, minigames=len(game.minigames)))


def give_up(game: Game) -> Game:
    """Ends a shared case unsolved, which reveals it."""
    if game.turn is None or not game.rules.shares_case:
        raise IllegalMove("Only a shared case that is still open can be given up.")
    return replace(game, minigames=(replace(game.minigames[0], turn=None, given_up=True),))


def play(game: Game, seat: int, move: Move, draw: Draw) -> Game:
    """The game after that seat's move. Raises an `IllegalMove` that says why, if it is one."""
    if not game.minigames:
        raise NoMiniGameOpen("No mini-game has been dealt yet.")
    before = view(game)
    check(before, seat, move)
    case = game.minigames[-1].deal.case_of(seat)
    minigame = _pass_turn(game.minigames[-1], before, seat, solved=move == Accuse(case))

    turn: Turn
    if isinstance(move, Accuse):
        correct = move.case == case
        points = before.points_on_offer if correct else game.rules.penalty
        turn = Attempted(seat, before.round, move, correct, points)
    else:
        answer, drawn = before.layout.answer(move, case), None
        if isinstance(move, TakeEvidence):
            minigame, drawn = _replace_card(game, minigame, move.card, answer == MISS, draw)
        turn = Asked(seat, before.round, move, answer, drawn)

    return replace(
        game,
        players=tuple(
            _after(player, turn, game.rules) if before.is_about(turn, other) else player
            for other, player in enumerate(game.players)
        ),
        minigames=(*game.minigames[:-1], replace(minigame, turns=minigame.turns.then(turn))),
    )


def _after(player: Player, turn: Turn, rules: Rules) -> Player:
    """The player after a turn on their case. On a shared case every turn costs a point."""
    score = player.score - rules.shares_case
    if isinstance(turn, Attempted):
        wrong_attempts = player.wrong_attempts + (not turn.correct)
        return replace(player, score=score + turn.points, wrong_attempts=wrong_attempts)
    sent = isinstance(turn.move, Investigate)
    return replace(player, score=score, investigators=player.investigators - sent)


def _pass_turn(minigame: MiniGame, before: View, seat: int, solved: bool) -> MiniGame:
    """Gives the turn to the next unsolved seat, or to nobody if the mini-game is over."""
    if solved and before.rules.shares_case:
        return replace(minigame, turn=None)
    if before.rules.mode is Mode.PUZZLE:
        return minigame
    waiting = before.unsolved[before.unsolved.index(seat) + 1 :]
    if waiting:
        return replace(minigame, turn=waiting[0])
    unsolved = before.unsolved[:-1] if solved else before.unsolved
    if len(unsolved) < before.rules.fewest_players:
        return replace(minigame, turn=None)
    return replace(minigame, turn=unsolved[0], round=minigame.round + 1)


def _replace_card(
    game: Game, minigame: MiniGame, taken: Card, missed: bool, draw: Draw
) -> tuple[MiniGame, Card | None]:
    """Takes a card from the display and draws another, which is returned too."""
    deck, discards, drawn = minigame.deck, minigame.discards, None
    if not missed:
        discards |= {taken}
    if minigame.turn is not None:
        if not deck:
            deck, discards = discards, frozenset()
        if deck:
            drawn = draw(game, deck)
            if drawn is None:
                raise ImpossibleDraw("A card must be drawn to refill the display.")
            if drawn not in deck:
                raise ImpossibleDraw(f"{drawn} cannot be drawn: it is not in the deck.")
    # The new card takes the old one's place, so that the other eight stay where players saw them.
    display = tuple(filter(None, (drawn if card == taken else card for card in minigame.display)))
    return replace(minigame, display=display, deck=deck - {drawn}, discards=discards), drawn
