"""An unfinished game comes back, and tonight's players find their seats in it by name."""

from msgspec.structs import replace

from pi_engine.game.names import fold
from pi_engine.table.features import games
from pi_engine.table.model.inputs import Proposal
from pi_engine.table.model.marks import Marks
from pi_engine.table.model.saved import Interval, Laying, Lobby, Playing, Seat, StoredGame
from pi_engine.table.model.state import State
from pi_engine.text.messages import Words, listed, say, sentences


class ResumeGame(Proposal, frozen=True):
    stored: StoredGame

    during = (Lobby,)

    def describe(self, state: State, time: Words) -> Words:
        names = [seat.name for seat in self.stored.seats]
        known = set(map(fold, names))
        left_out = [s.name for s in state.seats if not s.bot and fold(s.name) not in known]
        return sentences(
            say("In {time} the game of {names} is resumed.", time=time, names=listed(names)),
            say("It has no seat for {names}.", names=listed(left_out)) if left_out else None,
        )

    def apply(self, state: State, now: float) -> State:
        game, options = self.stored.match.game, self.stored.options
        state = state.saving(
            match=self.stored.match,
            seats=tuple(_tonights(state, seat) for seat in self.stored.seats),
            options=options,
            options_set_aside=state.saved.options,
        )
        if not game.minigames:
            return games.next_case(state)
        needs_its_tiles = game.turn is not None or options.keep_layout
        if needs_its_tiles and options.has_real_tiles:
            return state.saving(activity=Laying.guided_to(state.view.layout))
        return state.saving(activity=Interval() if game.turn is None else Playing())


def _tonights(state: State, seat: Seat) -> Seat:
    """A stored seat with the handheld and the notebook that its player has tonight.

    Handhelds change hands between evenings, and one's old secret may be its new owner's case.
    """
    namesake = next((other for other in state.seats if fold(other.name) == fold(seat.name)), None)
    in_other_hands = seat.device and state.seat_of(seat.device) is not None
    device = namesake.device if namesake else None if in_other_hands else seat.device
    seat = replace(seat, former=None)
    if namesake:
        is_back = not namesake.bot and not state.public.seat_with(namesake.colour).away
        seat = replace(seat, notebook=namesake.notebook, bot=None if is_back else seat.bot)
    if device == seat.device:
        return seat
    return replace(seat, device=device, marks=Marks(), taken_over=True)
