"""How the token board's signs and lamps are described."""

from pi_engine.game.players import Colour
from pi_engine.text.messages import Words, say

_BLINKS = {
    Colour.RED: say("It blinks red."),
    Colour.BLUE: say("It blinks blue."),
    Colour.GREEN: say("It blinks green."),
    Colour.YELLOW: say("It blinks yellow."),
    Colour.PURPLE: say("It blinks purple."),
    None: say("It blinks white."),
}


class TokenPhrases:
    find_your_sign: Words = say("Find your place")
    press_your_sign: Words = say("Press the place that blinks in your colour.")
    sign_elsewhere: Words = say("Use another place")
    shows_digits = False
    lay_here: Words = say("Lay them at the place that blinks, then press its button.")
    offers: Words = say("White bars show the cards that you can take.")
    whose_lamps: Words = say(
        "Watch the board: every answer is public. A lamp's colour says whose it is."
    )
    lamps: tuple[Words, ...] = (
        say(
            "A lamp's colour says whose answer it is.\nRound: disc. Square: cube. Bar: miss.\n"
            "The row next to the tiles is the cards'. The other is the investigators'."
        ),
        say(
            "White bar: a card that you may take. Blinking white: your choice.\n"
            "The lamps of the player on turn breathe. A crowded place shows its answers in turn."
        ),
        say(
            "Along the edge: the case, whose turn it is, that player's investigators, the points "
            "on offer and the scores."
        ),
    )

    def join_here(self, colour: Colour | None) -> Words:
        return _BLINKS[colour]
