"""Correcting where a tile lies, during the set-up or before the first move."""

from msgspec.structs import replace

from pi_engine.game.city import Card, City, Kind
from pi_engine.game.deal import Layout
from pi_engine.game.play import begin
from pi_engine.table.features import games
from pi_engine.table.model.inputs import Input
from pi_engine.table.model.public import NotNow, PublicState
from pi_engine.table.model.saved import Laying, Playing
from pi_engine.table.model.screens import Item, Lifetime, Screen, compose, page
from pi_engine.table.model.state import State
from pi_engine.table.views.items import card_item, place_item
from pi_engine.text.messages import say


class MoveTile(Input, frozen=True):
    """A tile lies elsewhere than the table thought."""

    tile: Card
    place: int

    during = (Laying, Playing)

    def apply(self, state: State, now: float) -> State:
        city, activity = state.city, state.saved.activity
        if isinstance(activity, Laying):
            if not all_laid(city, activity):
                raise NotNow(say("Tiles can be corrected once all are laid."))
            laying = replace(activity, places=_moved(city, activity.places, self))
            state = state.saving(activity=laying)
            if state.game.turn is None:
                return state
        if not correctable(state.public):
            raise NotNow(say("Tiles can be corrected only before the first move."))
        places = _moved(city, state.view.layout.tile_indexes, self)
        if state.game.rules.shares_case:  # Its par and its clues depend on the tiles.
            undealt = state.with_game(replace(state.game, minigames=()))
            state = games.deal(undealt, state.dealer.deal(undealt.game, layout_of(city, places)))
            return state.with_buttons(selection=None).with_play(bot_move=None)
        *earlier, current = state.game.minigames
        deal = replace(current.deal, layout=layout_of(city, places))
        game = begin(replace(state.game, minigames=tuple(earlier)), deal)
        return state.with_game(game).with_buttons(selection=None).with_play(bot_move=None)


def correctable(table: PublicState) -> bool:
    """Whether the case in play has real tiles, and no answer rests on them yet."""
    return table.options.has_real_tiles and not (table.game.lesson or table.view.turns)


def all_laid(city: City, laying: Laying) -> bool:
    if laying.guided:
        return laying.walked == len(city.locations)
    return len(laying.places) == len(city.tiles)


def lying(city: City, places: tuple[int, ...], kind: Kind) -> tuple[Card | None, ...]:
    """The tile of that kind at each location, as far as `places` goes."""
    known = zip(city.tiles, places, strict=False)
    at = {place: tile for tile, place in known if city.kinds[tile] is kind}
    return tuple(map(at.get, range(len(city.locations))))


def layout_of(city: City, places: tuple[int, ...]) -> Layout:
    return Layout(city, lying(city, places, Kind.SUSPECT), lying(city, places, Kind.CRIME))


def _moved(city: City, places: tuple[int, ...], move: MoveTile) -> tuple[int, ...]:
    """The tile changes places with whatever lies there."""
    where = dict(zip(city.tiles, places, strict=True))
    if other := lying(city, places, city.kinds[move.tile])[move.place]:
        where[other] = where[move.tile]
    where[move.tile] = move.place
    return tuple(where.values())


def _which(table: PublicState) -> Screen:
    return compose(
        say("Which tile is wrong?"),
        *(card_item(table.city, tile, page(_where, tile)) for tile in table.city.tiles),
    )


def _where(table: PublicState, tile: Card) -> Screen:
    city = table.city
    return compose(
        say("Where is {tile}?", tile=tile),
        say("It changes places with the tile that the table has there."),
        *(place_item(city, at, MoveTile(tile, at), leave=2) for at in range(len(city.locations))),
        with_map=True,
    )


CORRECT = Item("correct", say("Correct a tile"), page(_which, lasts=Lifetime.TURN))
