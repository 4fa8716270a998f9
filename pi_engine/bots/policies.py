"""How the easy, medium and hard bots choose a move."""

from collections.abc import Callable
from random import Random

from pi_engine.bots.position import chance_at
from pi_engine.deduction import notebook
from pi_engine.deduction.case_sets import index_cases
from pi_engine.deduction.par import solver_move
from pi_engine.deduction.questions import informative, most_telling
from pi_engine.game.moves import Accuse, Investigate, Move, Question
from pi_engine.game.players import BotLevel
from pi_engine.game.view import View

EASY_SENDS = 0.2
"""How often easy prefers an investigator. With 14 places to 9 cards it would spend them all at
once, which is better play than a beginner's."""


def choose(
    level: BotLevel, view: View, seed: str, enough: Callable[[], bool] | None = None
) -> Move:
    """A legal move for the seat whose view this is, which must be on turn.

    The same view and seed give the same move, unless `enough` turns true and cuts the thinking
    short.
    """
    chance = chance_at(view, seed)
    if level is BotLevel.HARD and view.rules.shares_case:
        return solver_move(view)
    if level is BotLevel.HARD:
        # The table's own process only ever needs the medium bot, to stand in for one that fails.
        from pi_engine.bots.hard import search

        return search.choose(view, chance, enough or (lambda: False))
    seat, cases = notebook.owner(view), notebook.candidates(view)
    questions = informative(view, seat, cases, thrifty=True)
    if questions and level is BotLevel.MEDIUM:
        return most_telling(questions)
    if questions:
        return _at_random(list(questions), chance)
    return Accuse(chance.choice(index_cases(view.city).each(cases)))


def _at_random(questions: list[Question], chance: Random) -> Question:
    sends = chance.random() < EASY_SENDS
    preferred = [question for question in questions if isinstance(question, Investigate) == sends]
    return chance.choice(preferred or questions)
