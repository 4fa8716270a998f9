"""Choosing a move with the buttons: selecting a location, and picking a solution."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from pi_engine.game.city import Card, Kind
from pi_engine.game.legal import legal_cards, legal_questions
from pi_engine.game.moves import Accuse, Case, Investigate, Move, Question, TakeEvidence
from pi_engine.game.rules import Mode
from pi_engine.game.view import View
from pi_engine.game.words import case_in_words
from pi_engine.lights.scene import Indication, InvestigatorLamp, Lamps
from pi_engine.table.model.gestures import Chord, Gesture, Press, Release, Tap
from pi_engine.table.model.public import NotNow, PublicState
from pi_engine.table.model.state import State, without
from pi_engine.table.model.transient import Selection, Solving
from pi_engine.table.views import clue_words, clues
from pi_engine.text.messages import Words, joined, say, sentences

TO_SOLVE = say("To name the case, press two buttons together.")
PICKS = tuple(Kind)
PROMPTS = (
    (say("who?"), say("Press where the suspect lies.")),
    (say("where?"), say("Press the hide-out.")),
    (say("which crime?"), say("Press where the crime lies.")),
)


def on_gesture(state: State, seat: int, gesture: Gesture) -> State:
    """Changes the selection. A hold does not come here: see `chosen_move`."""
    selection, place = state.buttons.selection, gesture.location
    match gesture, selection:
        case Chord(), _:
            leaving = isinstance(selection, Solving)
            return state.with_buttons(selection=None if leaving else Solving())
        case Tap(), Solving(picks) if len(picks) == len(PICKS):
            return _pick(state, (), place)
        case Tap() | Release(), Solving(picks) if len(picks) < len(PICKS):
            return _pick(state, picks, place)
        case Tap(), Selection(selected, choice) if selected == place:
            following = (choice + 1) % len(choices(state.view, seat, place))
            return state.with_buttons(selection=Selection(place, following))
        case Press(), Selection(selected) if selected == place:
            return state
        case Press(), Selection() | None:
            down = without(state.buttons.down, place)
            return state.with_buttons(selection=Selection(place), down=down)
    return state


def _pick(state: State, picks: tuple[int, ...], place: int) -> State:
    kind, location = PICKS[len(picks)], state.city.locations[place]
    if state.view.layout.tile(location, kind) is None:
        raise NotNow(
            say("The suspect tile at {location} is a blank. Pick another.", location=location)
            if kind is Kind.SUSPECT
            else say("The crime tile at {location} is a blank. Pick another.", location=location)
        )
    picks = (*picks, place)
    if len(picks) == len(PICKS):  # A hand that already rests on a button must not make the attempt.
        state = state.with_buttons(down={})
    return state.with_buttons(selection=Solving(picks))


class _Offer(Struct, frozen=True):
    lamps: tuple[Lamps, ...]
    choices: list[list[Question | None]]


@lru_cache(maxsize=2)
def _offer(view: View, seat: int) -> _Offer:
    """It is worked out when the turn is first shown, so no press waits for it."""
    places, colour = list(clues.lamps(view)), view.players[seat].colour
    for card in legal_cards(view, seat):
        at = view.layout.indexes[card]
        places[at] = clues.with_tile_lamp(
            places[at], view.city.kinds[card], colour, Indication.OFFERED
        )
    legal = frozenset(legal_questions(view, seat))
    return _Offer(tuple(places), [_choices_at(view, at, legal) for at in view.city.locations])


def choices(view: View, seat: int, place: int) -> list[Question | None]:
    """The questions that a seat can select at a place.

    None is *look*, which stands first where there is no card to take.
    """
    return _offer(view, seat).choices[place]


def _choices_at(view: View, location: Card, legal: frozenset[Question]) -> list[Question | None]:
    cards = [TakeEvidence(card) for kind in PICKS if (card := view.layout.tile(location, kind))]
    first: list[Question | None] = [card for card in cards if card in legal] or [None]
    return [*first, Investigate(location)] if Investigate(location) in legal else first


def chosen_move(table: PublicState, seat: int, place: int) -> Move | None:
    """The move that a hold on that button would make."""
    selection = table.buttons.selection
    if isinstance(selection, Selection) and selection.location == place:
        return choices(table.view, seat, place)[selection.choice]
    return Accuse(case) if (case := picked_solution(table)) else None


def _picked(view: View, picks: tuple[int, ...]) -> list[Card]:
    locations = view.city.locations
    tiles = (view.layout.tile(locations[p], kind) for p, kind in zip(picks, PICKS, strict=False))
    return list(filter(None, tiles))


def _picked_case(view: View, picks: tuple[int, ...]) -> Case:
    suspect, location, crime = _picked(view, picks)
    return Case(suspect, crime, location)


def lamps(table: PublicState, seat: int) -> tuple[Lamps, ...]:
    """The board on that seat's turn: the clues, the cards on offer and the current choice."""
    view, colour = table.view, table.seats[seat].colour
    offer = _offer(view, seat)
    places = list(offer.lamps)
    match table.buttons.selection:
        case Solving(picks):
            # With the offers out, the board shows that solving has begun before the first pick.
            places = list(clues.lamps(view))
            for at, kind in zip(picks, PICKS, strict=False):
                places[at] = clues.with_tile_lamp(places[at], kind, colour, Indication.CHOSEN)
        case Selection(at, choice):
            places[at] = replace(places[at], selected=True)
            for near in view.city.next_door[at]:
                places[near] = replace(places[near], next_to_selection=True)
            match offer.choices[at][choice]:
                case TakeEvidence(card):
                    kind = view.city.kinds[card]
                    places[at] = clues.with_tile_lamp(places[at], kind, colour, Indication.CHOSEN)
                case Investigate():
                    column = (*places[at].investigators, InvestigatorLamp(colour, None))
                    places[at] = replace(places[at], investigators=column)
    return tuple(places)


def in_words(table: PublicState, seat: int) -> list[Words]:
    """The selection and what to do next, then what the lamps there mean."""
    view = table.view
    match table.buttons.selection:
        case Solving(picks) if len(picks) < len(PICKS):
            question, prompt = PROMPTS[len(picks)]
            so_far = joined(", ", [*_picked(view, picks), question])
            return [
                say("Solving: {case}", case=so_far),
                sentences(prompt, say("To stop, press two together.")),
            ]
        case Solving(picks):
            case = case_in_words(_picked_case(view, picks))
            return [
                say("Solving: {case}", case=case),
                say("Hold any button to try it. Tap to pick again."),
            ]
        case Selection(place, choice):
            options = choices(view, seat, place)
            current, following = options[choice], options[(choice + 1) % len(options)]
            hold = say("Hold to do it.") if current else say("No card to take here.")
            if view.rules.mode is Mode.PUZZLE:
                hold = TO_SOLVE
            tap = _tap_for(following) if len(options) > 1 else None
            headline = _selected(view.city.locations[place], current)
            return [headline, sentences(hold, tap), *clue_words.at_place(view, place)]
    return []


def _selected(location: Card, question: Question | None) -> Words:
    if isinstance(question, TakeEvidence):
        return say("{location}: take the {card} card", location=location, card=question.card)
    if question:
        return say("{location}: send an investigator", location=location)
    return say("{location}: look", location=location)


def _tap_for(question: Question | None) -> Words:
    if isinstance(question, TakeEvidence):
        return say("Tap to take the {card} card.", card=question.card)
    return say("Tap to send an investigator.") if question else say("Tap to look.")


def picked_solution(table: PublicState) -> Case | None:
    """The attempt that waits on the board for a hold."""
    match table.buttons.selection:
        case Solving(picks) if len(picks) == len(PICKS):
            return _picked_case(table.view, picks)
    return None


def marked(table: PublicState) -> tuple[int, ...]:
    match table.buttons.selection:
        case Solving(picks):
            return picks
        case Selection(place):
            return (place,)
    return ()
