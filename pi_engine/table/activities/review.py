"""Stepping through a finished game, on the screens and on the board."""

from bisect import bisect_right

from msgspec.structs import replace

from pi_engine.deduction.debrief import Step
from pi_engine.game.view import view
from pi_engine.lights.scene import Scene
from pi_engine.table.model.events import Moved
from pi_engine.table.model.gestures import Gesture, Hold, Tap
from pi_engine.table.model.inputs import Input, Proposal
from pi_engine.table.model.public import PublicState, SeatState
from pi_engine.table.model.saved import Interval, Lobby, Review
from pi_engine.table.model.screens import PRIMARY, Caption, Item, Screen, Text, compose
from pi_engine.table.model.state import State
from pi_engine.table.views import clues, debrief_pages, shows
from pi_engine.text.messages import Words, say

MIDDLE = 3
"""The left edge, in half-bricks, of the locations in the middle of the city."""
ADVICE = say(
    "On the board: tap on the right for the next move, on the left to go back. Hold to leave."
)


class GoTo(Input, frozen=True):
    """Shows the debrief's step with this index. A step forward plays the move's animation."""

    index: int

    during = (Review,)

    def apply(self, state: State, now: float) -> State:
        table = state.public
        if self.index not in range(len(_steps(table))):
            return state
        step = _steps(table)[self.index]
        moves = [Moved(view(step.game))] if step.note and self.index == _index(table) + 1 else []
        state = state.saving(activity=replace(_review(table), position=step.position))
        return state.with_lights(show=shows.show_of(moves, now))


class LeaveReview(Proposal, frozen=True):
    during = (Review,)
    brief = True

    def describe(self, state: State, time: Words) -> Words:
        return say("In {time} the review ends for everyone.", time=time)

    def apply(self, state: State, now: float) -> State:
        return state.saving(activity=Interval() if state.saved.match else Lobby())


LEAVE = Item("leave", say("Leave the review"), LeaveReview())


def _review(table: PublicState) -> Review:
    assert isinstance(table.activity, Review)
    return table.activity


def _steps(table: PublicState) -> tuple[Step, ...]:
    """There are none until the game has been analysed."""
    return table.debrief.steps if table.debrief else ()


def _index(table: PublicState) -> int:
    return bisect_right(_steps(table), _review(table).position, key=lambda s: s.position) - 1


def current_step(table: PublicState) -> Step | None:
    return _steps(table)[_index(table)] if table.debrief else None


def on_gesture(state: State, gesture: Gesture, now: float) -> State:
    match gesture:
        case Tap(place):
            x, _ = state.city.positions[state.city.locations[place]]
            return state.apply(GoTo(_index(state.public) + (-1 if x < MIDDLE else 1)), now)
        case Hold():
            return state.apply(LeaveReview(), now)
    return state


def screen(table: SeatState) -> Screen:
    words, steps, at = caption(table), _steps(table), _index(table)
    if not steps:
        return compose(words.headline, LEAVE)
    deals, note = [i for i, step in enumerate(steps) if step.note is None], steps[at].note
    # Next and Previous come first and are always there, so that neither moves under a finger.
    return compose(
        words.headline,
        Item("next", say("Next move"), GoTo(at + 1), hint=PRIMARY),
        Item("previous", say("Previous move"), GoTo(at - 1)),
        Text(words.lines[0], "strong"),
        debrief_pages.verdict(note) if note else None,
        *(
            Item(f"case/{number}", say("Go to case {number}", number=number), GoTo(i))
            for number, i in enumerate(deals, 1)
            if len(deals) > 1
        ),
        LEAVE,
        *table.at_the_board(ADVICE),
        with_map=True,
    )


def scene(table: PublicState) -> Scene:
    if (step := current_step(table)) is None:
        return Scene()
    seen = view(step.game)
    return Scene(clues.lamps(seen), status=clues.status(seen, step.game.winners))


def caption(table: PublicState) -> Caption:
    if (step := current_step(table)) is None:
        return Caption(say("Please wait"))
    case = len(step.game.minigames)
    if step.note is None:
        dealt = say("The cases are dealt.")
        return Caption(
            say("Case {number}, the deal", number=case), (dealt, *table.at_the_board(ADVICE))
        )
    headline = say("Case {number}, move {move}", number=case, move=step.note.number)
    return Caption(headline, (step.note.text, *table.at_the_board(ADVICE)))
