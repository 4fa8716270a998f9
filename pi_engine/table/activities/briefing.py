"""The lesson's first page. The rest of it is a case in play, with a script."""

from pi_engine.lights.scene import Cue, Scene, everywhere
from pi_engine.table.features import lending, requests, table_menu
from pi_engine.table.features.lesson import GOAL, briefing
from pi_engine.table.model.gestures import WAY_OUT, Gesture, Hold
from pi_engine.table.model.inputs import Input
from pi_engine.table.model.public import PublicState, SeatState
from pi_engine.table.model.saved import Briefing, Playing
from pi_engine.table.model.screens import PRIMARY, Caption, Item, Screen, compose
from pi_engine.table.model.state import State
from pi_engine.table.views import shows
from pi_engine.table.views.secret import held_case
from pi_engine.text.messages import say

TITLE = say("Your first case")


class Ready(Input, frozen=True):
    during = (Briefing,)

    def apply(self, state: State, now: float) -> State:
        return state.saving(activity=Playing())


def on_gesture(state: State, gesture: Gesture, now: float) -> State:
    return state.apply(Ready(), now) if isinstance(gesture, Hold) else state


def screen(table: SeatState) -> Screen:
    goal, look, why = briefing(table)
    return compose(
        TITLE,
        goal,
        look,
        held_case(table),
        why,
        Item("begin", say("Begin the lesson"), Ready(), hint=PRIMARY),
        *lending.offers(table),
        table_menu.LEAVE_LESSON,
        with_map=True,
        attention=True,
    )


def scene(table: PublicState) -> Scene:
    return Scene(everywhere(Cue.READ_YOUR_HANDHELD), shows.hold(table))


def caption(table: PublicState) -> Caption:
    held = say("Your handheld has your left neighbour's case. Look at it, then hold any button.")
    leave = say(
        "To leave the lesson, hold {buttons}.",
        buttons=requests.buttons_in_words(table.city, WAY_OUT),
    )
    return Caption(TITLE, (GOAL, *table.at_the_board(held, leave)))
