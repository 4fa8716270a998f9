"""The table on a real Pi: its pins, its LED process, its network, and systemd."""

import asyncio
import logging
import os
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from pi_engine.game.errors import Refusal
from pi_engine.hardware.buttons.pins import open_buttons
from pi_engine.hardware.leds.client import LedClient
from pi_engine.hardware.leds.link import SOCKET
from pi_engine.hardware.system.model import NOT_A_PI, is_pi
from pi_engine.hardware.system.network import Reach
from pi_engine.hardware.system.network_watch import NetworkWatch
from pi_engine.hardware.system.notify import inherited_socket, notify, watchdog_interval
from pi_engine.hardware.system.programs import power_off
from pi_engine.hosts.service import Hardware, Service, running
from pi_engine.runtime.startup import fresh_table
from pi_engine.settings.keys import EVERY_ADDRESS
from pi_engine.settings.reader import choices_for, load
from pi_engine.table.activities.selftest.questions import StartSelfTest
from pi_engine.table.features.address import SetAddress
from pi_engine.table.features.faults import Fault
from pi_engine.table.model.options import Tiles
from pi_engine.table.model.saved import Lobby, Saved
from pi_engine.table.model.transient import Address, Component

ROOT = Path("/")
BOOT_SECONDS = 300
RELEASE_SECONDS = 30
# Each look starts nmcli, which a small Pi feels.
LOOK_SECONDS_UNREACHABLE = 3
LOOK_SECONDS_REACHABLE = 15

log = logging.getLogger(__name__)


@asynccontextmanager
async def real_table(config: Path | None, folder: Path) -> AsyncIterator[Service]:
    """Runs the table on the Pi. Yields once the board shows it and handhelds can connect."""
    settings = load(config)
    fresh = fresh_table(settings, secrets.token_hex(), Tiles.GUIDED, can_power_off=True)
    if not is_pi(ROOT):
        raise Refusal(NOT_A_PI)
    _refuse_another_users(folder)

    def lights_changed(fault: str | None) -> None:
        log.warning("%s", f"The lights are out. {fault}" if fault else "The lights are back.")
        service.feed(Fault(Component.LIGHTS, fault))

    lights = LedClient(ROOT / SOCKET.relative_to("/"), lights_changed)
    buttons = partial(open_buttons, settings.buttons.driver, clock=time.monotonic, root=ROOT)
    async with running(fresh, settings, folder, Hardware(buttons, lights, power_off)) as service:
        held = _pins_down(service) if _just_booted() else set()
        service.spawn(lights.run())
        if _is_new(service.state.saved):
            service.feed(StartSelfTest(lamps=True))
            await service.settled()
        # Imported only now, so that the board lights up sooner.
        from pi_engine.hardware.system.machine import RootHelper
        from pi_engine.hosts.loudspeaker import speak
        from pi_engine.web import setup
        from pi_engine.web.server import serving
        from pi_engine.web.setup.context import SetupContext

        service.spawn(speak(service, settings, ROOT))
        # The helper would change the installed table, whichever this one is.
        enabled = settings.network.setup and choices_for(config) is not None
        routes = setup.routes(
            SetupContext(service, RootHelper(), config, partial(load, config), enabled)
        )
        async with serving(service, settings.network, routes, inherited_socket()) as ports:
            watch = NetworkWatch(ports.units)
            service.spawn(
                _watch_the_network(service, watch, held, settings.network.host, ports.web)
            )
            yield service


async def report_to_systemd(service: Service) -> None:
    """Feeds systemd's watchdog, which starves if the loop hangs or the buttons' thread dies."""
    notify("READY=1")
    while service.alive():
        notify("WATCHDOG=1")
        await asyncio.sleep(watchdog_interval() or 5)
    raise Refusal("The buttons' driver has stopped. Start the table again.")


def _refuse_another_users(folder: Path) -> None:
    """Refuses another user's state folder, where we would leave files that they cannot write."""
    if os.path.isdir(folder) and folder.stat().st_uid != os.geteuid():  # noqa: PTH112
        raise Refusal(
            f"{folder} belongs to another user, such as the installed table's.\n"
            "Start that table with sudo systemctl start pi-table, or give this one its own --state."
        )


def _is_new(saved: Saved) -> bool:
    """Whether this table has never been used."""
    return not (saved.learnt or saved.seats or saved.games_begun) and saved.activity == Lobby()


def _just_booted() -> bool:
    """Whether the Pi has just started. At a later restart a held button means nothing."""
    return float((ROOT / "proc/uptime").read_text().split()[0]) < BOOT_SECONDS


def _pins_down(service: Service) -> set[int]:
    return {pin for pin, closed in service.levels().items() if closed}


async def _is_released(service: Service, held: set[int]) -> bool:
    """Waits for a held button to come up. A stuck one must not force the hotspot."""
    give_up = time.monotonic() + RELEASE_SECONDS
    while time.monotonic() < give_up:
        if held - _pins_down(service):
            return True
        await asyncio.sleep(0.2)
    return False


async def _watch_the_network(
    service: Service, watch: NetworkWatch, held: set[int], host: str, port: int
) -> None:
    """Raises the hotspot when it is needed, and tells the table its address."""
    if held and await _is_released(service, held):
        watch.force_hotspot()
    while True:
        played_at = service.state.system.active_at
        reach = await asyncio.to_thread(watch.look, time.monotonic(), played_at)
        address = address_at(reach, host, port)
        if address != service.state.system.address:
            log.info(
                "%s", f"The table is at {address.url}" if address else "The table has no network."
            )
            service.feed(SetAddress(address))
        await asyncio.sleep(LOOK_SECONDS_REACHABLE if reach else LOOK_SECONDS_UNREACHABLE)


def address_at(reach: Reach | None, host: str, port: int) -> Address | None:
    """Where phones find a table that listens on this host and port."""
    if host in EVERY_ADDRESS:
        if reach is None:
            return None
        host = reach.address
    return Address.at(host, port, reach.hotspot if reach else None)
