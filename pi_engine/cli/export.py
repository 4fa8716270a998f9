"""`pi-table export`: a past game as a record."""

import click

from pi_engine.cli.saved_games import history_option
from pi_engine.game.record import dump
from pi_engine.storage.history import History, NoSuchGame


@click.command("export")
@click.argument("number", type=click.IntRange(min=1), required=False)
@history_option
@click.option("--unfinished", is_flag=True, help="Allow an unfinished game. This shows its cases.")
def command(number: int | None, history: History, unfinished: bool) -> None:
    """Print a game's record. Without NUMBER, that of the latest finished game."""
    latest = [game.number for game in history.games(1, unfinished=unfinished)]
    if not latest and number is None:
        raise NoSuchGame("No game has been finished yet.")
    try:
        click.echo(dump(history.record(number or latest[0], unfinished)))
    except NoSuchGame as error:
        raise NoSuchGame(f"{error} 'pi-table history' lists the games.") from None
