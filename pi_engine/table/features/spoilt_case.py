"""Checking the tiles in mid-case, and dealing a case again that a wrong tile has spoilt."""

from collections.abc import Iterator
from hashlib import sha256

from msgspec.structs import replace

from pi_engine.game.replay import without_open_minigame
from pi_engine.table.features import announcements, games, requests, tiles
from pi_engine.table.model.gestures import TILE_BUTTONS
from pi_engine.table.model.inputs import Proposal
from pi_engine.table.model.public import PublicState
from pi_engine.table.model.saved import Laying, Playing
from pi_engine.table.model.screens import Item, Screen, compose, page
from pi_engine.table.model.state import State
from pi_engine.table.views import clue_words
from pi_engine.text.messages import Words, say

CHECK = say("Check the tiles")


class CheckTiles(Proposal, frozen=True):
    """Play stops, and a press on a location tells what should lie there."""

    during = (Playing,)
    brief = True

    def describe(self, state: State, time: Words) -> Words:
        return say("In {time} play stops for a check of the tiles.", time=time)

    def apply(self, state: State, now: float) -> State:
        return state.saving(activity=Laying.last_check(state.view.layout.tile_indexes))


class DealAgain(Proposal, frozen=True):
    """The game goes back to before the open case, which gets new secrets on the same tiles."""

    during = (Playing, Laying)
    even_alone = True

    def obstacle(self, state: State) -> Words | None:
        if can_deal_again(state.public):
            return None
        return say("Only an open case between rivals can be dealt again.")

    def describe(self, state: State, time: Words) -> Words:
        return say(
            "In {time} this case is dealt again. Its moves and points are taken back.", time=time
        )

    def apply(self, state: State, now: float) -> State:
        match, layout = state.match, state.view.layout
        # The old seed would deal the same secrets.
        seed = sha256(f"{match.seed}/again".encode()).hexdigest()
        state = state.saving(
            match=replace(match, seed=seed, game=without_open_minigame(match.game))
        )
        news = say("This case has been dealt again. The old secrets no longer count.")
        state = announcements.remark(state, news, now)
        if state.saved.options.has_real_tiles:
            return state.saving(activity=Laying.last_check(layout.tile_indexes))
        state = games.deal(state, state.dealer.deal(state.game, layout))
        return state.with_buttons(selection=None).with_play(bot_move=None, turn_began=now)


DEAL_AGAIN = Item("deal-again", say("Deal this case again"), DealAgain())


def can_deal_again(table: PublicState) -> bool:
    """A shared case is its whole game, so its players give up and take another."""
    game = table.progress
    if game is None or game.turn is None or game.lesson:
        return False
    return not table.view.rules.shares_case


def by_buttons(table: PublicState) -> Proposal | None:
    """What holding the `TILE_BUTTONS` proposes: a check, and in the check a new deal."""
    if (
        isinstance(table.activity, Playing)
        and table.options.has_real_tiles
        and not table.game.lesson
    ):
        return CheckTiles()
    return DealAgain() if can_deal_again(table) else None


def directions(table: PublicState) -> Iterator[Words]:
    """How to go from the check to a new deal, if there can be one."""
    if can_deal_again(table):
        buttons = requests.buttons_in_words(table.city, TILE_BUTTONS)
        yield say(
            "If a wrong tile has spoilt the case, hold {buttons} to deal it again.", buttons=buttons
        )


def items(table: PublicState) -> list[Item | None]:
    """For the Table menu. While tiles are being laid, the first page lists them."""
    listed = table.options.has_real_tiles and not isinstance(table.activity, Laying)
    return [
        Item("check-tiles", CHECK, page(_tiles)) if listed else None,
        replace(DEAL_AGAIN, leave=1) if can_deal_again(table) else None,
    ]


def _tiles(table: PublicState) -> Screen:
    """One player can go through this list while the others play on."""
    if table.progress is None or table.progress.view is None:
        return compose(CHECK)
    layout = table.view.layout
    in_play = isinstance(table.activity, Playing)
    return compose(
        CHECK,
        say("The answers follow this list. Put right any tile that lies elsewhere."),
        *map(clue_words.tiles_at, table.city.locations, layout.suspects, layout.crimes),
        tiles.CORRECT if in_play and tiles.correctable(table) else None,
        replace(DEAL_AGAIN, leave=2) if can_deal_again(table) else None,
    )
