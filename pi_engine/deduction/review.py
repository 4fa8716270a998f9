"""Judges each move of a game: what the player could know, how well they chose, and their luck.

A review rests on the case that the player holds, so it is secret until the mini-game is over.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import pairwise
from math import inf, log, log2
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from pi_engine.deduction import notebook
from pi_engine.deduction.case_sets import CaseSet, answers, index_cases
from pi_engine.deduction.questions import expected_left, informative
from pi_engine.game.legal import legal_questions
from pi_engine.game.moves import (
    Asked,
    Attempted,
    Question,
    TakeEvidence,
    Turn,
    subject,
)
from pi_engine.game.record import record_of
from pi_engine.game.replay import replay
from pi_engine.game.rules import Mode
from pi_engine.game.state import Game
from pi_engine.game.view import View, view

GOOD_ENOUGH = 0.85
"""A question with at least this skill is no mistake."""


class Verdict(Enum):
    BEST = auto()
    GOOD = auto()
    WEAK = auto()
    USELESS = auto()
    """The answer was known beforehand."""
    COULD_HAVE_SOLVED = auto()
    SHOULD_HAVE_GUESSED = auto()
    """A question on the last turn, when a guess was worth the risk."""
    TOO_LATE = auto()
    """An investigator on the last turn."""
    NOTHING_TO_GAIN = auto()
    """No card could tell anything, or it was the last turn and no guess was worth the risk."""
    CERTAIN = auto()
    FAIR_GUESS = auto()
    LONG_SHOT = auto()
    FORCED_GUESS = auto()
    RULED_OUT = auto()


class _Reviewed(Struct, frozen=True):
    number: int
    """The move's number in its mini-game, counted from 1."""
    view: View
    """What the player had been shown before the move."""
    before: CaseSet
    after: CaseSet
    verdict: Verdict
    skill: float | None
    """From 0 to 1, whatever the answer. None where there was nothing to choose."""
    luck: float
    """How many more times the answer halved the cases than answers to this move do on average."""


class ReviewedQuestion(_Reviewed, frozen=True):
    turn: Asked
    expected_left: float
    best: Question
    """The legal question of the same sort that leaves the fewest cases on average."""
    best_expected_left: float


class ReviewedAttempt(_Reviewed, frozen=True):
    turn: Attempted
    refuted_by: tuple[tuple[int, Asked], ...]
    """The questions whose answers it contradicts, by move number. A puzzle's clues have 0."""
    repeated: bool
    public: tuple[CaseSet, ...]
    """Each seat's candidates before the attempt, as anyone at the table could know them."""


ReviewedMove: TypeAlias = ReviewedQuestion | ReviewedAttempt


class ReviewedCase(Struct, frozen=True):
    """A mini-game that is over."""

    positions: tuple[Game, ...]
    """The game after the deal, and after each move."""
    moves: tuple[ReviewedMove, ...]

    @property
    def end(self) -> View:
        return view(self.positions[-1])

    def right_guesses(self, seat: int) -> dict[int, bool]:
        """Whether each of that seat's side guesses was right, by the seat whose case it names."""
        minigame = self.positions[-1].minigames[-1]
        own = (guess for guess in minigame.guesses if guess.seat == seat)
        return {guess.owner: guess.case == minigame.deal.case_of(guess.owner) for guess in own}

    def moves_of(self, seat: int) -> list[ReviewedMove]:
        return [move for move in self.moves if move.turn.seat == seat]


class _Reviewer:
    """Reviews the moves of one mini-game in order. None takes longer for those before it."""

    def __init__(self, dealt: View) -> None:
        self._moves = 0
        seats = range(len(dealt.players))
        self._public = tuple(notebook.public_candidates(dealt, seat) for seat in seats)
        self._questions = [(0, clue) for clue in dealt.given]
        self._tried: dict[int, CaseSet] = defaultdict(int)

    def review(self, seen: View, turn: Turn) -> ReviewedMove:
        """Reviews the next turn. `seen` is what its player had been shown before it."""
        self._moves += 1
        left = notebook.remaining_given(seen, self._public)
        move: ReviewedMove
        if isinstance(turn, Asked):
            move = _question(self._moves, seen, left, turn)
            self._questions.append((self._moves, turn))
        else:
            move = self._attempt(seen, left, turn)
        self._public = tuple(
            cases & notebook.allowed_by(turn, seen, seat) for seat, cases in enumerate(self._public)
        )
        return move

    def _attempt(self, seen: View, left: CaseSet, turn: Attempted) -> ReviewedAttempt:
        named = index_cases(seen.city).only(turn.move.case)
        verdict, skill = _judge_attempt(seen, left, named)
        after = left & (named if turn.correct else ~named)
        repeated = bool(self._tried[turn.seat] & named)
        for seat in range(len(seen.players)):
            self._tried[seat] |= named if seen.is_about(turn, seat) else 0
        return ReviewedAttempt(
            number=self._moves,
            view=seen,
            before=left,
            after=after,
            verdict=verdict,
            skill=skill,
            luck=_luck(left, after, (named, ~named)),
            turn=turn,
            refuted_by=tuple(
                (number, asked)
                for number, asked in self._questions
                if not named & notebook.allowed_by(asked, seen, turn.seat)
            ),
            repeated=repeated,
            public=self._public,
        )


def reviewed(positions: Iterable[Game]) -> Iterator[tuple[Game, ReviewedMove | None]]:
    """Follows a replay: yields the game after each deal, and after each move with its review."""
    for before, game in pairwise(positions):
        if len(game.minigames) > len(before.minigames):
            reviewer = _Reviewer(view(game))
            yield game, None
        else:
            turn = game.minigames[-1].turns[-1]
            seen = view(before, turn.seat)
            if game.moves in game.unseen:
                seen = replace(seen, held=None)
            yield game, reviewer.review(seen, turn)


def reviewed_cases(game: Game) -> list[ReviewedCase]:
    """Reviews each mini-game that is over. An open one is left out, so this holds no secret."""
    cases, positions, moves = [], [], []
    for position, move in reviewed(replay(record_of(game))):
        positions.append(position)
        if move:
            moves.append(move)
        if position.turn is None:
            cases.append(ReviewedCase(tuple(positions), tuple(moves)))
            positions, moves = [], []
    return cases


def skill_of(moves: Iterable[ReviewedMove]) -> float | None:
    """The mean skill of those moves, from 0 to 100. None if there was never a choice."""
    skills = [move.skill for move in moves if move.skill is not None]
    return 100 * sum(skills) / len(skills) if skills else None


def luck_of(moves: Iterable[ReviewedMove]) -> float:
    return sum(move.luck for move in moves)


def _question(number: int, seen: View, left: CaseSet, turn: Asked) -> ReviewedQuestion:
    table = answers(seen.layout)
    same_sort = [q for q in legal_questions(seen, turn.seat) if type(q) is type(turn.move)]
    same_sort.sort(key=lambda question: seen.city.cards.index(subject(question)))
    # The question that was asked comes first, so that it wins a tie.
    expected = {q: expected_left(left, table[q]) for q in (turn.move, *same_sort)}
    best = min(expected, key=expected.__getitem__)
    outcomes = table[turn.move]
    after = left & outcomes[turn.answer]
    verdict, skill = _judge_question(
        seen, left.bit_count(), turn.move, expected[turn.move], expected[best]
    )
    return ReviewedQuestion(
        number=number,
        view=seen,
        before=left,
        after=after,
        verdict=verdict,
        skill=skill,
        luck=_luck(left, after, outcomes.values()),
        turn=turn,
        expected_left=expected[turn.move],
        best=best,
        best_expected_left=expected[best],
    )


def _judge_question(
    seen: View, left: int, asked: Question, expected: float, best_expected: float
) -> tuple[Verdict, float | None]:
    if left == 1:
        return Verdict.COULD_HAVE_SOLVED, 0
    if seen.last_chance and _odds_against_break_even(seen, left) > 1:
        return Verdict.SHOULD_HAVE_GUESSED, 0
    if isinstance(asked, TakeEvidence) and (seen.last_chance or best_expected == left):
        return Verdict.NOTHING_TO_GAIN, None
    if seen.last_chance:
        return Verdict.TOO_LATE, 0
    if expected == left:
        return Verdict.USELESS, 0
    if expected == best_expected:
        return Verdict.BEST, 1
    skill = log(left / expected) / log(left / best_expected)
    return Verdict.GOOD if skill >= GOOD_ENOUGH else Verdict.WEAK, skill


def _judge_attempt(seen: View, left: CaseSet, named: CaseSet) -> tuple[Verdict, float | None]:
    if not left & named:
        # A puzzle's right answer earns nothing, so its skill could only ever be 0.
        return Verdict.RULED_OUT, None if seen.rules.mode is Mode.PUZZLE else 0
    if left == named:
        return Verdict.CERTAIN, None
    if (worth := _odds_against_break_even(seen, left.bit_count())) >= 1:
        return Verdict.FAIR_GUESS, 1
    if not informative(seen, notebook.owner(seen), left, thrifty=False):
        return Verdict.FORCED_GUESS, None
    return Verdict.LONG_SHOT, worth


def _odds_against_break_even(seen: View, left: int) -> float:
    """A guess's chance, divided by the chance at which it wins as many points as it loses."""
    cost = -seen.rules.penalty
    return (seen.points_on_offer + cost) / (cost * left) if cost else inf


def _luck(before: CaseSet, after: CaseSet, outcomes: Iterable[CaseSet]) -> float:
    sizes = [size for outcome in outcomes if (size := (before & outcome).bit_count())]
    return sum(size * log2(size) for size in sizes) / sum(sizes) - log2(after.bit_count())
