"""A sound move that one sentence can explain."""

from msgspec import Struct

from pi_engine.deduction import notebook
from pi_engine.deduction.case_sets import answers, index_cases
from pi_engine.deduction.questions import expected_left, informative, most_telling
from pi_engine.game.legal import legal_cards
from pi_engine.game.moves import Accuse, Move, TakeEvidence
from pi_engine.game.view import View
from pi_engine.text.messages import Words, say, say_counted


class Suggestion(Struct, frozen=True):
    move: Move
    reason: Words


def suggest(view: View) -> Suggestion:
    """The reason counts cases, so it is as secret as `view.held` is."""
    seat, cases = notebook.owner(view), notebook.remaining(view)
    left = cases.bit_count()
    attempt = Accuse(index_cases(view.city).first(cases))
    if left == 1:
        return Suggestion(attempt, say("Only this case fits the clues."))

    free = [TakeEvidence(card) for card in legal_cards(view, seat)]
    good_odds = view.points_on_offer + view.rules.penalty * (left - 1) > 0
    if view.last_chance and view.turn == seat:
        if good_odds:
            reason = say("It is your last turn, and 1 chance in {n:,} is worth the risk.", n=left)
            return Suggestion(attempt, reason)
        if free:
            return Suggestion(
                free[0],
                say("It is your last turn, and 1 chance in {n:,} is not worth the risk.", n=left),
            )

    questions = informative(view, seat, cases, thrifty=True)
    questions = questions or informative(view, seat, cases, thrifty=False)
    if questions:
        question = most_telling(questions)
        after = expected_left(cases, answers(view.layout)[question])
        return Suggestion(question, _promise(left, after))
    if free and not good_odds and (view.deck or view.discards):
        reason = say_counted(
            "No question tells your {n:,} case apart, so turn up a new card.",
            "No question tells your {n:,} cases apart, so turn up a new card.",
            left,
        )
        return Suggestion(free[0], reason)
    reason = say_counted(
        "No question tells your {n:,} case apart, so try one.",
        "No question tells your {n:,} cases apart, so try one.",
        left,
    )
    return Suggestion(attempt, reason)


def _promise(left: int, after: float) -> Words:
    if after == 1:
        return say("Whatever the answer, you will know your case.")
    return say_counted(
        "It tells you most: expect about {after:,} of {n:,} case left.",
        "It tells you most: expect about {after:,} of {n:,} cases left.",
        left,
        after=round(after),
    )
