"""A card for each player, with their own lamps and the buttons' gestures."""

from pi_engine.game.players import Colour
from pi_engine.lights.palette import ON_SCREEN, SYMBOLS
from pi_engine.printing import legends
from pi_engine.printing.board import Box
from pi_engine.printing.lettering import POSTER, TYPED
from pi_engine.printing.ornaments import frame, heading
from pi_engine.printing.pen import GREY, Pen

CARD = Box(0, 0, 184, 124)
SIZE = 2.9
LEFT = Box(9, 0, 68, 0)
RIGHT = Box(84, 0, 91, 0)

MOVES = (
    ("Card", "Take one from the display. Its lamp answers for that suspect, crime or location."),
    ("Send", "An investigator counts the parts of your case: discs here, cubes next door."),
    ("Solve", "Name your suspect, hide-out and crime."),
)
GESTURES = (
    ("Press", "Selects a location. Your choice blinks white."),
    ("Tap", "Again there: the next card, then an investigator."),
    ("Hold", "Makes the move, once the ring is full."),
    ("Two", "Two buttons at once start solving, or stop it."),
)
WHITES = "Dim white is a card that you may take. The near lamp lights next door to your selection."
SOLVING = (
    "To solve, press where the suspect lies, then the hide-out, then where the crime lies. "
    "Hold any button to try it, or tap to pick afresh. Between cases, hold any button to go on."
)


def draw_aid(pen: Pen, colour: Colour) -> None:
    frame(pen, CARD.grown(-3))
    pen.symbol(colour, Box(LEFT.x, 8, 11, 11))
    pen.text(f"{colour.title()} detective", LEFT.x + 14, 16.5, 8, POSTER)
    pen.text("The case you hold is your", RIGHT.right, 12.5, 3.4, TYPED, GREY, "right")
    pen.text("left neighbour's, not yours.", RIGHT.right, 16.8, 3.4, TYPED, GREY, "right")

    heading(pen, f"Your lamps: by the {SYMBOLS[colour]}", LEFT.x, 27, LEFT.width, 3.8)
    legends.panel_picture(pen, Box(LEFT.cx - 21, 34, 42, 42), (colour,))
    baseline = legends.answers(pen, LEFT.x, 87, SIZE, ON_SCREEN[colour])
    baseline = pen.paragraph(legends.INVESTIGATOR, LEFT.x, baseline + 0.5, SIZE, LEFT.width)
    pen.paragraph(WHITES, LEFT.x, baseline + 1, SIZE, LEFT.width)

    baseline = _entries(pen, "On your turn, one of these", MOVES, 27)
    baseline = _entries(pen, "The buttons", GESTURES, baseline + 3)
    baseline = pen.paragraph(SOLVING, RIGHT.x, baseline + 0.5, SIZE, RIGHT.width) + 4
    heading(pen, "Points", RIGHT.x, baseline, RIGHT.width, 3.8)
    pen.paragraph(legends.SCORING, RIGHT.x, baseline + 5.5, SIZE, RIGHT.width)


def _entries(pen: Pen, title: str, entries: tuple[tuple[str, str], ...], baseline: float) -> float:
    heading(pen, title, RIGHT.x, baseline, RIGHT.width, 3.8)
    baseline += 5.5
    for word, meaning in entries:
        pen.text(word, RIGHT.x, baseline, SIZE + 0.3, POSTER)
        baseline = pen.paragraph(meaning, RIGHT.x + 11, baseline, SIZE, RIGHT.width - 11) + 1.2
    return baseline
