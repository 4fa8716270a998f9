"""The ways to play in words, and how a shared case stands and ends."""

from pi_engine.game.codes import Code
from pi_engine.game.rules import Grade, Mode, Rules
from pi_engine.game.view import View
from pi_engine.game.words import case_in_words
from pi_engine.text.messages import Words, joined, say, say_as, say_counted, sentences

MODES = {
    Mode.RIVALS: say_as("way to play", "rivals"),
    Mode.TOGETHER: say_as("way to play", "together"),
    Mode.PUZZLE: say_as("way to play", "puzzle"),
}
GRADES = {
    Grade.EASY: say_as("grade", "easy"),
    Grade.MEDIUM: say_as("grade", "medium"),
    Grade.HARD: say_as("grade", "hard"),
}


def length_in_words(minigames: int) -> Words:
    return say_counted("{n} case", "{n} cases", minigames)


def rules_in_words(rules: Rules) -> Words:
    return kind_in_words(rules.kind)


def kind_in_words(kind: str) -> Words:
    """Names a `Rules.kind`: "rivals, 2 cases" or "puzzle, hard"."""
    mode, detail = kind.split("-")
    words = length_in_words(int(detail)) if detail.isdigit() else GRADES[Grade(detail)]
    return joined(", ", [MODES[Mode(mode)], words])


def task_in_words(view: View) -> Words:
    """What those who share a case have to do, and the turns that they have left for it."""
    if view.rules.mode is Mode.PUZZLE:
        return say_counted(
            "Find the one case that fits the {n} clue.",
            "Find the one case that fits all {n} clues.",
            len(view.given),
        )
    assert view.par
    return sentences(say("Par is {par}.", par=view.par), turns_left_in_words(view))


def turns_left_in_words(view: View) -> Words:
    if view.turns_left > 0:
        left = say_counted("One turn left.", "{n} turns left.", view.turns_left)
        return sentences(left, say("Solve now to win.") if view.turns_left == 1 else None)
    return say("The turns have run out, but you can still solve it.")


def headline_of(view: View) -> Words:
    """How a shared case has ended, in two or three words."""
    if not view.solutions:
        return say("Case given up")
    if view.rules.mode is Mode.PUZZLE:
        return say("Puzzle solved")
    return say("Solved in time") if view.turns_left >= 0 else say("Solved too late")


def result_in_words(view: View) -> Words:
    """The case that was shared, and what solving it took."""
    case = view.revealed[0]
    assert case
    assert view.par
    if not view.solutions:
        return say("The case was {case}.", case=case_in_words(case))
    if view.rules.mode is Mode.PUZZLE:
        return _solved_at_attempt(view.turns_used)
    return say_counted(
        "Solved in one turn: {result}.",
        "Solved in {n} turns: {result}.",
        view.turns_used,
        result=against_par(view.turns_used - view.par),
    )


def code_in_words(code: Code | str) -> Words:
    return say("Its code is {code}. Friends can play it too.", code=str(code))


def outcome_in_words(kind: str, turns_left: int, won: bool) -> Words | None:
    """How a shared case ended, from what the lists of games keep of it. None for rivals."""
    if kind.startswith(Mode.PUZZLE):
        return _solved_at_attempt(1 - turns_left) if won else say("The case was given up.")
    if not kind.startswith(Mode.TOGETHER):
        return None
    if not won:
        return say("Not solved in time.") if turns_left < 0 else say("The case was given up.")
    return say_counted(
        "Solved with {n} turn to spare.", "Solved with {n} turns to spare.", turns_left
    )


def _solved_at_attempt(number: int) -> Words:
    return say_counted("Solved at the first attempt.", "Solved in {n} attempts.", number)


def against_par(over: int) -> Words:
    """Says so many turns over par, which may be negative, as "1 under par"."""
    if over > 0:
        return say("{turns} over par", turns=over)
    return say("{turns} under par", turns=-over) if over else say("exactly par")
