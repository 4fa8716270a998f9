"""Turns the phone page's moves and pencil marks into inputs of the table."""

from pi_engine.game.moves import Accuse, Case, Investigate, TakeEvidence
from pi_engine.handhelds.protocol.messages import ConfirmMove, MarkCards, Refused
from pi_engine.table.features.moves import MakeMove
from pi_engine.table.features.pencil import SetMarks
from pi_engine.table.views.notebook_view import NotebookView
from pi_engine.text.messages import say

TOO_LATE = say("That choice came too late.")


def input_for(message: ConfirmMove | MarkCards, shown: NotebookView | None) -> MakeMove | SetMarks:
    """The input that a message stands for, for the seat whose notebook is being shown."""
    if shown is None or shown.key != message.key:
        raise Refused("stale", TOO_LATE)
    if isinstance(message, MarkCards):
        return SetMarks(shown.seat, message.marks)
    if not shown.on_turn:
        raise Refused("stale", TOO_LATE)
    match message.kind, message.cards:
        case "card", (card,):
            return MakeMove(shown.seat, TakeEvidence(card), message.after)
        case "investigator", (location,):
            return MakeMove(shown.seat, Investigate(location), message.after)
        case "attempt", (suspect, crime, location):
            return MakeMove(shown.seat, Accuse(Case(suspect, crime, location)), message.after)
    raise Refused("malformed", say("This screen has no such item."))
