"""A debrief as words for the units, with the same facts as data for the pages to draw."""

from collections.abc import Iterator

from msgspec.structs import replace

from pi_engine.deduction.debrief import CaseResult, Debrief, FinalResult, MoveNote, Results
from pi_engine.game.mode_words import code_in_words, headline_of, result_in_words
from pi_engine.game.words import points_in_words, winners_in_words
from pi_engine.table.model.screens import Text
from pi_engine.table.views import draw
from pi_engine.table.views.picture import DebriefPart, PhoneDebrief, Report, ReportedCase
from pi_engine.text.messages import Words, joined, lines, say, say_counted, sentences


def report(told: Debrief) -> Report:
    """All of a debrief, for the history page."""
    cases = [_case(told, index) for index in range(len(told.moves))]
    return Report(told.results, cases, summary(told))


def summary(told: Debrief) -> Words | None:
    """How a shared case ended, and its code. None for a game between rivals."""
    if not told.results.shared:
        return None
    end = told.end
    return sentences(result_in_words(end), code_in_words(end.code) if end.code else None)


def _case(told: Debrief, index: int) -> ReportedCase:
    deals = [step.game for step in told.steps if step.note is None]
    return ReportedCase(draw.past_table(deals[index]), told.moves[index])


def headline(told: Debrief) -> Words:
    if told.results.shared:
        return headline_of(told.end)
    players = told.results.players
    if winners := [players[result.seat].name for result in told.results.final if result.winner]:
        return winners_in_words(winners)
    return say("Case {number} closed", number=len(told.moves))


def results(told: Debrief, seat: int | None) -> tuple[list[Text], list[Text]]:
    """What goes above a menu and what below it: the winners or one's own case, then the rest."""
    found, faces = told.results, draw.faces(told.end.city)
    seats = sorted(range(len(found.players)), key=lambda other: other != seat)
    reveal = [_revealed(found, other, own=other == seat) for other in seats]
    winners = [
        Text(_final(found, final), colour=found.players[final.seat].colour, hint={})
        for final in found.final
    ]

    def drawn(part: DebriefPart) -> Text:
        return Text("", hint={"debrief": PhoneDebrief(part, found, faces, seat)})

    if found.shared:
        team = [
            replace(text, text=lines(text.text, _figures(final)))
            for text, final in zip(winners, found.final, strict=True)
        ]
        case = Text(say("The case: {case}.", case=joined(", ", found.cases[-1][0].cards)), hint={})
        # The result of a case that was given up names the case already.
        named = [case] if told.end.solutions else []
        return [drawn("first"), *named], [drawn("winners"), *team]
    if winners:
        return [drawn("winners"), *winners], [drawn("reveal"), *reveal]
    return [drawn("first"), reveal[0]], [drawn("rest"), *reveal[1:]]


def _revealed(found: Results, seat: int, own: bool) -> Text:
    result = found.cases[-1][seat]
    words = lines(
        _outcome(found, seat, own), _figures(result), *(guess.text for guess in result.guesses)
    )
    return Text(words, "strong" if own else "plain", found.players[seat].colour, hint={})


def _outcome(found: Results, seat: int, own: bool) -> Words:
    """What that seat's latest case was, and what it scored."""
    name, result = found.players[seat].name, found.cases[-1][seat]
    case, points = joined(", ", result.cards), points_in_words(result.points + result.penalty)
    if result.solved_in is None:
        words = (
            say("Your case was {case}.", case=case)
            if own
            else say("{name}'s case was {case}.", name=name, case=case)
        )
    elif own:
        words = say("You solved {case} for {points}.", case=case, points=points)
    else:
        words = say("{name} solved {case} for {points}.", name=name, case=case, points=points)
    cost = say_counted(
        "{n} wrong attempt cost {cost}.",
        "{n} wrong attempts cost {cost}.",
        result.wrong_attempts,
        cost=result.penalty,
    )
    return sentences(words, cost if result.wrong_attempts else None)


def _final(found: Results, final: FinalResult) -> Words:
    name = found.players[final.seat].name
    rank = joined(": ", [joined(". ", [str(final.place), name]), points_in_words(final.score)])
    return lines(name if found.shared else rank, final.honour)


def _figures(result: CaseResult | FinalResult) -> Words | None:
    if result.skill is None:
        return None
    return say("Skill {skill} of 100, luck {luck:+.1f}.", skill=result.skill, luck=result.luck)


def moves(told: Debrief, index: int, seat: int) -> Iterator[Text]:
    """The moves that were made on that seat's case, each with its review."""
    case, shared = _case(told, index), told.results.shared
    case = replace(case, moves=tuple(note for note in case.moves if shared or note.seat == seat))
    yield Text(
        "", hint={"debrief": PhoneDebrief("moves", told.results, case.picture.cards, seat, case)}
    )
    for note in case.moves:
        yield Text(
            lines(note.text, verdict(note)), colour=told.results.players[note.seat].colour, hint={}
        )
    if not case.moves:
        yield Text(say("No moves in this case."), hint={})


def verdict(note: MoveNote) -> Words:
    return lines(say("{verdict}: {why}", verdict=note.label, why=note.explanation), note.counts)
