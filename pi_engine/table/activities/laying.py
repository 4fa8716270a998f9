"""Laying the tiles before a case, so that the players and the table agree on where they lie."""

from msgspec.structs import replace

from pi_engine.game.city import Card, Kind
from pi_engine.lights.scene import LOCATIONS, Cue, Lamps, Place, Scene, Sign, everywhere
from pi_engine.table.features import (
    debrief,
    games,
    help_pages,
    spoilt_case,
    table_menu,
    tiles,
)
from pi_engine.table.model.gestures import Gesture, Hold, Press, Release, Tap
from pi_engine.table.model.inputs import Input
from pi_engine.table.model.public import NotNow, PublicState, SeatState
from pi_engine.table.model.saved import Laying, Playing
from pi_engine.table.model.screens import PRIMARY, Caption, Item, Screen, Text, compose, page
from pi_engine.table.model.state import State, without
from pi_engine.table.model.transient import Selection
from pi_engine.table.views import clue_words, clues, shows
from pi_engine.table.views.items import place_item
from pi_engine.text.messages import Words, say, say_as, sentences

DOUBLE_PRESS_SECONDS = 0.6


class Laid(Input, frozen=True):
    """The tile that was asked for lies at that place."""

    place: int
    after: Laying
    """The step that this answers, so that two players who both say so count once."""

    def apply(self, state: State, now: float) -> State:
        return _lay(state, self.place) if self.after == state.saved.activity else state


class Undo(Input, frozen=True):
    after: Laying

    def apply(self, state: State, now: float) -> State:
        laying = self.after
        if laying != state.saved.activity:
            return state
        if laying.guided:
            return state.saving(activity=replace(laying, walked=laying.walked - 1))
        return state.saving(activity=replace(laying, places=laying.places[:-1]))


class AllCorrect(Input, frozen=True):
    """Deals the case on these tiles, or plays on if it is open already."""

    during = (Laying,)

    def apply(self, state: State, now: float) -> State:
        if not _checking(state.public):
            return state
        if state.game.turn is not None:
            return state.saving(activity=Playing())
        layout = tiles.layout_of(state.city, _laying(state.public).places)
        return games.deal(state, state.dealer.deal(state.game, layout))


def _laying(table: PublicState) -> Laying:
    assert isinstance(table.activity, Laying)
    return table.activity


def _checking(table: PublicState) -> bool:
    """Whether all tiles are laid, and wait for the last check."""
    return tiles.all_laid(table.city, _laying(table))


def _named_tile(table: PublicState) -> Card:
    return table.city.tiles[len(_laying(table).places)]


def _open_places(table: PublicState) -> list[int]:
    """Where a press is expected."""
    laying, city = _laying(table), table.city
    if laying.guided:
        return [laying.walked]
    lying = tiles.lying(city, laying.places, city.kinds[_named_tile(table)])
    return [place for place, tile in enumerate(lying) if tile is None]


def _tiles_at(table: PublicState, place: int) -> tuple[Card | None, Card | None]:
    places = _laying(table).places
    suspects, crimes = (tiles.lying(table.city, places, k) for k in (Kind.SUSPECT, Kind.CRIME))
    return suspects[place], crimes[place]


def on_gesture(state: State, gesture: Gesture, now: float) -> State:
    checking = _checking(state.public)
    match gesture:
        case Press(place) if checking:
            return state.with_buttons(selection=Selection(place))
        case Hold() if checking:
            return state.apply(AllCorrect(), now)
        # Not on the way down, when it may yet be half of a chord.
        case Tap(place) | Release(place) | Hold(place) if not checking:
            return _pressed(state, place, now)
    return state


def _pressed(state: State, place: int, now: float) -> State:
    repeated = state.buttons.follows_a_tap(place, now - DOUBLE_PRESS_SECONDS)
    # Only a named tile can lie where the one before it does.
    if repeated and not _laying(state.public).guided and place in _open_places(state.public):
        tile = _named_tile(state.public)
        raise NotNow(
            say("That was a double press. If {tile} lies there too, press again.", tile=tile)
        )
    # Spent, or a long last press would also pass the check.
    down = without(state.buttons.down, place)
    return _lay(state, place).with_buttons(down=down, last_tap=(place, now))


def _lay(state: State, place: int) -> State:
    laying, locations = _laying(state.public), state.city.locations
    if laying.guided:
        if place != laying.walked:
            due = locations[laying.walked]
            raise NotNow(say("Lay the tiles of {location}, then press there.", location=due))
        return state.saving(activity=replace(laying, walked=place + 1))
    kind = state.city.kinds[_named_tile(state.public)]
    if other := tiles.lying(state.city, laying.places, kind)[place]:
        raise NotNow(
            say(
                "The table already has {tile} at {location}.", tile=other, location=locations[place]
            )
        )
    return state.saving(activity=replace(laying, places=(*laying.places, place)))


def screen(table: SeatState) -> Screen:
    laying, words = _laying(table), caption(table)
    begun = laying.walked if laying.guided else len(laying.places)
    items: list[Item | None]
    if _checking(table):
        begun = begun and table.game.turn is None  # In mid-case, Undo would seem to mean a move.
        correct = tiles.CORRECT if table.game.turn is None or tiles.correctable(table) else None
        items = [
            Item("all-correct", say("All correct"), AllCorrect(), hint=PRIMARY),
            Item("tiles", say("Tiles"), page(_all)),
            correct,
            spoilt_case.DEAL_AGAIN if spoilt_case.can_deal_again(table) else None,
        ]
    elif laying.guided:
        items = [Item("done", say("Done"), Laid(laying.walked, laying), hint=PRIMARY)]
    else:
        items = [Item("list", say("Choose from a list"), page(_places))]
    return compose(
        words.headline,
        Text(words.lines[0], "strong"),
        *words.lines[1:],
        *items,
        Item("undo", say("Undo"), Undo(laying)) if begun else None,
        debrief.offer(table) if table.game.minigames else None,
        help_pages.ITEM,
        table_menu.ITEM,
        with_map=True,
    )


def _places(table: PublicState) -> Screen:
    if _checking(table):
        return compose(say("All tiles are laid"))
    laying = _laying(table)
    return compose(
        say("Where is {tile}?", tile=_named_tile(table)),
        *(place_item(table.city, at, Laid(at, laying), leave=1) for at in _open_places(table)),
        with_map=True,
    )


def _all(table: PublicState) -> Screen:
    return compose(say("Tiles"), *(_place_in_words(table, place) for place in range(LOCATIONS)))


def _place_in_words(table: PublicState, place: int) -> Words:
    return clue_words.tiles_at(table.city.locations[place], *_tiles_at(table, place))


def scene(table: PublicState) -> Scene:
    game = table.game
    status = clues.standing(game.minigames + (game.turn is None), game.players)
    if _checking(table):
        return Scene(everywhere(Cue.ALL_LAID), shows.hold(table), status)
    laying, expected = _laying(table), _open_places(table)
    places: list[Place]
    if laying.guided:
        places = [Sign(Cue.LAID) if at < laying.walked else Lamps() for at in range(LOCATIONS)]
        places[laying.walked] = Sign(Cue.PRESS_HERE)
    else:
        suspect = table.city.kinds[_named_tile(table)] is Kind.SUSPECT
        wanted = Sign(Cue.SUSPECT_WANTED if suspect else Cue.CRIME_WANTED)
        places = [wanted if at in expected else Lamps() for at in range(LOCATIONS)]
    return Scene(tuple(places), status=status)


def caption(table: PublicState) -> Caption:
    laying, selection = _laying(table), table.buttons.selection
    if _checking(table):
        title = say("A last check") if table.game.turn is None else say("Check the tiles")
        advice = say("Press a location to see what should lie there. If all is right, hold any.")
        ways_on = [advice, *spoilt_case.directions(table)]
        if isinstance(selection, Selection):
            place = selection.location
            return Caption(title, (_place_in_words(table, place), *ways_on), (place,))
        return Caption(title, (say("Do the tiles match?"), *ways_on))
    if laying.guided:
        suspect, crime = (
            tile or say_as("tile", "a blank") for tile in _tiles_at(table, laying.walked)
        )
        lines = (
            say(
                "{location}: {suspect} on the left, {crime} on the right.",
                location=table.city.locations[laying.walked],
                suspect=suspect,
                crime=crime,
            ),
            table.board.phrases.lay_here,
        )
        title = say("Tiles: {number} of {all}", number=laying.walked + 1, all=LOCATIONS)
        return Caption(title, lines, (laying.walked,))
    title = say(
        "Tile {number} of {all}",
        number=len(laying.places) + 1,
        all=len(table.city.tiles),
    )
    first = say("Shuffle, and lay a suspect on the left and a crime on the right of each location.")
    advice = sentences(None if laying.places else first, say("Press where it lies."))
    return Caption(title, (say("Where is {tile}?", tile=_named_tile(table)), advice))
