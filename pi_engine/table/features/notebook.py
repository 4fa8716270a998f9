"""A unit's notebook: its answers, what they rule out, and help in steps. A phone has its map.

Whatever rests on the cards that the seat holds goes in the secret block.
"""

from pi_engine.deduction import hints, notebook, reasons
from pi_engine.game.view import View
from pi_engine.game.words import case_in_words
from pi_engine.table.features import pencil
from pi_engine.table.model.public import SeatState
from pi_engine.table.model.saved import NotebookLevel
from pi_engine.table.model.screens import ON_MAP, Item, Screen, Secret, Text, compose, page
from pi_engine.table.views import clue_words
from pi_engine.table.views.labels import KINDS
from pi_engine.table.views.secret import held_case
from pi_engine.text.messages import Words, joined, lines, say, say_counted

FEW_CASES = 3


def _notebook(table: SeatState) -> Screen:
    view, answers = table.seat_view, clue_words.answers(table.view, table.seat)
    if not table.gets_help:
        return compose(ITEM.label, held_case(table), pencil.ITEM, *answers)
    openly = reasons.public(view)
    coached = table.me.notebook is NotebookLevel.COACH
    advice = [hints.best_move(view).text] if coached else []
    label = say("your coach's advice") if coached else say("what your cards add")
    count = say_counted(
        "{n} possible case by public clues.",
        "{n:,} possible cases by public clues.",
        notebook.count(openly),
    )
    return compose(
        ITEM.label,
        Text(count, "strong"),
        *([Secret(label, lines(*advice, *_remaining(view)))] if view.held else advice),
        *_possible(openly),
        Item("ruled-out", say("Ruled out, and why"), page(_ruled_out)),
        pencil.ITEM,
        Item("check", say("Hint"), page(_check)),
        *answers,
    )


def _possible(view: View) -> list[Words]:
    """The cases that are left if they are few, and otherwise the cards of each kind."""
    if cases := notebook.cases(view, FEW_CASES):
        if len(cases) == 1:
            return [say("{case}!", case=case_in_words(cases[0]))]
        return [say("{case}?", case=case_in_words(case)) for case in cases]
    return [
        say("{kind}: {cards}.", kind=KINDS[kind], cards=joined(", ", cards))
        if len(cards) < len(view.city.of_kind(kind))
        else say("{kind}: any.", kind=KINDS[kind])
        for kind, cards in notebook.possible(view).items()
    ]


def _remaining(view: View) -> list[Words]:
    count = say_counted("{n} possible case.", "{n:,} possible cases.", notebook.count(view))
    held = [say("You hold {case}.", case=case_in_words(view.held))] if view.held else []
    return [count, *_possible(view), *held]


def _ruled_out(table: SeatState) -> Screen:
    why = reasons.ruled_out_by_clue(table.seat_view)
    return compose(say("Ruled out"), held_case(table), *(why or [say("Nothing yet.")]))


def _check(table: SeatState) -> Screen:
    hint = hints.check_marks(table.seat_view, table.marks.crossed, table.marks.circled)
    return compose(say("Hint"), hint.text, Item("nudge", say("A nudge"), page(_nudge), leave=1))


def _nudge(table: SeatState) -> Screen:
    hint, _ = hints.nudge_and_reason(table.seat_view)
    more = Item("reason", say("The reason"), page(_reason), leave=1)
    return compose(say("A nudge"), hint.text, more)


def _reason(table: SeatState) -> Screen:
    _, hint = hints.nudge_and_reason(table.seat_view)
    more = Item("move", say("The move"), page(_move), leave=1)
    return compose(say("The reason"), hint.text, more)


def _move(table: SeatState) -> Screen:
    view = table.seat_view
    if not table.gets_help:
        return _notebook(table)
    text = hints.best_move(view).text
    return compose(say("The move"), Secret(say("your coach's advice"), text) if view.held else text)


ITEM: Item = Item("notebook", say("Notebook"), page(_notebook), hint=ON_MAP)
