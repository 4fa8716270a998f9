"""A player who has solved may guess the others' cases, once each, for glory and no points.

A guess stays sealed until the case closes, since it would tell its owner of the guesser's cards.
"""

from pi_engine.game.city import Card, Kind
from pi_engine.game.moves import Case, SideGuess
from pi_engine.game.side_guesses import open_to, with_side_guess
from pi_engine.table.model.inputs import Input
from pi_engine.table.model.public import SeatState
from pi_engine.table.model.saved import Playing
from pi_engine.table.model.screens import PRIMARY, Item, Screen, Text, compose, page
from pi_engine.table.model.state import State
from pi_engine.table.views import clue_words
from pi_engine.table.views.items import card_item
from pi_engine.table.views.labels import QUESTIONS
from pi_engine.text.messages import joined, say


class Guess(Input, frozen=True):
    guess: SideGuess

    during = (Playing,)

    def apply(self, state: State, now: float) -> State:
        return state.with_game(with_side_guess(state.game, self.guess))


def items(table: SeatState) -> list[Item]:
    """An item for each player whose case this one may guess."""
    if table.me.bot or table.game.lesson:
        return []
    return [
        Item(
            f"guess/{table.seats[owner].colour}",
            say("Guess {name}'s case", name=table.seats[owner].name),
            page(_pick, owner, ()),
        )
        for owner in open_to(table.view, table.seat)
        if (table.seat, owner) not in table.game.guessed
    ]


def _pick(table: SeatState, owner: int, named: tuple[Card, ...]) -> Screen:
    name, city = table.seats[owner].name, table.city
    title = say("Guess {name}'s case", name=name)
    if (table.seat, owner) in table.game.guessed:
        return compose(
            title,
            say("Your guess is sealed until the case closes."),
            Item("done", say("Done"), None, leave=len(named) + 1, hint=PRIMARY),
        )
    if owner in table.view.solutions:
        return compose(title, say("Too late: {name} has solved it.", name=name))
    so_far = Text(joined(", ", named), "strong") if named else None
    if len(named) == len(Kind):
        guess = Guess(SideGuess(table.seat, owner, Case(*named)))
        return compose(
            title,
            so_far,
            say("You get one guess, for no points. Nobody sees it until the case closes."),
            Item("yes", say("Yes, guess"), guess, hint=PRIMARY),
        )
    kind = list(QUESTIONS)[len(named)]
    cards = city.of_kind(kind)
    return compose(
        title,
        so_far,
        QUESTIONS[kind],
        *(card_item(city, card, page(_pick, owner, (*named, card))) for card in cards),
        *clue_words.answers(table.view, owner),
        with_map=True,
    )
