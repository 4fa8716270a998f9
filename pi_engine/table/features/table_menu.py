"""The Table menu: pausing, handing a seat over, ending the game, preferences and power."""

from pi_engine.table.features import address, handover, options, power, spoilt_case
from pi_engine.table.features.ending import EndGame, LeaveLesson, shortcut_item
from pi_engine.table.features.moves import Pause
from pi_engine.table.features.requests import Dismiss
from pi_engine.table.model.public import PublicState
from pi_engine.table.model.saved import Playing
from pi_engine.table.model.screens import Item, Screen, compose, page
from pi_engine.text.messages import say

TITLE = say("Table")
LEAVE_LESSON = Item("leave-lesson", say("Leave the lesson"), LeaveLesson(), leave=1)


def screen(table: PublicState, *first: Item | None, last: Item | None = None) -> Screen:
    """The menu with these items before and after those that it always has."""
    return compose(
        TITLE,
        *first,
        address.ITEM,
        *table.at_the_board(options.LIGHTS_ITEM),
        options.SOUND_ITEM,
        *options.items(table, ["reminder_minutes"]),
        power.ITEM if table.can_power_off else None,
        last,
        # At the end, so that no stranger can move the other items under a finger.
        Item("dismiss", say("Dismiss the requests"), Dismiss(), leave=1)
        if table.requests
        else None,
    )


def _table(table: PublicState) -> Screen:
    if table.game.lesson:
        return screen(table, LEAVE_LESSON)
    if table.game.finished:
        return screen(table)
    return screen(
        table,
        Item("pause", say("Pause"), Pause(), leave=1) if table.activity == Playing() else None,
        handover.ITEM,
        *spoilt_case.items(table),
        shortcut_item(table),
        Item("end", say("End the game early"), EndGame(), leave=1),
    )


ITEM = Item("table", TITLE, page(_table))
