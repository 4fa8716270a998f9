"""The map and the 36 names."""

import tomllib
from collections.abc import Sequence
from enum import StrEnum
from functools import cache, cached_property
from importlib.resources import files
from typing import Self, TypeAlias

from msgspec import Struct

from pi_engine.game.errors import BadName, UnknownName
from pi_engine.game.names import LONGEST_CARD_NAME, fold, kept, letters, quoted

Card: TypeAlias = str
"""The name of a suspect, a crime or a location."""


class Kind(StrEnum):
    """The three parts of a case, in the order in which they lie at a location."""

    SUSPECT = "suspect"
    LOCATION = "location"
    CRIME = "crime"


class City(Struct, frozen=True, dict=True, cache_hash=True):
    """The locations in their rows, the suspects and the crimes."""

    rows: tuple[tuple[Card, ...], ...]
    suspects: tuple[Card, ...]
    crimes: tuple[Card, ...]

    @cached_property
    def locations(self) -> tuple[Card, ...]:
        """The locations in city order. Buttons, panels and pages know one by its index here."""
        return tuple(location for row in self.rows for location in row)

    @property
    def tiles(self) -> tuple[Card, ...]:
        """The cards that are laid on the locations: the suspects, then the crimes."""
        return self.suspects + self.crimes

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return self.tiles + self.locations

    @cached_property
    def kinds(self) -> dict[Card, Kind]:
        return {card: kind for kind in Kind for card in self.of_kind(kind)}

    @cached_property
    def positions(self) -> dict[Card, tuple[int, int]]:
        """Each location's left edge in half-bricks, and its row."""
        widest = max(map(len, self.rows))
        return {
            location: (widest - len(row) + 2 * column, y)
            for y, row in enumerate(self.rows)
            for column, location in enumerate(row)
        }

    @cached_property
    def neighbours(self) -> dict[Card, tuple[Card, ...]]:
        """The locations that touch each one."""
        return {
            location: tuple(
                other
                for other, (x2, y2) in self.positions.items()
                if (abs(x - x2), abs(y - y2)) in {(2, 0), (1, 1)}
            )
            for location, (x, y) in self.positions.items()
        }

    @cached_property
    def next_door(self) -> tuple[tuple[int, ...], ...]:
        """For each location's index, the indexes of the locations that touch it."""
        return tuple(tuple(map(self.locations.index, near)) for near in self.neighbours.values())

    def of_kind(self, kind: Kind) -> tuple[Card, ...]:
        if kind is Kind.LOCATION:
            return self.locations
        return self.suspects if kind is Kind.SUSPECT else self.crimes

    def find(self, typed: str, kind: Kind | None = None) -> Card:
        """The card that someone meant, whatever the letter case, accents and apostrophes."""
        card = typed if typed in self.kinds else self._spelt_like(typed)
        if card is None or kind not in (None, self.kinds[card]):
            raise UnknownName(f"{quoted(typed)} is not a {kind or 'card'} in this city.")
        return card

    def _spelt_like(self, typed: str) -> Card | None:
        for spellings, spell in zip(self._spellings, (fold, letters), strict=True):
            if len(cards := spellings.get(spell(typed), [])) == 1:
                return cards[0]
        return None

    @cached_property
    def _spellings(self) -> tuple[dict[str, list[Card]], ...]:
        folded: dict[str, list[Card]] = {}
        lettered: dict[str, list[Card]] = {}
        for card in self.cards:
            folded.setdefault(fold(card), []).append(card)
            lettered.setdefault(letters(card), []).append(card)
        return folded, lettered

    def renamed(
        self, locations: Sequence[str], suspects: Sequence[str], crimes: Sequence[str]
    ) -> Self:
        """The same map under other names, each list in the order of the names it replaces."""
        given = {Kind.LOCATION: locations, Kind.SUSPECT: suspects, Kind.CRIME: crimes}
        new: dict[Card, Card] = {}
        taken: set[str] = set()
        for kind, names in given.items():
            old = self.of_kind(kind)
            if len(names) != len(old):
                raise BadName(f"The city needs {len(old)} {kind}s, not {len(names)}.")
            for card, name in zip(old, names, strict=True):
                new[card] = kept(name, LONGEST_CARD_NAME)
                if fold(name) in taken:
                    raise BadName(f"{quoted(name)} is used twice. Each card needs its own name.")
                taken.add(fold(name))
        return type(self)(
            tuple(tuple(new[card] for card in row) for row in self.rows),
            tuple(new[card] for card in self.suspects),
            tuple(new[card] for card in self.crimes),
        )


@cache
def standard_city() -> City:
    """The city with the published names."""
    data = tomllib.loads(files(__package__).joinpath("city.toml").read_text("utf-8"))
    return City(tuple(map(tuple, data["rows"])), tuple(data["suspects"]), tuple(data["crimes"]))


def place_named(city: City, typed: str) -> int:
    """A location's index, by its name in that city or else by its standard name."""
    try:
        return city.locations.index(city.find(typed, Kind.LOCATION))
    except UnknownName:
        return standard_city().locations.index(standard_city().find(typed, Kind.LOCATION))
