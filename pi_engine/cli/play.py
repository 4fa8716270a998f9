"""`pi-table play`: an evening with one screen and phones, and no board."""

import asyncio
import logging
from pathlib import Path
from urllib.parse import urlsplit

import click
from msgspec.structs import replace

from pi_engine.cli.browser import open_page
from pi_engine.hosts import screen_only
from pi_engine.settings.keys import EVERY_ADDRESS
from pi_engine.settings.places import own_config_file, play_state_dir
from pi_engine.settings.reader import load
from pi_engine.table.features.address import with_invitation
from pi_engine.table.model.transient import Address
from pi_engine.web.guards import is_loopback

NO_NETWORK = "This computer is on no network, so no phone can join. Join a Wi-Fi, and start again."


@click.command("play")
@click.option("--port", type=click.IntRange(0, 65535), help="The web port. 0 picks a free one.")
@click.option("--host", help="This computer's address on the Wi-Fi, if it has several.")
@click.option("--state", type=click.Path(file_okay=False, path_type=Path), help="Where to save.")
@click.option("--config", type=click.Path(path_type=Path), help="Settings other than your own.")
@click.option("--no-browser", is_flag=True, help="Do not open the table screen.")
def command(
    port: int | None, host: str | None, state: Path | None, config: Path | None, no_browser: bool
) -> None:
    """Play with phones and this computer's screen, or a television."""
    logging.basicConfig(format="%(message)s")
    settings, folder = load(config or own_config_file()), state or play_state_dir()
    network = settings.network
    network = replace(
        network, host=host or network.host, port=network.port if port is None else port
    )

    def greet(address: Address, invitation: str) -> None:
        screen = with_invitation(f"{address.url}table", invitation)
        click.echo(
            f"Table screen: {screen}\nPhones:       {with_invitation(address.url, invitation)}\n"
            f"State:        {folder}\nCtrl-C stops the table, and the game goes on next time."
        )
        if network.host in EVERY_ADDRESS and is_loopback(urlsplit(address.url).hostname or ""):
            click.echo(NO_NETWORK, err=True)
        if not no_browser:
            open_page(screen)

    asyncio.run(screen_only.run(replace(settings, network=network), folder, greet))
