"""`pi-table export`: a past game as a record."""

import click

from pi_engine.cli.saved_games import history_option
from pi_engine.game.record import dump
from pi_engine.storage.history import History, NoSuchGame, Unfinished


@click.command("export")
@click.argument("number", type=click.IntRange(min=1), required=False)
@history_option
@click.option("--unfinished", is_flag=True, help="Allow an unfinished game. This shows its cases.")
def command(number: int | None, history: History, unfinished: bool) -> None:
    """Print a game's record. Without NUMBER, that of the latest finished game."""
    if number is None:
        if not (latest := history.games(1, unfinished=unfinished)):
            raise NoSuchGame("No game has been finished yet.")
        number = latest[0].number
    try:
        click.echo(dump(history.record(number, unfinished)))
    except Unfinished as error:
        raise Unfinished(f"{error} --unfinished exports it, with its secrets.") from None
    except NoSuchGame as error:
        raise NoSuchGame(f"{error} 'pi-table history' lists the games.") from None
