"""`pi-table history`: past games and standings."""

import unicodedata

import click
import msgspec

from pi_engine.cli.saved_games import history_option
from pi_engine.game.mode_words import kind_in_words
from pi_engine.game.names import LONGEST_PLAYER_NAME
from pi_engine.game.rules import PUBLISHED, Mode
from pi_engine.storage.history import History, Played
from pi_engine.storage.standings import GameFilter, Standing
from pi_engine.text.messages import capitalised, isolated

_SCORES = {
    Mode.RIVALS: ("Points", 1),
    Mode.TOGETHER: ("Turns to spare", 1),
    Mode.PUZZLE: ("Wrong attempts", -1),
}
"""What a standing's points stand for, and the sign that turns them into that."""


@click.command("history")
@history_option
@click.option("--last", default=20, type=click.IntRange(1, 10**9), help="How many games to list.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(history: History, last: int, as_json: bool) -> None:
    """List past games, and standings by player name."""
    games, season = history.games(last, unfinished=True), history.season()
    by_kind = {kind: season.standings(GameFilter(kind)) for kind in season.kinds()}
    if as_json:
        listed = {kind: list(map(_facts, standings)) for kind, standings in by_kind.items()}
        published = listed.pop(PUBLISHED.kind, [])
        found = {"games": games, "standings": published, "other_standings": listed}
        click.echo(msgspec.json.encode(found))
        return
    click.echo("\n".join(map(_line, games)) or "No games yet.")
    for kind, standings in by_kind.items():
        click.echo("" if kind == PUBLISHED.kind else f"\n{capitalised(kind_in_words(kind))}:")
        heading, sign = _SCORES[Mode(kind.split("-")[0])]
        click.echo(f"{'Player':{LONGEST_PLAYER_NAME}}  Games  Wins  {heading}")
        for s in standings:
            score = f"{sign * s.points:{len(heading)}}"
            click.echo(f"{_padded(s.name)}  {s.games:5}  {s.wins:4}  {score}")


def _facts(standing: Standing) -> dict[str, object]:
    """A standing for `--json`. It lacks the skill, which only reviewed games have."""
    return {key: getattr(standing, key) for key in ("name", "games", "wins", "points")}


def _line(game: Played) -> str:
    scores = ", ".join(f"{isolated(p.name)} {p.score}{' (won)' * p.winner}" for p in game.players)
    if game.kind.startswith((Mode.TOGETHER, Mode.PUZZLE)):
        names = ", ".join(isolated(player.name) for player in game.players)
        scores = f"{names} ({kind_in_words(game.kind)})"
    if outcome := game.outcome():
        scores += f": {outcome}"
    started = game.started[:16].replace("T", " ")
    return f"{game.number:4}  {started}  {scores}{'' if game.finished else ', unfinished'}"


def _padded(name: str) -> str:
    """The name, padded to a column's width as a terminal draws its letters."""
    spacing = [c for c in name if unicodedata.category(c) not in ("Mn", "Cf")]
    width = sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in spacing)
    return isolated(name) + " " * (LONGEST_PLAYER_NAME - width)
