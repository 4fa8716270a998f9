"""A unit's menus for making any move. Each ends with a step that confirms it."""

from pi_engine.deduction import notebook, reasons
from pi_engine.game.city import Card, Kind
from pi_engine.game.legal import legal_cards, legal_locations
from pi_engine.game.moves import Accuse, Case, Investigate, Move, TakeEvidence
from pi_engine.game.rules import Mode
from pi_engine.game.view import View
from pi_engine.game.words import points_in_words
from pi_engine.table.features.lesson import reminder
from pi_engine.table.features.moves import MakeMove
from pi_engine.table.model.public import SeatState
from pi_engine.table.model.screens import (
    ON_MAP,
    PRIMARY,
    Item,
    Lifetime,
    Open,
    Screen,
    Text,
    compose,
    page,
)
from pi_engine.table.views.clue_words import card_and_place, next_door
from pi_engine.table.views.items import MARK_SIGNS, card_item
from pi_engine.table.views.labels import QUESTIONS
from pi_engine.table.views.secret import held_case
from pi_engine.text.messages import Words, joined, say, say_counted

A_CARD_ASKS = {
    Kind.SUSPECT: say("It asks whether this is your suspect, or yours is next door."),
    Kind.CRIME: say("It asks whether this is your crime, or yours is next door."),
    Kind.LOCATION: say("It asks whether this is your location, or yours is next door."),
}


def items(table: SeatState) -> list[Item]:
    """The moves that this seat can make now."""
    cards, locations = (legal(table.view, table.seat) for legal in (legal_cards, legal_locations))
    pages = [
        ("take", say("Take a card"), page(_cards, lasts=Lifetime.TURN)) if cards else None,
        ("send", say("Send an investigator"), page(_locations, lasts=Lifetime.TURN))
        if locations
        else None,
        ("solve", say("Solve"), page(_solve, (), lasts=Lifetime.TURN)),
    ]
    return [Item(*item, hint=ON_MAP) for item in pages if item]


def _cards(table: SeatState) -> Screen:
    city = table.city
    return compose(
        say("Which card?"),
        reminder(table),
        *(
            _card(table, card, page(_take, card))
            for card in sorted(legal_cards(table.view, table.seat), key=city.cards.index)
        ),
        with_map=True,
    )


def _take(table: SeatState, card: Card) -> Screen:
    view = table.view
    return compose(
        say("Take this card?"),
        Text(card_and_place(view.layout, card), "strong"),
        A_CARD_ASKS[view.city.kinds[card]],
        _confirm(table, say("Yes, take it"), TakeEvidence(card)),
        next_door(view, view.layout.places[card]),
        with_map=True,
    )


def _locations(table: SeatState) -> Screen:
    view = table.view
    return compose(
        say("Send one where?"),
        reminder(table),
        say_counted(
            "You have {n} investigator left for the whole game.",
            "You have {n} investigators left for the whole game.",
            view.players[table.seat].investigators,
        ),
        *(_card(table, at, page(_send, at)) for at in legal_locations(view, table.seat)),
        with_map=True,
    )


def _send(table: SeatState, location: Card) -> Screen:
    return compose(
        say("Send one here?"),
        Text(location, "strong"),
        _confirm(table, say("Yes, send one"), Investigate(location)),
        next_door(table.view, location),
        with_map=True,
    )


def _solve(table: SeatState, named: tuple[Card, ...]) -> Screen:
    view, so_far = table.view, Text(joined(", ", named), "strong") if named else None
    if len(named) == len(QUESTIONS):
        case = Case(*named)
        return compose(
            say("Is this your case?"),
            so_far,
            objection(table, case),
            _stakes(view),
            _confirm(table, say("Yes, solve"), Accuse(case)),
            held_case(table),
        )
    kind = list(QUESTIONS)[len(named)]
    cards = {
        card: _card(table, card, page(_solve, (*named, card))) for card in view.city.of_kind(kind)
    }
    left = notebook.possible(reasons.public(table.seat_view))[kind] if table.gets_help else cards
    ruled_out = [item for card, item in cards.items() if card not in left]
    return compose(
        QUESTIONS[kind],
        reminder(table),
        so_far,
        *(cards[card] for card in left),
        Text(say("Ruled out"), "strong") if ruled_out else None,
        *ruled_out,
        held_case(table),
        with_map=True,
    )


def _stakes(view: View) -> Words | None:
    if view.rules.mode is Mode.PUZZLE:
        return None
    if view.rules.shares_case:
        return say("If it is wrong, it costs {turns} turns.", turns=1 - view.rules.penalty)
    right, wrong = map(points_in_words, (view.points_on_offer, view.rules.penalty))
    return say("Right: {right}.\nWrong: {wrong}.", right=right, wrong=wrong)


def _card(table: SeatState, card: Card, action: Open) -> Item:
    mark = table.marks.of(card)
    return card_item(table.city, card, action, mark and f"{card} ({MARK_SIGNS[mark]})")


def objection(table: SeatState, case: Case) -> Text | None:
    """Warns of an attempt that cannot be right, as far as this seat's notebook can tell."""
    why = reasons.objection_to(case, table.seat_view, table.gets_help)
    return Text(why, "warning") if why else None


def _confirm(table: SeatState, label: Words, move: Move) -> Item:
    return Item("yes", label, MakeMove(table.seat, move, table.game.moves), hint=PRIMARY)
