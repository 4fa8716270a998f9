"""Past games: finished ones to step through on the board, and unfinished ones to resume."""

from pi_engine.game.mode_words import code_in_words, kind_in_words
from pi_engine.game.rules import PUBLISHED, Mode
from pi_engine.game.state import Game
from pi_engine.table.features import announcements
from pi_engine.table.features.resuming import ResumeGame
from pi_engine.table.model.inputs import Input, Proposal, Typed
from pi_engine.table.model.public import NotNow, SeatState
from pi_engine.table.model.saved import Interval, Lobby, Review, StoredGame
from pi_engine.table.model.screens import Entry, Item, Screen, compose, page
from pi_engine.table.model.state import State
from pi_engine.table.model.transient import PastGame, WantedGame
from pi_engine.text.messages import Words, capitalised, joined, lines, say

LONGEST_NUMBER = 6


class Listed(Input, frozen=True):
    """The latest games in the database, and any news of it."""

    games: tuple[PastGame, ...]
    notice: Words | None = None

    def apply(self, state: State, now: float) -> State:
        state = state.with_notices(from_storage=self.notice or state.notices.from_storage)
        return state.with_play(past=self.games, wanted=None)


class Pick(Input, frozen=True):
    """Has the runtime read a game, which comes back as `Fetched`."""

    number: int
    device: str

    def apply(self, state: State, now: float) -> State:
        return state.with_play(wanted=WantedGame(self.number, self.device))


class PickByNumber(Typed, frozen=True):
    device: str

    def apply(self, state: State, now: float) -> State:
        digits, last = self.text.strip(), state.saved.games_begun
        if not (digits.isdecimal() and 1 <= int(digits) <= last):
            raise NotNow(say("The games are numbered 1 to {last}.", last=last))
        return state.apply(Pick(int(digits), self.device), now)


class Fetched(Input, frozen=True):
    """A game has been read. It is dropped if the table has gone on meanwhile."""

    stored: StoredGame

    def apply(self, state: State, now: float) -> State:
        wanted, game = state.play.wanted, self.stored.match.game
        state = state.with_play(wanted=None)
        if not wanted or state.saved.activity != Lobby() or state.notices.announcement:
            return state
        proposal = StartReview(game) if game.finished else ResumeGame(self.stored)
        return announcements.announce(state, proposal, now, by=wanted.by)


class StartReview(Proposal, frozen=True):
    game: Game | None = None
    """None for the finished game that is on the table."""

    during = (Lobby, Interval)
    brief = True

    def describe(self, state: State, time: Words) -> Words:
        return say("In {time} the table begins to step through a finished game.", time=time)

    def apply(self, state: State, now: float) -> State:
        return state.saving(activity=Review(self.game or state.game))


def _games(table: SeatState) -> Screen:
    past, unlisted = table.past, len(table.past) < table.games_begun
    older = Entry(
        "number", say("An older game's number"), "", LONGEST_NUMBER, PickByNumber(table.device)
    )
    return compose(
        ITEM.label,
        None if past else say("None yet."),
        *(Item(f"game/{game.number}", _label(game), page(_game, game)) for game in past),
        older if unlisted else None,
        say("Standings and downloads are on the table's web page, at /history.") if past else None,
    )


def _label(game: PastGame) -> Words:
    day: Words = f"{game.number}. {game.started[:10]}"
    if game.kind != PUBLISHED.kind:
        day = say("{name} ({notes})", name=day, notes=kind_in_words(game.kind))
    label = day if game.finished else say("{game}, unfinished", game=day)
    return say("{game}: {names}", game=label, names=joined(", ", [name for name, _ in game.scores]))


def _game(table: SeatState, game: PastGame) -> Screen:
    label = say("Step through it") if game.finished else say("Resume it")
    return compose(
        say("Game {number}", number=game.number),
        lines(*(joined(": ", [name, str(score)]) for name, score in game.scores))
        if game.kind.startswith(Mode.RIVALS)
        else capitalised(kind_in_words(game.kind)),
        code_in_words(game.code) if game.code else None,
        Item("open", label, Pick(game.number, table.device)),
        None if game.finished else say("Its players get their seats back, by name."),
    )


ITEM: Item = Item("past-games", say("Past games"), page(_games))
