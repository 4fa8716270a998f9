"""The debrief on the handhelds: the reveal, the winner's page, and one's own case move by move.

The table asks its host for the analysis, which comes back as `Analysed`. A page that is open holds
the debrief that it was opened with, so it never comes to tell of another game.
"""

from pi_engine.deduction.debrief import Debrief, debrief
from pi_engine.game.names import same_person
from pi_engine.game.state import Game
from pi_engine.table.model.inputs import Input
from pi_engine.table.model.public import PublicState, SeatState
from pi_engine.table.model.saved import Briefing, Playing
from pi_engine.table.model.screens import PRIMARY, Item, Lifetime, Open, Screen, compose, page
from pi_engine.table.model.state import State
from pi_engine.table.views import debrief_pages
from pi_engine.text.messages import say


class Analysed(Input, frozen=True):
    """A debrief has been worked out. It is dropped if the table has gone on meanwhile."""

    debrief: Debrief

    def apply(self, state: State, now: float) -> State:
        new = state.with_play(debrief=self.debrief)
        return new if new.debrief else state


class LeaveWinnersPage(Input, frozen=True):
    """This handheld's player is done with the winner's page, and makes that choice."""

    device: str
    choice: Input

    def apply(self, state: State, now: float) -> State:
        return state.with_play(left_winners_page=self.device).apply(self.choice, now)


def wanted(state: State) -> Game | None:
    """The game that the table waits to have analysed, if any."""
    return None if state.debrief else state.game_to_debrief


def analyse(game: Game) -> Analysed:
    """Takes tens of milliseconds, so a host calls it off the event loop."""
    return Analysed(debrief(game))


def offer(table: SeatState) -> Item | None:
    """The last closed case, for whoever was not done with it when the others went on."""
    if (told := table.debrief) is None:
        return None
    opened = page(_last_case, told, lasts=Lifetime.EVENING)
    return Item("story", say("The story of the last case"), opened)


def _own_seat(table: SeatState, told: Debrief) -> int | None:
    """The seat in that game of this handheld's player, if they played in it."""
    players = told.results.players
    return next((i for i, p in enumerate(players) if same_person(p.name, table.me.name)), None)


def review_item(told: Debrief, seat: int | None) -> Item | None:
    """Opens the player's own moves in the latest closed case."""
    if seat is None:
        return None
    opened = page(_moves, told, len(told.moves) - 1, seat, lasts=Lifetime.EVENING)
    return Item("story", say("The story of the case, move by move"), opened)


def _last_case(table: SeatState, told: Debrief) -> Screen:
    seat = _own_seat(table, told)
    first, rest = debrief_pages.results(told, seat)
    title, summary = debrief_pages.headline(told), debrief_pages.summary(told)
    return compose(title, summary, *first, review_item(told, seat), *rest)


def _winners_page(table: PublicState, told: Debrief, seat: int | None) -> Screen:
    first, rest = debrief_pages.results(told, seat)
    leave = Item("lobby", say("Play again"), None, leave=1, hint=PRIMARY)
    title, summary = debrief_pages.headline(told), debrief_pages.summary(told)
    return compose(title, summary, *first, leave, review_item(told, seat), *rest)


def _moves(table: PublicState, told: Debrief, index: int, seat: int) -> Screen:
    others = (
        Item(
            f"case/{other + 1}",
            say("Case {number}", number=other + 1),
            page(_moves, told, other, seat, lasts=Lifetime.EVENING),
            leave=1,
        )
        for other in range(len(told.moves))
        if other != index
    )
    title = say("Case {number}, move by move", number=index + 1)
    return compose(title, *debrief_pages.moves(told, index, seat), *others)


def clean_up(old: State, new: State, now: float) -> State:
    """Keeps the winner's page on each handheld until its player leaves it, or is needed."""
    pages, told = dict(new.handhelds.pages), old.debrief
    has_left = old.saved.game_number not in (None, new.saved.game_number)
    if has_left and told and old.game.finished and not old.match.lesson:
        for number, seat in enumerate(old.seats):
            stays = seat.device and new.seat_of(seat.device) is not None
            if seat.device and stays and seat.device != new.play.left_winners_page:
                kept = page(_winners_page, told, number, lasts=Lifetime.EVENING)
                pages[seat.device] = (kept, *pages.get(seat.device, ()))
        new = new.with_play(left_winners_page=None)
    if isinstance(new.saved.activity, Briefing | Playing) and new.game.turn is not None:
        everyone = new.game.rules.shares_case or new.match.lesson
        needed = new.seats if everyone else [new.seats[new.game.turn]]
        for device in (seat.device for seat in needed):
            if device and _starts_at_the_winners(pages.get(device, ())):
                pages[device] = pages[device][1:]
    return new.with_handhelds(pages=pages)


def _starts_at_the_winners(pages: tuple[Open, ...]) -> bool:
    return bool(pages) and pages[0].draw is _winners_page
