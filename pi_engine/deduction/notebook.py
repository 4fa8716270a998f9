"""What a seat can be sure of about its own case.

Without `view.held` everything here rests on public facts alone, and may be shown to anyone.
"""

from collections.abc import Iterator

from pi_engine.deduction.casebook import Cases, answers, casebook
from pi_engine.game.city import Card, Kind
from pi_engine.game.moves import Asked, Case, Investigate
from pi_engine.game.view import View
from pi_engine.game.words import answer_in_words


def owner(view: View) -> int:
    if view.seat is None:
        raise ValueError("The public view has no case of its own. Pass a seat's view.")
    return view.seat


def public_candidates(view: View, seat: int) -> Cases:
    """The cases that anyone at the table can see are left for that seat."""
    book, table = casebook(view.city), answers(view.layout)
    cases = book.all
    for turn in view.turns:
        if isinstance(turn, Asked):
            if turn.seat == seat:
                cases &= table[turn.move][turn.answer]
        elif turn.seat == seat:
            named = book.only(turn.move.case)
            cases &= named if turn.correct else ~named
        elif turn.correct:
            cases &= book.without(turn.move.case)
    return cases


def candidates(view: View) -> Cases:
    return public_candidates(view, owner(view)) & casebook(view.city).without(view.held or ())


def count(view: View) -> int:
    return candidates(view).bit_count()


def cases(view: View, most: int) -> tuple[Case, ...]:
    """The cases that are left, or none while there are more than `most`."""
    left = candidates(view)
    return tuple(casebook(view.city).each(left)) if left.bit_count() <= most else ()


def possible(view: View) -> dict[Kind, tuple[Card, ...]]:
    left, using = candidates(view), casebook(view.city).using
    return {
        kind: tuple(card for card in view.city.of_kind(kind) if left & using[card]) for kind in Kind
    }


def ruled_out(view: View) -> dict[Card, str]:
    """Each card that is in none of the cases left, in city order, with the simplest reason."""
    left, using = candidates(view), casebook(view.city).using
    grounds = tuple(_grounds(view))
    return {
        card: next(reason for reason, allowed in grounds if not allowed & using[card])
        for card in view.city.cards
        if not left & using[card]
    }


def _grounds(view: View) -> Iterator[tuple[str, Cases]]:
    """Reasons and the cases that each allows. Public ones come first, so they never vary."""
    seat, book, table = owner(view), casebook(view.city), answers(view.layout)
    for turn in view.questions(seat):
        if not isinstance(turn.move, Investigate):
            reason = f"{answer_in_words(turn.answer)} on {turn.move.card}"
            yield reason, table[turn.move][turn.answer]
    for turn in view.questions(seat):
        if isinstance(turn.move, Investigate):
            yield f"investigator at {turn.move.location}", table[turn.move][turn.answer]
    for solver, solution in view.solutions.items():
        if solver != seat:
            yield f"in {view.players[solver].name}'s case", book.without(solution.move.case)
    if seat in view.solutions:
        yield "your case is solved", book.only(view.solutions[seat].move.case)
    yield "the clues taken together", public_candidates(view, seat)
    yield "you hold it", book.without(view.held or ())
    yield "the clues and the cards you hold", candidates(view)
