"""Explains a deduction by the fewest clues that prove it.

Everything here rests on public facts alone, so it may show with no key held.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import and_

from msgspec import Struct
from msgspec.structs import replace

from pi_engine.deduction import notebook
from pi_engine.deduction.case_sets import CaseSet, answers, index_cases
from pi_engine.game.city import Card
from pi_engine.game.moves import CUBE, DISC, Asked, Case, Investigate, subject
from pi_engine.game.view import View
from pi_engine.text.messages import Words, capitalised, listed, say, say_counted

MOST_NAMED = 3
"""A proof that needs more clues than this counts the rest, to fit a phone."""


class Fact(Struct, frozen=True):
    name: Words
    """A singular phrase that can be the subject of a sentence: "your cube on Doc"."""
    allows: CaseSet


class Objection(Struct, frozen=True):
    """A warning before an attempt, which applies to every case that it does not allow."""

    text: Words
    allows: CaseSet


def public(view: View) -> View:
    """The seat's view without the cards that it holds."""
    return replace(view, held=None)


def facts(view: View) -> list[Fact]:
    """The seat's answers, its wrong attempts, and the cards known to be in the others' cases."""
    seat, case_index, table = notebook.owner(view), index_cases(view.city), answers(view.layout)
    found = [Fact(clue_name(clue), table[clue.move][clue.answer]) for clue in view.questions(seat)]
    for rival, player in enumerate(() if view.rules.shares_case else view.players):
        if rival != seat and (
            cards := case_index.common_cards(notebook.public_candidates(view, rival))
        ):
            name = say("what is known of {name}'s case", name=player.name)
            found.append(Fact(name, case_index.without(cards)))
    if view.failed_attempts(seat):
        found.append(Fact(say("what you have already tried"), _untried(view)))
    return found


def clue_name(clue: Asked) -> Words:
    card = subject(clue.move)
    if isinstance(clue.move, Investigate):
        return say("your investigator at {location}", location=card)
    if clue.answer == DISC:
        return say("your disc on {card}", card=card)
    if clue.answer == CUBE:
        return say("your cube on {card}", card=card)
    return say("your miss on {card}", card=card)


def proof(known: Sequence[Fact], excluded: CaseSet) -> list[Words]:
    """Names facts that together rule out the `excluded` cases, none of them needless."""

    def suffice(chosen: Iterable[Fact]) -> bool:
        return not reduce(and_, (fact.allows for fact in chosen), excluded)

    if not suffice(known):
        return [say("the sum of everyone's clues")]
    names = [fact.name for fact in _fewest(known, suffice)]
    if len(names) <= MOST_NAMED:
        return names
    others = len(names) - MOST_NAMED + 1
    return [*names[: MOST_NAMED - 1], say_counted("{n} other clue", "{n} other clues", others)]


def _fewest(known: Sequence[Fact], suffice: Callable[[list[Fact]], bool]) -> list[Fact]:
    if alone := next((fact for fact in known if suffice([fact])), None):
        return [alone]
    needed = list(known)
    for fact in reversed(known):
        if suffice(others := [other for other in needed if other is not fact]):
            needed = others
    return needed


def ruled_out(view: View) -> dict[Card, Words]:
    """Each card that is in none of the cases left, in city order, with a sentence on why."""
    return {card: _rule_out(clues, [card]) for card, clues in _proofs(view).items()}


def ruled_out_by_clue(view: View) -> list[Words]:
    """The same, with one sentence for all the cards that the same clues rule out."""
    cards: dict[tuple[Words, ...], list[Card]] = {}
    for card, clues in _proofs(view).items():
        cards.setdefault(tuple(clues), []).append(card)
    return [_rule_out(*each) for each in cards.items()]


def _proofs(view: View) -> dict[Card, list[Words]]:
    left, using, known = notebook.remaining(public(view)), index_cases(view.city).using, facts(view)
    return {card: proof(known, using[card]) for card in view.city.cards if not left & using[card]}


def _rule_out(clues: Sequence[Words], cards: Sequence[Card]) -> Words:
    return capitalised(
        say_counted(
            "{clues} rules out {card}.",
            "{clues} rule out {card}.",
            len(clues),
            clues=listed(clues),
            card=listed(cards),
        )
    )


def objections(view: View, deduced: bool) -> list[Objection]:
    """Every reason why an attempt cannot be right, the simplest first.

    Unless they are to be `deduced`, the only one is that it has been made before.
    """
    found = [Objection(say("You have tried this before."), _untried(view))]
    if deduced:
        together = Fact(say("the sum of everyone's clues"), notebook.remaining(public(view)))
        found += [
            Objection(capitalised(say("{clue} rules this out.", clue=fact.name)), fact.allows)
            for fact in (*facts(view), together)
        ]
    return found


def objection_to(case: Case, view: View, deduced: bool) -> Words | None:
    """The first of the `objections` that applies to that case."""
    bit = index_cases(view.city).only(case)
    return next((one.text for one in objections(view, deduced) if not one.allows & bit), None)


def _untried(view: View) -> CaseSet:
    case_index = index_cases(view.city)
    tried = set(view.failed_attempts(notebook.owner(view)))
    return case_index.all - sum(map(case_index.only, tried))
