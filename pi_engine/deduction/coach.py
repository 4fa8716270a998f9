"""A sound move that one sentence can explain."""

from typing import NamedTuple

from pi_engine.deduction import notebook
from pi_engine.deduction.casebook import answers, casebook
from pi_engine.deduction.questions import expected_left, informative, most_telling
from pi_engine.game.legal import legal_cards
from pi_engine.game.moves import Accuse, Move, TakeEvidence
from pi_engine.game.players import PENALTY
from pi_engine.game.view import View


class Suggestion(NamedTuple):
    move: Move
    reason: str


def suggest(view: View) -> Suggestion:
    """The reason counts cases, so it is as secret as `view.held` is."""
    seat, cases = notebook.owner(view), notebook.candidates(view)
    left = cases.bit_count()
    attempt = Accuse(casebook(view.city).first(cases))
    if left == 1:
        return Suggestion(attempt, "Only this case fits the clues.")

    free = [TakeEvidence(card) for card in legal_cards(view, seat)]
    good_odds = view.points_on_offer + PENALTY * (left - 1) > 0
    if view.last_chance and view.turn == seat:
        odds = f"It is your last turn, and 1 chance in {left:,} is"
        if good_odds:
            return Suggestion(attempt, f"{odds} worth the risk.")
        if free:
            return Suggestion(free[0], f"{odds} not worth the risk.")

    questions = informative(view, seat, cases, thrifty=True)
    questions = questions or informative(view, seat, cases, thrifty=False)
    if not questions:
        stuck = f"No question tells your {left:,} cases apart, so"
        if free and not good_odds and (view.deck or view.discards):
            return Suggestion(free[0], f"{stuck} turn up a new card.")
        return Suggestion(attempt, f"{stuck} try one.")

    question = most_telling(questions)
    after = expected_left(cases, answers(view.layout)[question])
    if after == 1:
        return Suggestion(question, "Whatever the answer, you will know your case.")
    return Suggestion(
        question, f"It tells you most: expect about {after:,.0f} of {left:,} cases left."
    )
