"""Moves and answers in plain words."""

from collections.abc import Sequence

from pi_engine.game.moves import MISS, Answer, Attempted, Case, Investigate, Turn


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if abs(number) == 1 else f"{number:,} {noun}s"


def listed(words: Sequence[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def winners_in_words(names: Sequence[str]) -> str:
    return f"{listed(names)} {'wins' if len(names) == 1 else 'win'}"


def case_in_words(case: Case) -> str:
    return f"{case.suspect}, {case.crime}, {case.location}"


def answer_in_words(answer: Answer) -> str:
    if answer == MISS:
        return "a miss"
    pieces = ((answer.discs, "disc"), (answer.cubes, "cube"))
    return listed([counted(number, piece) for number, piece in pieces if number])


def turn_in_words(name: str, turn: Turn) -> str:
    if isinstance(turn, Attempted):
        case, points = case_in_words(turn.move.case), counted(turn.points, "point")
        if turn.correct:
            return f"{name} solved the case: {case}. {points}."
        return f"{name} tried {case}: wrong. {points}."
    if isinstance(turn.move, Investigate):
        deed = f"sent an investigator to {turn.move.location}"
    else:
        deed = f"took {turn.move.card}"
    return f"{name} {deed}: {answer_in_words(turn.answer)}."
