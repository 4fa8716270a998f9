"""Measures the debrief: the bots' skill and luck, and what the analysis and the history cost.

python -m benchmarks.debrief
"""

import time
from functools import partial
from pathlib import Path
from statistics import mean, median, stdev
from tempfile import TemporaryDirectory

from pi_engine.bots.arena import new_game, play_out
from pi_engine.bots.policies import choose
from pi_engine.deduction.debrief import CaseResult, debrief
from pi_engine.game.moves import Accuse, Move
from pi_engine.game.players import BotLevel
from pi_engine.game.record import record_of
from pi_engine.game.rules import Rules
from pi_engine.game.state import Game
from pi_engine.game.view import View
from pi_engine.storage import rows, season
from pi_engine.storage.database import FILE_NAME, open_for_writing
from pi_engine.storage.format import Result
from pi_engine.storage.history import History
from pi_engine.storage.standings import GameFilter

GAMES = 100
LEVELS = (BotLevel.EASY, BotLevel.MEDIUM, BotLevel.HARD, BotLevel.EASY, BotLevel.MEDIUM)


def bot_game(seed: int) -> Game:
    policies = [partial(choose, level, seed=f"{seed}/{seat}") for seat, level in enumerate(LEVELS)]
    return play_out(new_game(len(LEVELS)), policies, f"debrief/{seed}")


def skill_and_luck() -> None:
    seconds, cases = list[float](), list[tuple[CaseResult, ...]]()
    for game in map(bot_game, range(GAMES)):
        began = time.process_time()
        cases += debrief(game).results.cases
        seconds.append((time.process_time() - began) / len(game.minigames))
    print(f"A case takes {1000 * median(seconds):.0f} ms, and at most {1000 * max(seconds):.0f}")
    for level in BotLevel:
        own = [r for case in cases for r, bot in zip(case, LEVELS, strict=True) if bot is level]
        skill, luck = mean(r.skill for r in own if r.skill is not None), [r.luck for r in own]
        doubt = 1.96 * stdev(luck) / len(luck) ** 0.5
        print(f"{level}: skill {skill:.0f}, luck {mean(luck):+.2f} ± {doubt:.2f}, {len(own)} cases")


def wrong_attempts(count: int) -> None:
    def stubborn(view: View) -> Move:
        if view.held and len(view.turns) < count:
            return Accuse(view.held)
        return choose(BotLevel.MEDIUM, view, "seed")

    game = play_out(new_game(2, Rules.of_length(1)), [stubborn] * 2, "debrief")
    began = time.process_time()
    debrief(game)
    print(f"{count:,} wrong attempts take {time.process_time() - began:.2f} s")


def history(games: int) -> None:
    game = bot_game(0)
    record = rows.text(record_of(game))
    results = rows.text([Result(p.name, p.colour, p.score, False, None) for p in game.players])
    with TemporaryDirectory() as folder:
        with (database := open_for_writing(Path(folder) / FILE_NAME)):
            for number in range(1, games + 1):
                rows.write_game(database, rows.GameRow(number, "", 1, 0, results, "", record))
            season.update(database)
        times = []
        for _ in range(9):
            began, past = time.process_time(), History(Path(folder))
            past.games(50)
            (found := past.season()).kinds()
            found.standings(GameFilter())
            times.append(1000 * (time.process_time() - began))
        database.close()
    print(f"The history of {games:,} games takes {median(times):.1f} ms, at first {times[0]:.0f}")


if __name__ == "__main__":
    for games in (50, 10_000):
        history(games)
    for count in (2000, 4000, 8000):
        wrong_attempts(count)
    skill_and_luck()
