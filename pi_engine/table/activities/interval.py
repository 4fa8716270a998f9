"""After a case: the reveal, while the lamps stay lit. After the last one: the winners."""

from msgspec.structs import replace

from pi_engine.game.rules import PUBLISHED
from pi_engine.game.view import View
from pi_engine.game.words import case_in_words, winners_in_words
from pi_engine.lights.scene import Scene
from pi_engine.table.activities import shared_result
from pi_engine.table.features import (
    debrief,
    help_pages,
    look_up,
    requests,
    table_menu,
)
from pi_engine.table.features.ending import BackToLobby
from pi_engine.table.features.games import Another, NextCase
from pi_engine.table.features.past_games import StartReview
from pi_engine.table.model.gestures import WAY_OUT, Gesture, Hold
from pi_engine.table.model.public import PublicState, SeatState
from pi_engine.table.model.screens import PRIMARY, Caption, Item, Screen, compose
from pi_engine.table.model.state import State
from pi_engine.table.views import clues, debrief_pages, shows
from pi_engine.text.messages import Words, say
from pi_engine.text.numbers import spelt

AFTER_THE_LESSON = say(
    "That is the game. In a real one nobody says what to ask, there are {cases} cases, and your "
    "{investigators} investigators must last for all of them. The first to solve get {first} "
    "points; a wrong attempt costs {penalty}.",
    cases=spelt(PUBLISHED.minigames),
    investigators=spelt(PUBLISHED.investigators),
    first=PUBLISHED.points[0],
    penalty=-PUBLISHED.penalty,
)


def on_gesture(state: State, gesture: Gesture, now: float) -> State:
    if isinstance(gesture, Hold) and state.game.rules.shares_case:
        return state.apply(Another(), now)
    if not isinstance(gesture, Hold) or state.game.finished:
        return state
    return state.apply(BackToLobby() if state.match.lesson else NextCase(), now)


def screen(table: SeatState) -> Screen:
    if table.game.rules.shares_case:
        return shared_result.screen(table)
    headline, view = caption(table).headline, table.view
    if table.game.lesson:
        leave = Item("lobby", say("To the lobby"), BackToLobby(), hint=PRIMARY)
        return compose(headline, AFTER_THE_LESSON, leave, with_map=True)
    finished, told = table.game.finished, table.debrief
    first, rest = debrief_pages.results(told, table.seat) if told else ([], [])
    play_again = debrief.LeaveWinnersPage(table.device, BackToLobby())
    return compose(
        headline,
        _tie_break(view) if finished else None,
        *first,
        Item("lobby", say("Play again"), play_again, hint=PRIMARY)
        if finished
        else Item("next-case", say("Next case"), NextCase(), hint=PRIMARY),
        debrief.review_item(told, table.seat) if told else None,
        *rest,
        *(() if finished else (replace(score, hint={}) for score in look_up.scores(table))),
        Item("review", say("Step through the game"), StartReview()) if finished else None,
        look_up.ITEM,
        help_pages.ITEM,
        table_menu.ITEM,
        attention=True,
    )


def _tie_break(view: View) -> Words | None:
    first, second, *_ = (player.rank for player in view.ranking)
    if first == second:
        return say("Level on points, investigators left and wrong attempts: the win is shared.")
    if first[0] != second[0]:
        return None
    if first[1] != second[1]:
        return say("Level on points: more investigators left wins.")
    return say("Level on points and investigators left: fewer wrong attempts wins.")


def scene(table: PublicState) -> Scene:
    hold = shows.hold(table) if table.game.rules.shares_case or not table.game.finished else None
    return Scene(clues.lamps(table.view), hold, clues.status(table.view, table.game.winners))


def caption(table: PublicState) -> Caption:
    if table.game.rules.shares_case:
        return shared_result.caption(table)
    view, winners = table.view, [table.seats[seat].name for seat in table.game.winners]
    if table.game.lesson:
        return Caption(
            say("Case closed"),
            (AFTER_THE_LESSON, *table.at_the_board(say("Hold any button for the lobby."))),
        )
    unsolved = [
        say("{name}'s case was {case}.", name=player.name, case=case_in_words(case))
        for player, case in view.never_solved
    ]
    if winners:
        leave = say(
            "Hold {buttons} for the lobby.", buttons=requests.buttons_in_words(table.city, WAY_OUT)
        )
        return Caption(
            winners_in_words(winners),
            tuple(filter(None, (_tie_break(view), *unsolved, *table.at_the_board(leave)))),
        )
    return Caption(
        say("Case {number} closed", number=view.minigame),
        (*unsolved, *table.at_the_board(say("Hold any button for the next case."))),
    )
