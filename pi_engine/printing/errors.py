"""Why a kit cannot be made."""

from pi_engine.game.errors import Refusal


class CannotPrint(Refusal):
    """The kit cannot be drawn or saved as it was asked for."""
