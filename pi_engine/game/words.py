"""Moves and answers in plain words."""

from collections.abc import Sequence

from pi_engine.game.moves import MISS, Answer, Asked, Attempted, Case, Investigate, Turn
from pi_engine.game.rules import Mode
from pi_engine.game.view import View
from pi_engine.text.messages import Words, joined, listed, say, say_counted, sentences


def points_in_words(points: int) -> Words:
    return say_counted("{n} point", "{n} points", points)


def winners_in_words(names: Sequence[str]) -> Words:
    return say_counted("{names} wins", "{names} win", len(names), names=listed(names))


def case_in_words(case: Case) -> Words:
    return joined(", ", case)


def answer_in_words(answer: Answer) -> Words:
    """Says an answer as "a miss" or "1 disc and 2 cubes"."""
    if answer == MISS:
        return say("a miss")
    discs = [say_counted("{n} disc", "{n} discs", answer.discs)] if answer.discs else []
    cubes = [say_counted("{n} cube", "{n} cubes", answer.cubes)] if answer.cubes else []
    return listed(discs + cubes)


def broken_clue_in_words(view: View, turn: Turn) -> Words | None:
    """Which of a puzzle's clues a wrong attempt breaks, and what it would have to say instead."""
    clue = view.broken_clue(turn)
    if clue is None or isinstance(turn, Asked):
        return None
    shown = answer_in_words(clue.answer)
    instead = answer_in_words(view.layout.answer(clue.move, turn.move.case))
    if isinstance(clue.move, Investigate):
        return say(
            "The investigator at {location} found {shown}, but that case gives {instead}.",
            location=clue.move.location,
            shown=shown,
            instead=instead,
        )
    return say(
        "The clue on {card} is {shown}, but that case gives {instead}.",
        card=clue.move.card,
        shown=shown,
        instead=instead,
    )


def _shared_attempt(view: View, turn: Attempted) -> Words:
    """In a puzzle it names nobody, since anyone may have pressed the buttons."""
    name, case = view.players[turn.seat].name, case_in_words(turn.move.case)
    if view.rules.mode is Mode.PUZZLE:
        if turn.correct:
            return say("The case: {case}.", case=case)
        return sentences(say("Not {case}.", case=case), broken_clue_in_words(view, turn))
    if turn.correct:
        return say("{name} solved the case: {case}.", name=name, case=case)
    return sentences(say("{name} tried {case}: wrong.", name=name, case=case), lost_turns(view))


def lost_turns(view: View) -> Words:
    """What a wrong attempt costs those who play together, with the turn that it took."""
    return say("That costs {turns} turns.", turns=1 - view.rules.penalty)


def turn_in_words(view: View, turn: Turn) -> Words:
    """Says who made the move, and what came of it."""
    name = view.players[turn.seat].name
    if isinstance(turn, Attempted) and view.rules.shares_case:
        return _shared_attempt(view, turn)
    if isinstance(turn, Attempted):
        case, points = case_in_words(turn.move.case), points_in_words(turn.points)
        if turn.correct:
            return say(
                "{name} solved the case: {case}. {points}.", name=name, case=case, points=points
            )
        return say("{name} tried {case}: wrong. {points}.", name=name, case=case, points=points)
    return question_in_words(name, turn)


def question_in_words(name: str, turn: Asked) -> Words:
    answer = answer_in_words(turn.answer)
    if isinstance(turn.move, Investigate):
        return say(
            "{name} sent an investigator to {location}: {answer}.",
            name=name,
            location=turn.move.location,
            answer=answer,
        )
    return say("{name} took {card}: {answer}.", name=name, card=turn.move.card, answer=answer)
