"""The lobby's pages that change who sits where."""

from collections.abc import Mapping

from pi_engine.game.names import LONGEST_PLAYER_NAME
from pi_engine.game.players import BotLevel, BotName, Colour
from pi_engine.table.features import notebook_levels
from pi_engine.table.features.handhelds import name_entry
from pi_engine.table.features.handover import take_back_item
from pi_engine.table.features.seating import (
    AddSeat,
    Remove,
    Rename,
    Reorder,
    Sit,
    free_colours,
)
from pi_engine.table.model.public import PublicState, SeatState
from pi_engine.table.model.screens import Entry, Item, Part, Screen, compose, page
from pi_engine.table.views import labels
from pi_engine.table.views.items import seat_item
from pi_engine.text.messages import Words, capitalised, say

BOTS: Mapping[BotName, Words] = {
    BotLevel.EASY: say("Asks at random, and solves once it is sure."),
    BotLevel.MEDIUM: say("Asks the question that tells it most."),
    BotLevel.HARD: say("Also reads your clues, takes cards that you need, and dares a guess."),
}


def _players(table: SeatState) -> Screen:
    free = free_colours(table)
    name: Part = name_entry(table, say("Name of a player with no handheld"))
    add: Part = Item("add-seat", say("Add a seat with no handheld"), AddSeat(table.device))
    return compose(
        say("Players"),
        say("Clockwise round the table. Choose a player to change their seat."),
        *(seat_item(seat, page(_player, seat.colour)) for seat in table.seats),
        ADD_A_BOT if free else None,
        *(table.at_the_board(name, add) if free else ()),
    )


def _bots(table: PublicState) -> Screen:
    return compose(
        say("Which bot?"),
        None if free_colours(table) else say("All seats are taken."),
        *(
            Item(
                f"bot/{level}",
                capitalised(labels.bot_in_words(level)),
                Sit(colour, bot=level),
                leave=1,
                detail=BOTS.get(level),
            )
            for colour in free_colours(table)[:1]
            for level in table.bots
        ),
    )


def _player(table: PublicState, colour: Colour) -> Screen:
    seat = table.seat_with(colour)
    position, last = table.seats.index(seat), len(table.seats) - 1
    notebook = say("Notebook: {level}", level=labels.NOTEBOOKS[seat.notebook])
    return compose(
        seat.name,
        say(
            "Seat {number} of {seats}, playing {colour}.",
            number=position + 1,
            seats=last + 1,
            colour=labels.COLOURS[colour],
        ),
        Entry("name", say("Name"), seat.name, LONGEST_PLAYER_NAME, Rename(colour)),
        Item("notebook", notebook, page(notebook_levels.levels, colour))
        if seat.has_handheld or not seat.bot
        else None,
        take_back_item(colour) if seat.stood_in_for else None,
        Item("earlier", say("Sit one earlier"), Reorder(colour, position - 1))
        if position
        else None,
        Item("later", say("Sit one later"), Reorder(colour, position + 1))
        if position < last
        else None,
        Item("remove", say("Remove from the table"), page(_remove, colour)),
    )


def _remove(table: PublicState, colour: Colour) -> Screen:
    question = say("Remove {name}?", name=table.seat_with(colour).name)
    return compose(question, Item("yes", say("Yes, remove"), Remove(colour)))


ADD_A_BOT = Item("add-bot", say("Add a bot"), page(_bots))


def item(table: PublicState) -> Item:
    """The lobby's item. It counts the seats, which a unit lists only below its first screen."""
    label = say("{option}: {value}", option=say("Players"), value=len(table.seats))
    return Item("players", label, page(_players))
