"""Making a move, whoever chose it and however, and pausing the game."""

from msgspec.structs import replace

from pi_engine.game.moves import Move
from pi_engine.game.play import play
from pi_engine.game.rules import Mode
from pi_engine.table.features import lesson
from pi_engine.table.model.inputs import Input, Proposal
from pi_engine.table.model.public import NotNow
from pi_engine.table.model.saved import PAUSED, Interval, Playing
from pi_engine.table.model.state import State
from pi_engine.text.messages import Words, say


class MakeMove(Input, frozen=True):
    seat: int
    move: Move
    after: int
    """How many moves the game had when this one was chosen."""
    button: int | None = None
    """The one that was held, if any."""

    during = (Playing,)

    def apply(self, state: State, now: float) -> State:
        if state.saved.activity == PAUSED:
            raise NotNow(say("The game is paused."))
        if self.after != state.game.moves:
            if state.game.rules.mode is Mode.PUZZLE:
                raise NotNow(say("Another answer came first."))
            raise NotNow(say("That turn is over."))
        if state.match.lesson:
            lesson.check_move(state.public, self.seat, self.move)
        draw = lesson.draw if state.match.lesson else state.dealer.draw
        game = play(state.game, self.seat, self.move, draw)
        unseen = {move for move in game.unseen if move < game.moves}  # A case can be dealt again.
        if not _has_seen_held_case(state, self.seat):
            unseen.add(game.moves)
        state = state.with_game(replace(game, unseen=frozenset(unseen)))
        return state.saving(activity=Interval()) if state.game.turn is None else state


def _has_seen_held_case(state: State, number: int) -> bool:
    """Whether that seat's player has been shown the case that they hold, if they hold one."""
    seat, game = state.seats[number], state.game
    if seat.bot or game.rules.shares_case or seat.has_looked:
        return True
    if seat.device is None or seat.taken_over:
        return False
    turns = state.view.turns
    before = enumerate(turns, game.moves - len(turns) + 1)
    return seat.device in state.handhelds.connected or any(
        turn.seat == number and move not in game.unseen for move, turn in before
    )


class Pause(Proposal, frozen=True):
    during = (Playing,)

    def describe(self, state: State, time: Words) -> Words:
        return say("In {time} the game is paused.", time=time)

    def apply(self, state: State, now: float) -> State:
        return state.saving(activity=PAUSED)


class PlayOn(Input, frozen=True):
    during = (Playing,)

    def apply(self, state: State, now: float) -> State:
        return state.saving(activity=Playing())
