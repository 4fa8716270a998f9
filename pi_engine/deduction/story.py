"""How a mini-game went, told once every case is out in the open."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pi_engine.deduction import notebook
from pi_engine.deduction.casebook import Cases, answers
from pi_engine.deduction.questions import entropy, expected_left
from pi_engine.game.moves import Asked, Attempted, Investigate, Turn
from pi_engine.game.state import Game
from pi_engine.game.view import View, view
from pi_engine.game.words import answer_in_words, counted


@dataclass(frozen=True)
class Curve:
    seat: int
    remaining: tuple[int, ...]
    """The cases left before the seat's first turn and after each of its turns."""
    solved: bool


@dataclass(frozen=True)
class Story:
    minigame: int
    curves: tuple[Curve, ...]
    highlights: tuple[str, ...]


@dataclass(frozen=True)
class _Step:
    turn: Turn
    before: Cases
    after: Cases


def tell(game: Game, minigame: int) -> Story:
    """The story of a mini-game, counted from 1."""
    if not 1 <= minigame <= len(game.minigames) or game.minigames[minigame - 1].turn is not None:
        raise ValueError(f"Mini-game {minigame} is not over, and its story would spoil it.")
    game = replace(game, minigames=game.minigames[:minigame])
    public, seats = view(game), range(len(game.players))
    views = [view(game, seat) for seat in seats]

    def candidates(seat: int, turns: int) -> Cases:
        return notebook.candidates(replace(views[seat], turns=public.turns[:turns]))

    steps = [
        _Step(turn, candidates(turn.seat, index), candidates(turn.seat, index + 1))
        for index, turn in enumerate(public.turns)
    ]
    own = [[step for step in steps if step.turn.seat == seat] for seat in seats]
    return Story(
        minigame,
        tuple(_curve(seat, own[seat]) for seat in seats),
        (*_best_and_luckiest(public, steps), *_could_have_solved_sooner(public, own)),
    )


def _curve(seat: int, steps: list[_Step]) -> Curve:
    remaining = (steps[0].before, *(step.after for step in steps))
    return Curve(seat, tuple(cases.bit_count() for cases in remaining), _solves(steps[-1].turn))


def _solves(turn: Turn) -> bool:
    return isinstance(turn, Attempted) and turn.correct


def _best_and_luckiest(public: View, steps: list[_Step]) -> Iterator[str]:
    """The best question is judged before its answer, so that luck has no part in it."""
    table = answers(public.layout)
    telling = [
        (turn, step.before, step.after)
        for step in steps
        if isinstance(turn := step.turn, Asked) and step.after != step.before
    ]
    if not telling:
        return
    turn, before, _ = max(telling, key=lambda asked: entropy(asked[1], table[asked[0].move]))
    yield (
        f"Best question: {_deed(public, turn)}, which on average cuts "
        f"{before.bit_count():,} cases to {expected_left(before, table[turn.move]):,.0f}."
    )
    turn, before, after = min(
        telling, key=lambda asked: asked[2].bit_count() / asked[1].bit_count()
    )
    yield (
        f"Luckiest answer: {_deed(public, turn)} and got {answer_in_words(turn.answer)}, "
        f"which cut {before.bit_count():,} cases to {after.bit_count():,}."
    )


def _deed(public: View, turn: Asked) -> str:
    name = public.players[turn.seat].name
    if isinstance(turn.move, Investigate):
        return f"{name} sent an investigator to {turn.move.location} in round {turn.round}"
    return f"{name} took {turn.move.card} in round {turn.round}"


def _could_have_solved_sooner(public: View, own: list[list[_Step]]) -> list[str]:
    lines = []
    for player, steps in zip(public.players, own, strict=True):
        late = [s.turn for s in steps if s.before.bit_count() == 1 and not _solves(s.turn)]
        if not late:
            continue
        when = f"in round {late[0].round}"
        if _solves(steps[-1].turn):
            when += f", {counted(len(late), 'turn')} sooner"
        lines.append(f"{player.name} could have solved {when}: only one case was left.")
    return lines or ["Nobody could have been sure any sooner."]
