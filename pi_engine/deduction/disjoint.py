"""No card is in two cases, so what is known of the others' cases narrows your own."""

from collections.abc import Iterator, Sequence

from pi_engine.deduction.case_sets import CaseIndex, CaseSet, index_cases
from pi_engine.game.city import Card, City, Kind


def fitting(city: City, own: CaseSet, others: tuple[CaseSet, ...]) -> CaseSet:
    """Those of `own` that leave each of the others a case, with no card used twice."""
    case_index, kept = index_cases(city), 0
    others = tuple(sorted(others, key=int.bit_count))
    sparing = _sparing(city, others)

    def room_beside(cards: Sequence[Card]) -> CaseSet | None:
        free = case_index.without(cards)
        return _room(case_index, free, others, sparing) or _room_by_search(
            city, [free & left for left in others]
        )

    while doubted := own & ~kept:
        case = case_index.first(doubted)
        if room := room_beside(case):
            kept |= own & room
            continue
        # Seldom are all three cards to blame, and the fewer that are, the more cases go with them.
        blamed = list(case)
        for card in case:
            fewer = [other for other in blamed if other != card]
            if not room_beside(fewer):
                blamed = fewer
        guilty = case_index.all
        for card in blamed:
            guilty &= case_index.using[card]
        own &= ~guilty
    return kept


def _sparing(city: City, others: Sequence[CaseSet]) -> list[CaseSet]:
    """Wherever a seat has few cards of a kind left, the cases that use none of them."""
    case_index = index_cases(city)
    choices = sorted((cards for _, cards in _choices(city, others)), key=len)
    return [case_index.without(cards) for cards in choices if len(cards) <= len(others)]


def _choices(city: City, others: Sequence[CaseSet]) -> Iterator[tuple[int, list[Card]]]:
    """Each seat with the suspects that it could have, with its locations, and with its crimes."""
    using = index_cases(city).using
    for seat, cases in enumerate(others):
        for kind in Kind:
            yield seat, [card for card in city.of_kind(kind) if cases & using[card]]


def _room(
    case_index: CaseIndex, free: CaseSet, others: Sequence[CaseSet], sparing: Sequence[CaseSet] = ()
) -> CaseSet | None:
    """What is left after each of the others takes the first case they can.

    That mostly works, if they keep to the `sparing` cases as far as they can.
    """
    room = case_index.all
    for cases in others:
        if not (left := cases & free & room):
            return None
        for preferred in sparing:
            left = left & preferred or left
        room &= case_index.without(case_index.first(left))
    return room


def _room_by_search(city: City, others: list[CaseSet]) -> CaseSet | None:
    """Tries every way, a card at a time, wherever the choice is narrowest."""
    case_index = index_cases(city)
    if not all(others):
        return None
    if room := _room(case_index, case_index.all, others):
        return room
    contested = (
        (seat, cards)
        for seat, cards in _choices(city, others)
        if len(cards) > 1 or sum(bool(cases & case_index.using[cards[0]]) for cases in others) > 1
    )
    seat, cards = min(contested, key=lambda choice: len(choice[1]))
    for using in map(case_index.using.__getitem__, cards):
        given = [cases & (using if other == seat else ~using) for other, cases in enumerate(others)]
        if room := _room_by_search(city, given):
            return room
    return None
