"""`pi-table handheld`: set up a Pico unit, or run its firmware on this computer."""

import asyncio
import os
import signal
import socket
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pi_engine.cli.browser import open_page
from pi_engine.game.errors import Refusal
from pi_engine.game.names import quoted
from pi_engine.handhelds.flashing.contents import WifiLogin, WifiSettings
from pi_engine.handhelds.protocol.link import TCP_PORT
from pi_engine.settings.hotspot import read_hotspot
from pi_engine.settings.places import config_file
from pi_engine.settings.reader import load

if TYPE_CHECKING:
    from pi_engine.handhelds.simulator.pico import Pico

SIMULATED_MILLIVOLTS = 3900


def _address(text: str) -> tuple[str, int]:
    """A table's numeric address and its port for units, from HOST or HOST:PORT."""
    host, colon, port = text.strip().partition(":")
    if not host or (colon and not (port.isdecimal() and len(port) < 6 and 0 < int(port) < 65536)):
        raise click.BadParameter(f"{quoted(text)} is not HOST or HOST:PORT.", param_hint="--table")
    try:
        return socket.gethostbyname(host), int(port) if colon else _configured_port()
    except (OSError, UnicodeError) as error:
        raise Refusal(f"Cannot find {quoted(host)}. Give the table's numeric address.") from error


def _configured_port() -> int:
    return load(config_file()).network.handheld_port or TCP_PORT


def _country(context: click.Context, option: click.Parameter, code: str | None) -> str | None:
    if code is not None and not (len(code) == 2 and code.isascii() and code.isalpha()):
        raise click.BadParameter("A country is two letters, such as GB.")
    return code and code.upper()


def _ask_password(name: str) -> WifiLogin:
    question = f"Password of {quoted(name)} (empty if it has none)"
    return WifiLogin(name, click.prompt(question, "", hide_input=True, show_default=False))


@click.group("handheld")
def command() -> None:
    """Set up a Pico unit, or try one on this computer."""


@command.command()
@click.option("--wifi", "names", metavar="NAME", multiple=True, help="A network to join.")
@click.option("--table", metavar="HOST[:PORT]", help="Where to look for the table first.")
@click.option("--country", metavar="CODE", callback=_country, help="For Wi-Fi channels 12 and 13.")
@click.option("--device", metavar="PORT", help="The Pico's serial port, if there are several.")
@click.option("--uf2", type=click.Path(path_type=Path), help="MicroPython to install first.")
def flash(
    names: tuple[str, ...],
    table: str | None,
    country: str | None,
    device: str | None,
    uf2: Path | None,
) -> None:
    """Copy the firmware, Wi-Fi details and a fresh key to a plugged-in Pico.

    It asks for the password of each --wifi. On the table itself, it adds the table's hotspot.
    """
    from pi_engine.handhelds.flashing.flash import flash

    address, port = _address(table) if table else (None, _configured_port())
    hotspot = read_hotspot()
    own = {hotspot.name: WifiLogin(hotspot.name, hotspot.password)} if hotspot else {}
    networks = own | {name: _ask_password(name) for name in names if name not in own}
    flash(WifiSettings(tuple(networks.values()), address, port, country), device, uf2, click.echo)
    if networks:
        click.echo(f"The unit is ready. It knows {' and '.join(map(quoted, networks))}.")
    else:
        click.echo("The unit is ready, for USB only. For Wi-Fi, flash it with --wifi NAME.")


@command.command()
@click.option("--table", metavar="HOST[:PORT]", default="127.0.0.1", help="The table to join.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="The page's port.")
@click.option(
    "--state",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the unit's key here, and with it its seat.",
)
@click.option("--micropython", metavar="PROGRAM", default="micropython", help="The Unix port.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def simulate(table: str, port: int, state: Path | None, micropython: str, no_browser: bool) -> None:
    """Run the unit's firmware against a running table, and show it in a browser."""
    if os.name != "posix":
        raise Refusal("This needs MicroPython's Unix port. On Windows, run it under WSL.")
    from pi_engine.handhelds.simulator.simulated_unit import find_micropython, unit_for

    address, program = _address(table), find_micropython(micropython)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        folder = (
            state / "unit" if state else Path(stack.enter_context(tempfile.TemporaryDirectory()))
        )
        try:
            pico = stack.enter_context(unit_for(address, program, folder, SIMULATED_MILLIVOLTS))
        except OSError as error:
            raise Refusal(f"Cannot keep a unit in {folder}: {error.strerror}.") from error
        asyncio.run(_serve_unit(pico, port, address, no_browser))


async def _serve_unit(pico: "Pico", port: int, table: tuple[str, int], no_browser: bool) -> None:
    from pi_engine.handhelds.simulator.server import serve

    async with serve(pico, port) as url:
        click.echo(f"The unit is at {url} and looks for the table at {table[0]}:{table[1]}.")
        if not no_browser:
            open_page(url)
        while True:
            pico.check()
            await asyncio.sleep(0.5)
