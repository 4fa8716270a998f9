"""`pi-table replay`: judges a record."""

import json
from collections.abc import Iterator
from itertools import islice, repeat
from pathlib import Path
from typing import Any

import click

from pi_engine.deduction import notebook, review_words
from pi_engine.deduction.case_sets import CaseSet
from pi_engine.deduction.review import ReviewedMove, ReviewedQuestion, reviewed
from pi_engine.game.mode_words import headline_of, result_in_words, rules_in_words, task_in_words
from pi_engine.game.moves import Investigate, subject
from pi_engine.game.record import Record, result_of
from pi_engine.game.replay import replay
from pi_engine.game.state import Game
from pi_engine.game.view import View, view
from pi_engine.game.words import case_in_words, turn_in_words, winners_in_words
from pi_engine.settings.places import config_file
from pi_engine.settings.reader import load
from pi_engine.storage.record_file import read
from pi_engine.table.views import clue_words
from pi_engine.text.messages import capitalised, isolated


@click.command("replay")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="One line of JSON a move.")
@click.option("--notebook", "counts", is_flag=True, help="Add how many cases the mover has left.")
@click.option("--review", is_flag=True, help="Add how good each move was, and why.")
@click.option(
    "--speak",
    "out",
    metavar="OUT.wav",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also record what the table would say, with the settings' language and voice.",
)
@click.option("--config", type=click.Path(path_type=Path), help="Settings other than your own.")
def command(
    file: Path, as_json: bool, counts: bool, review: bool, out: Path | None, config: Path | None
) -> None:
    """Judge a game record, move by move."""
    for game, left, move in _judged(read(file), counts, review):
        facts = map(json.dumps, _facts(game, left, move))
        for line in facts if as_json else _words(game, left, move):
            click.echo(line)
    if out:
        # Imported here, so that a plain replay starts sooner.
        from pi_engine.speech.recording import record

        record(replay(read(file)), load(config or config_file()), out)


def _judged(
    record: Record, counts: bool, review: bool
) -> Iterator[tuple[Game, int | None, ReviewedMove | None]]:
    """After each deal and move: the game, the mover's candidates and the move's review."""
    left: list[CaseSet] = []
    games = replay(record)
    for game, move in reviewed(games) if review else zip(islice(games, 1, None), repeat(None)):
        seats, turns = range(len(game.players)), game.minigames[-1].turns
        if counts and turns:
            seen = view(game)
            left = [left[seat] & notebook.allowed_by(turns[-1], seen, seat) for seat in seats]
            yield game, left[turns[-1].seat].bit_count(), move
        else:
            left = [notebook.candidates(view(game, seat)) for seat in seats] if counts else []
            yield game, None, move


def _review_facts(move: ReviewedMove | None) -> dict[str, Any]:
    if isinstance(move, ReviewedQuestion):
        sort = "investigate" if isinstance(move.best, Investigate) else "evidence"
        return {
            "left_before": move.before.bit_count(),
            "left_after": move.after.bit_count(),
            "expected_left": move.expected_left,
            "best": {sort: subject(move.best)},
            "best_expected_left": move.best_expected_left,
        }
    if move and not move.turn.correct:
        return {"refuted_by": [number for number, _ in move.refuted_by]}
    return {}


def _facts(game: Game, cases: int | None, move: ReviewedMove | None) -> Iterator[dict[str, Any]]:
    scores = [player.score for player in game.players]
    for turn in game.minigames[-1].turns[-1:]:
        line = result_of(len(game.minigames), turn, game.players)
        yield line | ({} if cases is None else {"candidates": cases}) | _review_facts(move)
    if game.finished:
        left = [player.investigators for player in game.players]
        yield {
            "finished": True,
            "scores": scores,
            "investigators_left": left,
            "winners": game.winners,
        } | ({"par": seen.par, "turns": seen.turns_used} if (seen := view(game)).par else {})


def _heading(seen: View) -> str:
    if seen.rules.shares_case:
        return f"{capitalised(rules_in_words(seen.rules))}. {task_in_words(seen)}"
    return f"Mini-game {seen.minigame}"


def _words(game: Game, cases: int | None, move: ReviewedMove | None) -> Iterator[str]:
    seen, players = view(game), game.players
    if not seen.turns:
        yield _heading(seen)
        yield from (f"  {clue}" for clue in clue_words.answers(seen, 0)[: len(seen.given)])
    for turn in seen.turns[-1:]:
        left = "" if cases is None else f" {cases:,} case{'s' * (cases != 1)} left."
        yield f"  Round {turn.round}: {turn_in_words(seen, turn)}{left}"
    if move:
        yield f"    {review_words.LABELS[move.verdict]}. {review_words.explanation(move)}"
        yield f"    {review_words.counts(move)}"
    if seen.turn is None and game.rules.shares_case:
        code = f" Its code is {seen.code}." if seen.code else ""
        yield f"{headline_of(seen)}. {result_in_words(seen)}{code}"
        return
    if seen.turn is None:
        for player, case in seen.never_solved:
            yield f"  {isolated(player.name)}'s case was {case_in_words(case)}."
        scores = (f"{isolated(player.name)} {player.score}" for player in players)
        yield f"  Scores: {', '.join(scores)}."
    if winners := [players[seat].name for seat in game.winners]:
        yield f"{winners_in_words(winners)}."
