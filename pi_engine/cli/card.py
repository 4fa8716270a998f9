"""`pi-table card`: prepares an SD card, from which the Pi installs the table."""

from pathlib import Path

import click

from pi_engine.game.errors import Refusal
from pi_engine.installer import card_yaml, imager, sd_card
from pi_engine.installer.pi import InstallError
from pi_engine.installer.settings_file import BOARDS
from pi_engine.settings.hotspot import HOTSPOT_ADDRESS

_TOO_LATE = (
    "The table is on the card, but the Pi will probably not install it: the card seems to have\n"
    "been started before, since cmdline.txt lacks the word resize. Write it again with Imager\n"
    "and run this at once, or run on the Pi: sudo python3 /boot/firmware/pi-table.zip"
)


@click.command("card")
@click.argument("boot_folder", type=click.Path(path_type=Path))
@click.option(
    "--board",
    type=click.Choice(BOARDS, case_sensitive=False),
    help="Which board you built. Default: as last time, or tokens. "
    "A Pi that is a table already keeps its own.",
)
@click.option("--hotspot-name", metavar="NAME", help="For the table's own Wi-Fi.")
@click.option(
    "--hotspot-password",
    metavar="PASSWORD",
    help="8 to 63 characters. Without it, a new table gets a random one.",
)
def command(
    boot_folder: Path, board: str | None, hotspot_name: str | None, hotspot_password: str | None
) -> None:
    """Add the table to a card that Raspberry Pi Imager 2 has written."""
    given = {"name": hotspot_name, "password": hotspot_password}
    own = {key: value for key, value in given.items() if value is not None}
    board = board or sd_card.waiting_board(boot_folder) or BOARDS[0]
    try:
        slips = card_yaml.check(boot_folder)
        hotspot = sd_card.prepare(boot_folder, board, own)
    except InstallError as error:
        raise Refusal(str(error)) from None
    warnings = [f"Warning: {warning}" for warning in (*slips, *sd_card.warnings(boot_folder))]
    if sd_card.is_too_late(boot_folder):
        verdict = _TOO_LATE
    else:
        but = ", but read the warnings below" if warnings else ""
        built = "that it had" if sd_card.is_table(boot_folder) else f"with {board}"
        verdict = (
            f"The card is ready, for the board {built}{but}.\n"
            "Eject it, and start the Pi with it. The Pi installs the table and restarts.\n"
            f"When the board lights up, open http://{imager.host_name(boot_folder)}.local/ "
            "on a phone.\n"
            f"If it is still dark after half an hour, read {sd_card.LOG} on the card."
        )
    unchanged = "(stays as it is)"
    own_wifi = (
        "Where the table finds no network that it knows, it makes its own. Write this down:\n"
        f"  Hotspot:  {hotspot.get('name', unchanged)}\n"
        f"  Password: {hotspot.get('password', unchanged)}\n"
        f"  Address:  http://{HOTSPOT_ADDRESS}/"
    )
    click.echo("\n\n".join((verdict, own_wifi, *warnings)))
