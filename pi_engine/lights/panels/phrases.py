"""How the panel board's signs and lamps are described."""

from pi_engine.game.players import Colour
from pi_engine.text.messages import Words, say


class PanelPhrases:
    find_your_sign: Words = say("Find your digit")
    press_your_sign: Words = say("Press the button of the panel that shows your digit.")
    sign_elsewhere: Words = say("Use another panel")
    shows_digits = True
    lay_here: Words = say("Lay them where the board shows a star, then press its button.")
    offers: Words = say("Dim white lamps show the cards that you can take.")
    whose_lamps: Words = say(
        "Watch the board: every answer is public. Each colour has its own lamps."
    )
    lamps: tuple[Words, ...] = (
        say(
            "Each colour has a row: suspect on the left, location in the middle, crime on the "
            "right. Below, it has a column for its investigator."
        ),
        say(
            "Bright: disc. Breathing: cube. Faint: miss.\n"
            "In a row a disc lights both pixels, a cube the left one, a miss the right one."
        ),
        say(
            "Dim white: a card that you may take. Blinking white: your choice.\n"
            "Bottom left: next door to it. Bottom right: whose turn it is."
        ),
    )

    def join_here(self, colour: Colour | None) -> Words:
        return say("Its panel shows this digit.")
