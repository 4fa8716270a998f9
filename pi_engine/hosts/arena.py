"""Plays a match between bots on all cores, and disqualifies one that fails."""

import os
import sys
import time
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from fractions import Fraction
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from msgspec import Struct
from msgspec.structs import replace

from pi_engine.bots.arena import new_game, play_out, win_shares
from pi_engine.bots.faults import Failure, FaultKind
from pi_engine.bots.position import Source
from pi_engine.game.errors import Refusal
from pi_engine.game.moves import Move
from pi_engine.game.players import BotLevel
from pi_engine.game.record import dump, record_of
from pi_engine.game.rules import PUBLISHED, Rules
from pi_engine.game.state import Game
from pi_engine.game.view import View
from pi_engine.hosts import asking
from pi_engine.worker import Stopped, Worker, report_progress

MOST_ROUNDS = 1680
"""Enough to try every case."""


class Entrant(Struct, frozen=True):
    """A bot in the match."""

    name: str
    source: Source


class Tally(Struct, frozen=True):
    """How one entrant did."""

    wins: Fraction = Fraction(0)
    slowest_move: float = 0
    """Seconds of CPU time, which other programs on the machine do not add to."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.wins + other.wins, max(self.slowest_move, other.slowest_move))


def play_games(
    entrants: Sequence[Entrant],
    seed: int,
    games: int,
    rules: Rules = PUBLISHED,
    records: Path | None = None,
) -> Generator[list[Tally], None, None]:
    """Yields each game's results, by entrant. Raises a `Refusal` at the first fault of any bot."""
    count, outcomes = min(games, cores()), SimpleQueue[list[Tally] | Exception]()

    def play_share(worker: Worker, numbers: range) -> None:
        try:
            worker.call(Tally)  # The time to start, and to import this module, is no bot's.
            for number in numbers:
                outcomes.put(_play_in(worker, entrants, seed, number, rules, records))
        except Exception as error:  # noqa: BLE001 - raised again below
            outcomes.put(error)

    with ThreadPoolExecutor(count) as threads, ExitStack() as workers:
        for first in range(count):
            worker = workers.enter_context(closing(Worker()))
            threads.submit(play_share, worker, range(first, games, count))
        for _ in range(games):
            if isinstance(outcome := outcomes.get(), Exception):
                raise outcome
            yield outcome


def cores() -> int:
    """How many cores this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _play_in(
    worker: Worker,
    entrants: Sequence[Entrant],
    seed: int,
    number: int,
    rules: Rules,
    records: Path | None,
) -> list[Tally]:
    try:
        return worker.call(
            partial(play_game, entrants, seed, number, rules, records), asking.PATIENCE_SECONDS
        )
    except Stopped as stopped:
        if stopped.progress is None:
            raise ChildProcessError("One of the arena's processes has ended.") from None
        raise _disqualified(number, stopped.progress, asking.failure_of(stopped)) from None


def play_game(
    entrants: Sequence[Entrant],
    seed: int,
    number: int,
    rules: Rules = PUBLISHED,
    records: Path | None = None,
) -> list[Tally]:
    """Plays the match's game of this number. Everyone moves on by one seat with each game.

    If there is a folder for `records`, the game is written to it.
    """
    sources, results = list(map(_loaded, entrants)), [Tally() for _ in entrants]

    def move(entrant: int, view: View) -> Move:
        name = entrants[entrant].name
        report_progress(name)
        started = time.process_time()
        reply = asking.ask(sources[entrant], view, f"bots/{seed}/{number}")
        took = time.process_time() - started
        if view.round > MOST_ROUNDS:
            reply = Failure(FaultKind.HUNG, f"has not solved in {MOST_ROUNDS:,} rounds.")
        if isinstance(reply, Failure):
            raise _disqualified(number, name, reply)
        results[entrant] += Tally(slowest_move=took)
        return reply

    seated = [(seat - number) % len(entrants) for seat in range(len(entrants))]
    policies = [partial(move, entrant) for entrant in seated]
    game = play_out(new_game(len(entrants), rules), policies, f"arena/{seed}/{number}")
    for entrant, share in zip(seated, win_shares(game), strict=True):
        results[entrant] += Tally(wins=share)
    if records:
        _write(records / f"game-{number + 1}.json", game, [entrants[e].name for e in seated])
    return results


def _write(path: Path, game: Game, bots: list[str]) -> None:
    try:
        path.write_bytes(dump(replace(record_of(game), bots=bots)))
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from None


def _loaded(entrant: Entrant) -> Source:
    """Imports a bot before the game, so that a slow import is not counted as a slow move."""
    name, source = entrant.name, entrant.source
    if isinstance(source, BotLevel) or not isinstance(source, str):
        return source
    report_progress(name)
    bot = asking.load(source)
    if isinstance(bot, Failure):
        raise Refusal(f"{name} {bot.complaint}")
    return bot


def _disqualified(number: int, name: str, failure: Failure) -> Refusal:
    return Refusal(f"In game {number + 1}, {name} {failure.complaint}")
