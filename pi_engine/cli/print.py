"""`pi-table print`: the paper kit, and the top plate for a laser cutter."""

from ipaddress import IPv4Address
from pathlib import Path

import click

from pi_engine.game.names import quoted
from pi_engine.printing.board import lay_out
from pi_engine.printing.errors import CannotPrint
from pi_engine.printing.kit import kit_pdf
from pi_engine.printing.plate import plate_svg
from pi_engine.printing.sheets import PAPERS
from pi_engine.printing.table_card import Invitation
from pi_engine.settings.hotspot import HOTSPOT_ADDRESS, Hotspot, read_hotspot
from pi_engine.settings.names import load_city
from pi_engine.settings.places import config_file
from pi_engine.settings.reader import load

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("print")
@click.option("--out", type=FILE, required=True, metavar="FILE.pdf", help="Where the kit goes.")
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
)
@click.option("--config", type=FILE, help="The settings file, for sizes, names and the port.")
@click.option("--plate", type=FILE, metavar="FILE.svg", help="Also draw the top plate's cuts.")
@click.option(
    "--wifi", nargs=2, metavar="NAME PASSWORD", help="For the table card. Default: the hotspot."
)
@click.option(
    "--address",
    type=IPv4Address,
    default=HOTSPOT_ADDRESS,
    show_default=True,
    metavar="IP",
    help="The table's numeric address on that Wi-Fi.",
)
@click.option("--font", type=FILE, metavar="FILE.ttf", help="A TrueType font for the names.")
def command(
    out: Path,
    paper: str,
    config: Path | None,
    plate: Path | None,
    wifi: tuple[str, str] | None,
    address: IPv4Address,
    font: Path | None,
) -> None:
    """Make the overlay, tiles, player aids and table card."""
    for flag, path, suffix in (("--out", out, ".pdf"), ("--plate", plate, ".svg")):
        if path and path.suffix.lower() != suffix:
            raise click.UsageError(f"{flag} needs a file name that ends in {suffix}.")
    settings = load(config or config_file())
    city = load_city(settings)
    invitation = _invitation(wifi, str(address), settings.network.port)

    _save(out, kit_pdf(city, settings.print, PAPERS[paper], invitation, font))
    click.echo(f"Wrote {click.format_filename(out)}. Print it on one side, at actual size (100%).")
    if plate:
        _save(plate, plate_svg(lay_out(city, settings.print)).encode())
        click.echo(f"Wrote {click.format_filename(plate)}.")
    if invitation.wifi is None:
        click.echo(
            "No Wi-Fi is known here, so the table card has lines to fill in. "
            "For a code, add --wifi NAME PASSWORD."
        )


def _invitation(given: tuple[str, str] | None, address: str, port: int) -> Invitation:
    if port == 0:
        raise CannotPrint(
            "[network] port = 0 changes at every start, so no card can give it. Use 8000."
        )
    # At any other address the table is on somebody else's network, not on its hotspot.
    wifi = Hotspot(*given) if given else read_hotspot() if address == HOTSPOT_ADDRESS else None
    if wifi:
        _check(wifi)
    return Invitation(wifi, f"http://{address}:{port}/")


def _check(wifi: Hotspot) -> None:
    if not (wifi.name.isprintable() and 1 <= len(wifi.name.encode()) <= 32):
        raise CannotPrint(
            f"{quoted(wifi.name)} cannot be a Wi-Fi's name, which has 1 to 32 bytes of text. "
            "Check its spelling."
        )
    password = wifi.password
    if not (password.isascii() and password.isprintable() and 8 <= len(password) <= 63):
        raise CannotPrint(
            "A Wi-Fi password has 8 to 63 characters, none of them accented. Check its spelling."
        )


def _save(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise CannotPrint(
            f"{path} cannot be written: {error.strerror}. Choose another place."
        ) from None
