"""The Table menu during a game: what real evenings need when someone leaves or the food comes."""

from pi_engine.game.players import BotLevel, Colour
from pi_engine.table import household, lesson
from pi_engine.table.announcements import EndGame, HandToBot, Pause, Propose
from pi_engine.table.saved import Playing
from pi_engine.table.screens import Item, Screen, compose, page
from pi_engine.table.seating import TakeFromBot, seat_item, stands_in
from pi_engine.table.state import State


def _table(state: State) -> Screen:
    if state.match.lesson:
        return compose("Table", Item("Leave the lesson", lesson.Leave()), *household.items(state))
    if state.game.finished:
        return compose("Table", *household.items(state))
    return compose(
        "Table",
        Item("Pause", Propose(Pause()), leave=1) if state.saved.activity == Playing() else None,
        Item("Seats and bots", page(_seats)),
        Item("End the game early", Propose(EndGame()), leave=1),
        *household.items(state),
    )


def _seats(state: State) -> Screen:
    return compose(
        "Seats and bots",
        *(seat_item(seat, page(_seat, seat.colour)) for seat in state.seats),
        "To move a seat to another handheld, choose Take over a seat on that one.",
    )


def _seat(state: State, colour: Colour) -> Screen:
    seat = state.seat(colour)
    return compose(
        seat.name,
        Item("Take it back from the bot", Propose(TakeFromBot(colour)), 3)
        if stands_in(seat)
        else None,
        *(
            Item(f"Hand to a bot: {level}", Propose(HandToBot(colour, level)), 3)
            for level in BotLevel
            if level is not seat.bot
        ),
    )


ITEM = Item("Table", page(_table))
