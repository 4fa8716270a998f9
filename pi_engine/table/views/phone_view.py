"""Works out what a phone draws in place of a screen's menus: the notebook and the held cards."""

from functools import lru_cache

from msgspec import Struct

from pi_engine.deduction import hints, notebook, reasons, strokes
from pi_engine.deduction.hints import Hint
from pi_engine.game.city import Card
from pi_engine.game.deal import Layout
from pi_engine.game.legal import legal_cards, legal_locations
from pi_engine.game.moves import Asked, Attempted, Investigate, TakeEvidence, subject
from pi_engine.game.rules import Mode
from pi_engine.game.view import View
from pi_engine.game.words import points_in_words, question_in_words, turn_in_words
from pi_engine.table.model.public import SeatState
from pi_engine.table.model.saved import NotebookLevel, Playing
from pi_engine.table.model.screens import NotebookPage
from pi_engine.table.model.transient import Selection
from pi_engine.table.views import clue_words, clues
from pi_engine.table.views.notebook_view import (
    HeldView,
    Help,
    LoggedMove,
    NotebookView,
    ObjectionView,
    OwnClue,
)
from pi_engine.table.views.picture import CardFace
from pi_engine.table.views.secret import whose_case
from pi_engine.text.messages import Words, joined, say, say_counted

LONGEST_LOG = 100
"""Only wrong attempts, which nothing limits, can make a case longer."""


class _Deduced(Struct, frozen=True):
    """A seat's help, as far as it does not depend on the marks."""

    cases: int
    ruled_out: dict[Card, Words]
    objections: tuple[ObjectionView, ...]
    nudge: Hint
    reason: Hint


def notebook_view(table: SeatState, page: NotebookPage) -> NotebookView:
    """All that the notebook shows with no key held."""
    view, seat, selection = reasons.public(table.seat_view), table.seat, table.buttons.selection
    playing = table.activity == Playing() and seat not in view.solutions and not table.looking
    cards, locations = legal_cards(view, seat), legal_locations(view, seat)
    if page.only is not None:
        cards = tuple(card for card in cards if TakeEvidence(card) == page.only)
        locations = tuple(at for at in locations if Investigate(at) == page.only)
    on_turn = playing and view.may_move(seat) and not table.announcement
    deduced = _deduce(view) if table.gets_help else None
    return NotebookView(
        key=f"{0 if table.game.lesson else table.game_number}/{view.minigame}/{seat}",
        seat=seat,
        shared=view.rules.shares_case,
        lesson=table.game.lesson,
        playing=playing,
        on_turn=on_turn,
        last_turn=playing and _is_last_turn(view, seat),
        standing=_standing(view, seat),
        stakes=_stakes(view),
        cards=cards,
        locations=locations,
        clues=_own_clues(view, seat),
        crossed=tuple(sorted(table.marks.crossed)),
        circled=tuple(sorted(table.marks.circled)),
        objections=deduced.objections if deduced else _objections(view, helped=False),
        help=_help(table, deduced) if deduced else None,
        log=_log(table.view),
        selected=selection.location if on_turn and isinstance(selection, Selection) else None,
        prompt=page.prompt,
        lit=(subject(page.only),) if page.only and on_turn else clues.broken(view),
    )


def held_view(table: SeatState) -> HeldView | None:
    """What the notebook adds while the key is held."""
    view = table.seat_view
    if view.held is None:
        return None
    city, kinds = view.city, {card: view.city.kinds[card] for card in view.held}
    ruled_out, cases, move = _with_held(view) if table.gets_help else (view.held, None, None)
    return HeldView(
        heading=whose_case(view, table.seat),
        cards={c: CardFace(kind.value, city.of_kind(kind).index(c)) for c, kind in kinds.items()},
        ruled_out=tuple(ruled_out),
        cases=cases,
        move=move,
        coached=table.me.notebook is NotebookLevel.COACH,
    )


# These two take a search, and each press or tap would ask for those of five seats again.
@lru_cache(maxsize=5)
def _with_held(view: View) -> tuple[tuple[Card, ...], int, Hint]:
    """The cards that are out, the number of cases and the best move, given the held cards."""
    left = {card for cards in notebook.possible(view).values() for card in cards}
    ruled_out = tuple(card for card in view.city.cards if card not in left)
    return ruled_out, notebook.count(view), hints.best_move(view)


@lru_cache(maxsize=5)
def _deduce(view: View) -> _Deduced:
    return _Deduced(
        notebook.count(view),
        reasons.ruled_out(view),
        _objections(view, helped=True),
        *hints.nudge_and_reason(view),
    )


def _help(table: SeatState, deduced: _Deduced) -> Help:
    view, marks = table.seat_view, table.marks
    check = hints.check_marks(view, marks.crossed, marks.circled)
    move = hints.best_move(view) if view.held is None else None
    return Help(deduced.cases, deduced.ruled_out, check, deduced.nudge, deduced.reason, move)


def _objections(view: View, helped: bool) -> tuple[ObjectionView, ...]:
    found = reasons.objections(view, helped)
    return tuple(ObjectionView(objection.text, f"{objection.allows:x}") for objection in found)


def _is_last_turn(view: View, seat: int) -> bool:
    """Whether that seat, or the team, must solve with its next move to win anything."""
    if view.rules.shares_case:
        return view.rules.mode is Mode.TOGETHER and view.turns_left == 1
    return view.unsolved == (seat,)


def _standing(view: View, seat: int) -> Words:
    """The line under the title: the round, and what is to be won."""
    if view.rules.mode is Mode.PUZZLE:
        return say_counted("{n} clue", "{n} clues", len(view.given))
    if view.rules.shares_case:
        left = say_counted("{n} turn left", "{n} turns left", view.turns_left)
        return joined(
            " · ",
            [
                left if view.turns_left > 0 else say("Out of turns"),
                say("par {par}", par=view.par or 0),
            ],
        )
    is_last = view.unsolved == (seat,)
    round = say("Last round") if is_last else say("Round {number}", number=view.round)
    return joined(" · ", [round, points_in_words(view.points_on_offer)])


def _stakes(view: View) -> Words:
    """What an attempt wins and risks, short enough for its button."""
    if view.rules.mode is Mode.PUZZLE:
        return say("Attempt {number}", number=view.turns_used + 1)
    if view.rules.shares_case:
        return say_counted("wrong: {n} turn", "wrong: {n} turns", 1 - view.rules.penalty)
    return f"+{view.points_on_offer} / \N{MINUS SIGN}{-view.rules.penalty}"


def _own_clues(view: View, seat: int) -> tuple[OwnClue, ...]:
    """The seat's clues. A solver has none, since three discs on the solution take their place."""
    asked = () if seat in view.solutions else view.questions(seat)
    return tuple([_own_clue(view.layout, clue) for clue in asked])


@lru_cache(maxsize=128)
def _own_clue(layout: Layout, clue: Asked) -> OwnClue:
    """Cached, because each move sends every clue again."""
    move = clue.move
    return OwnClue(
        layout.indexes[subject(clue.move)],
        "investigator" if isinstance(move, Investigate) else layout.city.kinds[move.card],
        clue_words.question(layout, clue),
        tuple(layout.indexes[location] for location in strokes.covered(layout, clue)),
        strokes.strokes(layout, clue),
    )


@lru_cache(maxsize=1)
def _log(view: View) -> tuple[LoggedMove, ...]:
    """Cached, because every phone is sent the same one."""
    return tuple(
        _logged_question(view.players[turn.seat].name, turn)
        if isinstance(turn, Asked)
        else _logged_attempt(view, turn)
        for turn in view.turns[-LONGEST_LOG:]
    )


@lru_cache(maxsize=128)
def _logged_question(name: str, turn: Asked) -> LoggedMove:
    """Cached, because each move sends the whole log again."""
    return LoggedMove(
        turn.seat,
        turn.round,
        "investigator" if isinstance(turn.move, Investigate) else "card",
        (subject(turn.move),),
        *turn.answer,
        question_in_words(name, turn),
    )


def _logged_attempt(view: View, turn: Attempted) -> LoggedMove:
    return LoggedMove(
        turn.seat,
        turn.round,
        "right" if turn.correct else "wrong",
        turn.move.case,
        discs=0,
        cubes=0,
        text=turn_in_words(view, turn),
    )
