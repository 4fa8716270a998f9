"""After a case together or a puzzle: the result, the code, and the way to another."""

from pi_engine.game.mode_words import code_in_words, headline_of, result_in_words
from pi_engine.game.rules import Mode
from pi_engine.table.features import (
    debrief,
    help_pages,
    look_up,
    personal_best,
    requests,
    table_menu,
)
from pi_engine.table.features.ending import BackToLobby
from pi_engine.table.features.games import Another
from pi_engine.table.features.past_games import StartReview
from pi_engine.table.model.gestures import WAY_OUT
from pi_engine.table.model.public import PublicState, SeatState
from pi_engine.table.model.screens import PRIMARY, Caption, Item, Screen, Text, compose
from pi_engine.table.views import debrief_pages
from pi_engine.text.messages import Words, say, sentences


def screen(table: SeatState) -> Screen:
    result, *more = _lines(table)
    puzzle = table.view.rules.mode is Mode.PUZZLE
    told = table.debrief
    first, rest = debrief_pages.results(told, table.seat) if told else ([], [])
    return compose(
        headline_of(table.view),
        Text(result, "strong"),
        *first,
        *more,
        Item(
            "another",
            say("Another puzzle") if puzzle else say("Another case"),
            debrief.LeaveWinnersPage(table.device, Another()),
            hint=PRIMARY,
        ),
        Item("lobby", say("To the lobby"), debrief.LeaveWinnersPage(table.device, BackToLobby())),
        debrief.review_item(told, table.seat) if told else None,
        *rest,
        Item("review", say("Step through the game"), StartReview()),
        look_up.ITEM,
        help_pages.ITEM,
        table_menu.ITEM,
        say("For another, the tiles stay put.") if table.options.has_real_tiles else None,
        with_map=True,
        attention=True,
    )


def caption(table: PublicState) -> Caption:
    buttons = requests.buttons_in_words(table.city, WAY_OUT)
    way_on = sentences(
        say("Hold any button for another."), say("Hold {buttons} for the lobby.", buttons=buttons)
    )
    return Caption(headline_of(table.view), (*_lines(table), *table.at_the_board(way_on)))


def _lines(table: PublicState) -> list[Words]:
    view = table.view
    lines = [result_in_words(view)]
    if best := personal_best.in_words(table):
        lines.append(best)
    if view.code:
        lines.append(code_in_words(view.code))
    return lines
