"""What players are shown of the closed cases: the results, and each move with its review.

These values go to the pages as they are. They are made from closed cases only.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from pi_engine.deduction import review_words
from pi_engine.deduction.case_sets import CaseSet, index_cases
from pi_engine.deduction.honours import honours
from pi_engine.deduction.review import (
    ReviewedAttempt,
    ReviewedCase,
    ReviewedMove,
    ReviewedQuestion,
    Verdict,
    luck_of,
    reviewed_cases,
    skill_of,
)
from pi_engine.game.city import Card, City
from pi_engine.game.moves import Attempted, Investigate, subject
from pi_engine.game.players import Colour
from pi_engine.game.state import Game, MiniGame
from pi_engine.game.view import View
from pi_engine.game.words import turn_in_words
from pi_engine.text.messages import Words, say

MOST_WRONG_ATTEMPTS = 20
"""How many of a player's wrong attempts in one case are shown. All count towards skill and luck."""

Rating: TypeAlias = Literal["best", "fair", "weak", "mistake"]
_RATINGS: dict[Verdict, Rating] = {
    Verdict.BEST: "best",
    Verdict.CERTAIN: "best",
    Verdict.GOOD: "fair",
    Verdict.FAIR_GUESS: "fair",
    Verdict.FORCED_GUESS: "fair",
    Verdict.NOTHING_TO_GAIN: "fair",
    Verdict.WEAK: "weak",
}


class QuestionNote(Struct, frozen=True):
    card: Card
    """The card that was taken, or the location that was investigated."""
    investigator: bool
    discs: int
    cubes: int
    expected_left: float
    best: Card
    best_expected_left: float


class AttemptNote(Struct, frozen=True):
    cards: tuple[Card, ...]
    correct: bool
    refuted_by: tuple[Card, ...]
    """The cards or locations of the questions whose answers it contradicts."""


class MoveNote(Struct, frozen=True):
    number: int
    round: int
    seat: int
    text: Words
    rating: Rating
    label: Words
    explanation: Words
    counts: Words
    left_before: int
    left_after: int
    possible_before: tuple[Card, ...]
    """The cards that were in a case that was left."""
    possible_after: tuple[Card, ...]
    display: tuple[Card, ...]
    question: QuestionNote | None
    attempt: AttemptNote | None


class GuessNote(Struct, frozen=True):
    """How a side guess at the `owner`'s case turned out."""

    owner: int
    right: bool
    text: Words


class CaseResult(Struct, frozen=True):
    """How one player did in one mini-game."""

    cards: tuple[Card, ...]
    """The suspect, the crime and the location."""
    solved_in: int | None
    """The round."""
    wrong_attempts: int
    penalty: int
    """What the wrong attempts cost."""
    points: int
    score: int
    """The player's total once the mini-game was over."""
    skill: int | None
    luck: float
    cases_left: tuple[int, ...]
    """Before the player's first move, and after each one that is shown."""
    guesses: tuple[GuessNote, ...]


class FinalResult(Struct, frozen=True):
    """How one player did in the whole game."""

    seat: int
    place: int
    winner: bool
    score: int
    skill: int | None
    luck: float
    honour: Words


class Contestant(Struct, frozen=True):
    name: str
    colour: Colour


class Results(Struct, frozen=True):
    players: tuple[Contestant, ...]
    cases: tuple[tuple[CaseResult, ...], ...]
    """For each closed mini-game, by seat."""
    final: tuple[FinalResult, ...]
    """The winners first. Empty until the game is over."""
    shared: bool
    """Whether the players worked on one case together."""


class Step(Struct, frozen=True):
    """The game after a deal, or after a move that is shown."""

    position: int
    """How many deals and moves came before."""
    game: Game
    note: MoveNote | None


GameKey: TypeAlias = tuple[MiniGame, bool, tuple[str, ...]]


def key_of(game: Game) -> GameKey:
    """Tells whether a debrief is of this game as it stands. It is quick to compare."""
    return game.minigames[-1], game.finished, tuple(player.name for player in game.players)


class Debrief(Struct, frozen=True, eq=False):
    key: GameKey
    end: View
    """The latest closed case."""
    steps: tuple[Step, ...]
    results: Results
    moves: tuple[tuple[MoveNote, ...], ...]
    """For each closed mini-game, in the order of play."""


def debrief(game: Game) -> Debrief:
    """Reviews the game's closed cases. That takes milliseconds, so keep it off the event loop."""
    cases, seats = reviewed_cases(game), range(len(game.players))
    notes = tuple(tuple(map(_note, _shown(case))) for case in cases)
    results = Results(
        tuple(Contestant(player.name, player.colour) for player in game.players),
        tuple(
            tuple(_result(case, seat, own) for seat in seats)
            for case, own in zip(cases, notes, strict=True)
        ),
        _final(game, cases) if game.finished else (),
        game.rules.shares_case,
    )
    return Debrief(key_of(game), cases[-1].end, tuple(_steps(cases, notes)), results, notes)


def _steps(cases: list[ReviewedCase], notes: Sequence[Sequence[MoveNote]]) -> Iterator[Step]:
    dealt = 0
    for case, shown in zip(cases, notes, strict=True):
        yield Step(dealt, case.positions[0], None)
        yield from (Step(dealt + n.number, case.positions[n.number], n) for n in shown)
        dealt += len(case.positions)


def _shown(case: ReviewedCase) -> Iterator[ReviewedMove]:
    wrong = Counter[int]()
    for move in case.moves:
        failed = isinstance(move.turn, Attempted) and not move.turn.correct
        wrong[move.turn.seat] += failed
        if not failed or wrong[move.turn.seat] <= MOST_WRONG_ATTEMPTS:
            yield move


def _note(move: ReviewedMove) -> MoveNote:
    turn, city = move.turn, move.view.city
    return MoveNote(
        number=move.number,
        round=turn.round,
        seat=turn.seat,
        text=turn_in_words(move.view, turn),
        rating=_RATINGS.get(move.verdict, "mistake"),
        label=review_words.LABELS[move.verdict],
        explanation=review_words.explanation(move),
        counts=review_words.counts(move),
        left_before=move.before.bit_count(),
        left_after=move.after.bit_count(),
        possible_before=_cards_in(city, move.before),
        possible_after=_cards_in(city, move.after),
        display=move.view.display,
        question=_question(move) if isinstance(move, ReviewedQuestion) else None,
        attempt=_attempt(move) if isinstance(move, ReviewedAttempt) else None,
    )


def _cards_in(city: City, cases: CaseSet) -> tuple[Card, ...]:
    return tuple(card for card, using in index_cases(city).using.items() if using & cases)


def _question(move: ReviewedQuestion) -> QuestionNote:
    return QuestionNote(
        subject(move.turn.move),
        isinstance(move.turn.move, Investigate),
        *move.turn.answer,
        review_words.rounded(move.expected_left),
        subject(move.best),
        review_words.rounded(move.best_expected_left),
    )


def _attempt(move: ReviewedAttempt) -> AttemptNote:
    clues = tuple(subject(asked.move) for _, asked in move.refuted_by)
    return AttemptNote(tuple(move.turn.move.case), move.turn.correct, clues)


def _result(case: ReviewedCase, seat: int, notes: Sequence[MoveNote]) -> CaseResult:
    end, moves = case.end, case.moves_of(seat)
    attempts = [t for t in end.turns if isinstance(t, Attempted) and end.is_about(t, seat)]
    wrong, solution = sum(not turn.correct for turn in attempts), end.solutions.get(seat)
    notes = [note for note in notes if note.seat == seat or end.rules.shares_case]
    return CaseResult(
        cards=tuple(end.revealed[seat] or ()),
        solved_in=solution.round if solution else None,
        wrong_attempts=wrong,
        penalty=-end.rules.penalty * wrong,
        points=sum(attempt.points for attempt in attempts),
        score=end.players[seat].score,
        skill=_whole(skill_of(moves)),
        luck=_tenths(luck_of(moves)),
        cases_left=(*(note.left_before for note in notes[:1]), *(n.left_after for n in notes)),
        guesses=tuple(_guess(end, *guess) for guess in case.right_guesses(seat).items()),
    )


def _guess(end: View, owner: int, right: bool) -> GuessNote:
    name = end.players[owner].name
    if right:
        return GuessNote(owner, right, say("Guessed {name}'s case right.", name=name))
    return GuessNote(owner, right, say("Guessed {name}'s case wrong.", name=name))


def _final(game: Game, cases: list[ReviewedCase]) -> tuple[FinalResult, ...]:
    results = []
    for seat, (player, honour) in enumerate(zip(game.players, honours(cases), strict=True)):
        moves = [move for case in cases for move in case.moves_of(seat)]
        place = 1 + sum(other.rank > player.rank for other in game.players)
        skill, luck = _whole(skill_of(moves)), _tenths(luck_of(moves))
        won = seat in game.winners
        results.append(FinalResult(seat, place, won, player.score, skill, luck, honour))
    return tuple(sorted(results, key=lambda result: result.place))


def _whole(skill: float | None) -> int | None:
    return None if skill is None else round(skill)


def _tenths(luck: float) -> float:
    return round(luck, 1) or 0.0  # Never -0.0.
