"""What can go wrong with a bot. None of it may harm the game."""

from enum import Enum, auto
from reprlib import repr as shortened

from msgspec import Struct

from pi_engine.game.errors import Refusal
from pi_engine.game.legal import check
from pi_engine.game.moves import Accuse, Case, Investigate, Move, TakeEvidence
from pi_engine.game.view import View


class FaultKind(Enum):
    """The ways in which a bot can fail to move."""

    MISSING = auto()
    CRASHED = auto()
    ILLEGAL = auto()
    HUNG = auto()


class Failure(Struct, frozen=True):
    """Why a bot gave no move."""

    fault: FaultKind
    complaint: str
    """For the bot's author, to follow the bot's name in one line."""
    traceback: str = ""


def checked_move(reply: object, view: View, seat: int) -> Move | Failure:
    """A bot's reply as a legal move, or why it is none.

    The move is made anew, so that nothing of the bot's own gets into the game.
    """
    move: Move
    match reply:
        case Investigate(str(location)):
            move = Investigate(_plain(location))
        case TakeEvidence(str(card)):
            move = TakeEvidence(_plain(card))
        case Accuse((str(suspect), str(crime), str(location))):
            move = Accuse(Case(_plain(suspect), _plain(crime), _plain(location)))
        case _:
            return Failure(
                FaultKind.ILLEGAL,
                f"returned {shortened(reply)}, and not Investigate(location), "
                "TakeEvidence(card) or Accuse(case).",
            )
    try:
        check(view, seat, move)
    except Refusal as refusal:
        return Failure(FaultKind.ILLEGAL, f"made an illegal move: {refusal}")
    return move


def _plain(text: str) -> str:
    """Copies the characters. `str(text)` would ask a subclass, which may return itself."""
    return str.__str__(text)
