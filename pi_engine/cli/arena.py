"""`pi-table arena`: bots play each other."""

import json
import sys
from contextlib import closing
from math import ceil
from pathlib import Path

import click

from pi_engine.bots.arena import confidence_interval
from pi_engine.cli.bot_argument import parse_bot
from pi_engine.game.players import MOST_PLAYERS
from pi_engine.game.rules import PUBLISHED, Rules
from pi_engine.hosts.arena import Entrant, Tally, play_games
from pi_engine.runtime.roster import installed

MOST_GAMES = 1_000_000


def _entrants(ctx: click.Context, _: click.Parameter, bots: tuple[str, ...]) -> list[Entrant]:
    return [Entrant(bot, installed().get(bot, bot)) for bot in map(parse_bot, bots)]


@click.command("arena")
@click.argument("bots", nargs=-1, metavar="BOT BOT...", callback=_entrants)
@click.option(
    "--games", required=True, type=click.IntRange(1, MOST_GAMES), help="How many games to play."
)
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same games.")
@click.option(
    "--cases",
    default=PUBLISHED.minigames,
    show_default=True,
    type=click.IntRange(1, PUBLISHED.minigames),
    help="How long each game is.",
)
@click.option(
    "--records",
    metavar="DIR",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="Write each game to this folder as a record: game-1.json and so on.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one line of JSON.")
def command(
    bots: list[Entrant], games: int, seed: int, cases: int, records: Path | None, as_json: bool
) -> None:
    """Let bots play each other.

    Each BOT is easy, medium, hard, one that you installed, or a function of your own: mine:choose
    is the function choose in mine.py in this folder.
    """
    if not PUBLISHED.fewest_players <= len(bots) <= MOST_PLAYERS:
        raise click.UsageError(
            f"A game needs {PUBLISHED.fewest_players} to {MOST_PLAYERS} bots, not {len(bots)}. "
            "Name each one, as in: arena hard medium --games 100"
        )
    if records:
        records.mkdir(parents=True, exist_ok=True)
        if any(records.glob("game-*.json")):
            raise click.UsageError(f"{records} already holds records. Name another folder.")
    totals = _totals(bots, seed, games, Rules.of_length(cases), records)
    shares = [float(total.wins / games) for total in totals]
    slowest = [ceil(total.slowest_move * 1000) for total in totals]
    if as_json:
        click.echo(json.dumps({"games": games, "win_share": shares, "slowest_move_ms": slowest}))
        return
    width = max(6, *(len(bot.name) for bot in bots))
    click.echo(f"{games:,} game{'s' * (games > 1)}, seed {seed}, seats rotated, ties split")
    click.echo(f"{'bot':{width}}  {'wins':>6}  {'95% interval':>15}  {'slowest move':>12}")
    for bot, share, ms in zip(bots, shares, slowest, strict=True):
        interval = "{:.1%} to {:.1%}".format(*confidence_interval(share, games))
        click.echo(f"{bot.name:{width}}  {share:6.1%}  {interval:>15}  {ms:9} ms")


def _totals(
    bots: list[Entrant], seed: int, games: int, rules: Rules, records: Path | None
) -> list[Tally]:
    totals, unseen = [Tally() for _ in bots], not sys.stderr.isatty()
    with (
        closing(play_games(bots, seed, games, rules, records)) as played,
        click.progressbar(played, games, "Playing", unseen, show_pos=True, file=sys.stderr) as bar,
    ):
        for results in bar:
            totals = [total + result for total, result in zip(totals, results, strict=True)]
    return totals
