"""The lesson's first page. The rest of it is a case in play, with a script."""

from pi_engine.lights.scene import Cue, Scene, everywhere
from pi_engine.table.features import lending, requests, table_menu
from pi_engine.table.features.lesson import GOAL
from pi_engine.table.model.gestures import WAY_OUT, Gesture, Hold
from pi_engine.table.model.inputs import Input
from pi_engine.table.model.public import PublicState, SeatState
from pi_engine.table.model.saved import Briefing, Playing
from pi_engine.table.model.screens import (
    PRIMARY,
    Caption,
    Item,
    Lifetime,
    Part,
    Screen,
    Text,
    compose,
    page,
)
from pi_engine.table.model.state import State
from pi_engine.table.views import shows
from pi_engine.table.views.secret import held_case
from pi_engine.text.messages import say

TITLE = say("Your first case")
BEGIN = say("Begin the lesson")


class Ready(Input, frozen=True):
    """One learner begins the lesson. The others keep the first page until they have read it."""

    seat: int

    during = (Briefing,)

    def apply(self, state: State, now: float) -> State:
        still_reading = {
            seat.device: (page(_first_page, lasts=Lifetime.GAME),)
            for number, seat in enumerate(state.seats)
            if number != self.seat and seat.device and seat.device not in state.saved.loans
        }
        pages = {**state.handhelds.pages, **still_reading}
        return state.saving(activity=Playing()).with_handhelds(pages=pages)


def on_gesture(state: State, gesture: Gesture, now: float) -> State:
    return state.apply(Ready(state.view.order[0]), now) if isinstance(gesture, Hold) else state


def screen(table: SeatState) -> Screen:
    return compose(
        TITLE,
        *_briefing(table),
        Item("begin", BEGIN, Ready(table.seat), hint=PRIMARY),
        *lending.offers(table),
        table_menu.LEAVE_LESSON,
        with_map=True,
        attention=True,
    )


def _first_page(table: SeatState) -> Screen:
    begin = Item("begin", BEGIN, None, leave=1, hint=PRIMARY)
    return compose(TITLE, *_briefing(table), begin, with_map=True)


def _briefing(table: SeatState) -> list[Part]:
    neighbour = table.seats[table.view.left_of(table.seat)].name
    look = say("You hold {name}'s case, not yours. Look at it now, and hide it.", name=neighbour)
    why = say("No card is in two cases, so those three are not in yours.")
    return [GOAL, Text(look, "strong"), held_case(table), why]


def scene(table: PublicState) -> Scene:
    return Scene(everywhere(Cue.READ_YOUR_HANDHELD), shows.hold(table))


def caption(table: PublicState) -> Caption:
    held = say("Your handheld has your left neighbour's case. Look at it, then hold any button.")
    leave = say(
        "To leave the lesson, hold {buttons}.",
        buttons=requests.buttons_in_words(table.city, WAY_OUT),
    )
    return Caption(TITLE, (GOAL, *table.at_the_board(held, leave)))
