"""The lines that the voice says about each event."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from pi_engine.game.city import Kind
from pi_engine.game.mode_words import (
    code_in_words,
    headline_of,
    result_in_words,
    task_in_words,
    turns_left_in_words,
)
from pi_engine.game.moves import CUBE, DISC, MISS, Asked, Attempted, Investigate
from pi_engine.game.rules import Mode
from pi_engine.game.view import View
from pi_engine.game.words import answer_in_words, broken_clue_in_words, case_in_words, lost_turns
from pi_engine.speech.backlog import Cue, Line
from pi_engine.table.model import events
from pi_engine.table.model.options import Sounds
from pi_engine.table.views import clue_words
from pi_engine.table.views.labels import COLOURS
from pi_engine.text.messages import Words, capitalised, listed, say, say_counted, sentences

FEW_TURNS = 5
"""From so many turns left, those who play together are told at each turn."""
ON_A_CARD = {
    DISC: (
        say("A disc. That's the one."),
        say("A disc. Dead on."),
        say("A disc. No doubt about it."),
    ),
    CUBE: (
        say("A cube. Try next door."),
        say("A cube. One door off."),
        say("A cube. Close, but next door."),
    ),
    MISS: (
        say("Nothing. A dead end."),
        say("Nothing. The trail is cold."),
        say("Nothing. Not even close."),
    ),
}
RIGHT = (say("Correct. Case closed."), say("Correct. Bring the handcuffs."))
WRONG = (say("Wrong. That won't stand up in court."), say("Wrong. Back to the street."))


def lines_for(event: events.Event, sounds: Sounds = "voice") -> list[Line]:
    if sounds == "off":
        return []
    lines = list(_lines(event))
    return lines if sounds == "voice" else [Line("", line.cue) for line in lines if line.cue]


def _lines(event: events.Event) -> Iterator[Line]:
    match event:
        case events.Play(view) if view.rules.shares_case and not isinstance(event, events.Moved):
            yield from _shared_case(event, view)
        case events.Seated(name, colour):
            yield Line(say("{name} takes the {colour} seat.", name=name, colour=COLOURS[colour]))
        case events.Unseated(name):
            yield Line(say("{name} leaves the table.", name=name))
        case events.CaseBegan(view):
            yield Line(say("Case number {number}. The city never sleeps.", number=view.minigame))
        case events.TurnBegan(view) if view.turn is not None:
            yield Line(_whose_turn(view, view.players[view.turn].name), prompt=True)
        case events.Moved(view):
            turn = view.turns[-1]
            yield from _question(view, turn) if isinstance(turn, Asked) else _attempt(view, turn)
        case events.CaseEnded(view):
            yield from map(Line, _end_of_case(view))
        case events.GameEnded(view, winners):
            names = [view.players[seat].name for seat in winners]
            yield Line(
                say_counted(
                    "{names} wins. The city can rest.",
                    "{names} win. The city can rest.",
                    len(names),
                    names=listed(names),
                )
            )
        case events.Announced(words) | events.FaultChanged(_, words) if words:
            yield Line(words)
        case events.PressRefused(_, words):
            yield Line(words, prompt=True)
        case events.Prompted(prompts):
            yield from (Line(words, prompt=True) for words in prompts)


def _shared_case(event: events.Play, view: View) -> Iterator[Line]:
    together = view.rules.mode is Mode.TOGETHER
    match event:
        case events.CaseBegan():
            yield Line(task_in_words(view))
            yield from (Line(clue.text) for clue in clue_words.worded(view))
        case events.TurnBegan() if together and view.turn is not None:
            left = (
                turns_left_in_words(view) if view.turns and view.turns_left <= FEW_TURNS else None
            )
            yield Line(
                sentences(left, _whose_turn(view, view.players[view.turn].name)), prompt=True
            )
        case events.GameEnded():
            yield Line(say("{answer}.", answer=headline_of(view)))
            yield Line(result_in_words(view))
            if view.code:
                spelt = ", ".join(view.code.characters)
                yield Line(code_in_words(spelt))


def _any_of(variants: Sequence[Words], view: View) -> Words:
    """Picks a variant by the position, so that every speaker and every replay says the same."""
    return variants[crc32(f"{view.minigame} {len(view.turns)}".encode()) % len(variants)]


def _points(n: int) -> Words:
    """Spelt out, since a voice reads a 1 as in counting: "eins Punkt"."""
    return say_counted("one point", "{n} points", n)


def _whose_turn(view: View, name: str) -> Words:
    variants = (
        say("{name}, your move.", name=name),
        say("Your turn, {name}.", name=name),
        say("Over to you, {name}.", name=name),
    )
    return _any_of(variants, view)


def _question(view: View, turn: Asked) -> Iterator[Line]:
    name, move, answer = view.players[turn.seat].name, turn.move, turn.answer
    cue: Cue = "disc" if answer.discs else "cube" if answer.cubes else "miss"
    if isinstance(move, Investigate):
        yield Line(
            say("{name} sends an investigator to {location}.", name=name, location=move.location)
        )
    elif view.city.kinds[move.card] is Kind.SUSPECT:
        yield Line(say("{name} leans on {suspect}.", name=name, suspect=move.card))
    else:
        yield Line(say("{name} looks into {card}.", name=name, card=move.card))
    if isinstance(move, Investigate) and answer != MISS:
        yield Line(capitalised(say("{answer}.", answer=answer_in_words(answer))), cue)
    else:
        yield Line(_any_of(ON_A_CARD[answer], view), cue)


def _attempt(view: View, turn: Attempted) -> Iterator[Line]:
    case, name = turn.move.case, view.players[turn.seat].name
    if view.rules.mode is not Mode.PUZZLE:
        yield Line(say("{name} points the finger.", name=name))
    yield Line(say("The suspect: {card}.", card=case.suspect))
    yield Line(say("The crime: {card}.", card=case.crime))
    yield Line(say("The hide-out: {card}.", card=case.location))
    points: Words | None
    if view.rules.mode is Mode.PUZZLE:
        points = broken_clue_in_words(view, turn)
    elif view.rules.shares_case:
        points = None if turn.correct else lost_turns(view)
    elif turn.correct:
        points = say("{points} for {name}.", points=_points(turn.points), name=name)
    else:
        points = say("That costs {points}.", points=_points(-turn.points))
    verdict = _any_of(RIGHT if turn.correct else WRONG, view)
    yield Line(sentences(verdict, points), "solved" if turn.correct else "wrong")


def _end_of_case(view: View) -> Iterator[Words]:
    for player, case in view.never_solved:
        yield say("{name} never cracked it: {case}.", name=player.name, case=case_in_words(case))
    yield say("The scores.")
    for player in view.ranking:
        points = _points(abs(player.score))
        if player.score < 0:
            yield say("{name}, minus {points}.", name=player.name, points=points)
        else:
            yield say("{name}, {points}.", name=player.name, points=points)
