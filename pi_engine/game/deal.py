"""The set-up of a mini-game: where the tiles lie, who must solve what, and the display."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct

from pi_engine.game.city import Card, City, Kind
from pi_engine.game.codes import Code
from pi_engine.game.errors import ImpossibleDeal
from pi_engine.game.moves import Answer, Case, Investigate, Question


class Layout(Struct, frozen=True, dict=True, cache_hash=True):
    """The tile at each location, in city order. A blank is None."""

    city: City
    suspects: tuple[Card | None, ...]
    crimes: tuple[Card | None, ...]

    def __post_init__(self) -> None:
        for kind, tiles in ((Kind.SUSPECT, self.suspects), (Kind.CRIME, self.crimes)):
            _refuse_doubles(filter(None, tiles), "lies at two locations")
            for card in self.city.of_kind(kind):
                if card not in tiles:
                    raise ImpossibleDeal(f"The {kind} tile {card} lies nowhere.")

    @cached_property
    def places(self) -> dict[Card, Card]:
        """The location of each card's tile. A location's tile is the location itself."""
        locations = self.city.locations
        return {
            card: location
            for tiles in (self.suspects, self.crimes, locations)
            for card, location in zip(tiles, locations, strict=True)
            if card
        }

    @cached_property
    def indexes(self) -> dict[Card, int]:
        """The index of the location where each card's tile lies."""
        return {card: self.city.locations.index(place) for card, place in self.places.items()}

    @property
    def tile_indexes(self) -> tuple[int, ...]:
        """The index of the location of each of `City.tiles`."""
        return tuple(self.indexes[tile] for tile in self.city.tiles)

    def tile(self, location: Card, kind: Kind) -> Card | None:
        """The tile of that kind at that location, or None for a blank."""
        if kind is Kind.LOCATION:
            return location
        tiles = self.suspects if kind is Kind.SUSPECT else self.crimes
        return tiles[self.city.locations.index(location)]

    def answer(self, question: Question, case: Case) -> Answer:
        """What the question tells a player who must solve that case."""
        if isinstance(question, Investigate):
            here, parts = question.location, list(case)
        else:
            kinds = self.city.kinds
            here = self.places[question.card]
            parts = [part for part in case if kinds[part] is kinds[question.card]]
        places = [self.places[part] for part in parts]
        next_door = self.city.neighbours[here]
        return Answer(places.count(here), sum(place in next_door for place in places))


class Deal(Struct, frozen=True):
    """The tiles and cards at the start of a mini-game. Seat `i` must solve `cases[i]`.

    Players who share a case are dealt only that one, and only they have the last three fields.
    """

    layout: Layout
    cases: tuple[Case, ...]
    display: tuple[Card, ...]
    par: int | None = None
    """The turns that the solver needs."""
    code: Code | None = None
    clues: tuple[Question, ...] = ()
    """The questions whose answers a puzzle gives."""

    def __post_init__(self) -> None:
        _refuse_doubles((card for case in self.cases for card in case), "is in two cases")
        _refuse_doubles(self.display, "is in the display twice")
        if len(set(self.clues)) != len(self.clues):
            raise ImpossibleDeal("A clue is given twice.")

    def case_of(self, seat: int) -> Case:
        """The case that the seat must solve, alone or with the others."""
        return self.cases[seat % len(self.cases)]


def _refuse_doubles(cards: Iterable[Card], complaint: str) -> None:
    for card, count in Counter(cards).items():
        if count > 1:
            raise ImpossibleDeal(f"{card} {complaint}.")
