"""The set-up page's routes that join and forget networks and change the hotspot.

Each answers first with its preview, and acts only on a second request that is `confirmed`.
"""

import asyncio
from collections.abc import Callable
from functools import partial

from aiohttp import web
from msgspec import Struct

from pi_engine.game.errors import Refusal
from pi_engine.hardware.system.root_commands import check_hotspot, check_wifi
from pi_engine.table.features.address import KeepSpelling
from pi_engine.text.messages import Words, say
from pi_engine.web.setup.context import SetupContext, json_for_phone, read_form
from pi_engine.web.setup.whereabouts import look_around

GRACE_SECONDS = 1.0
"""For the answer to reach the phone, before the network that carries it goes."""


class WifiForm(Struct, frozen=True):
    name: str
    password: str = ""
    confirmed: bool = False


class ChangeStatus(Struct, frozen=True):
    """How the latest change is going. It is kept for a phone that was cut off meanwhile."""

    words: Words | None = None
    busy: bool = False
    failed: bool = False


class WifiRoutes:
    def __init__(self, context: SetupContext) -> None:
        self._context, self._machine, self._service = context, context.machine, context.service
        self._progress = ChangeStatus()

    async def show(self, request: web.Request) -> web.Response:
        return json_for_phone(request, await look_around(self._context))

    async def progress(self, request: web.Request) -> web.Response:
        return json_for_phone(request, self._progress)

    async def join(self, request: web.Request) -> web.Response:
        form, here = await read_form(request, WifiForm), await look_around(self._context)
        wifi = here.network_called(form.name)
        name = wifi.name if wifi else form.name.strip()
        check_wifi(name, form.password)
        if name == here.hotspot.wifi:
            raise _same_name(name)
        if wifi and wifi.secured and not (wifi.known or form.password):
            raise Refusal(say("{name} needs a password.", name=name))
        if not form.confirmed:
            return json_for_phone(request, here.joining(name, form.password))
        self._begin(
            partial(self._machine.join, name, form.password),
            say("The table is joining {name}.", name=name),
            say("The table has joined {name}.", name=name),
            then=lambda: self._service.feed(KeepSpelling()),
        )
        return await self.progress(request)

    async def forget(self, request: web.Request) -> web.Response:
        form = await read_form(request, WifiForm)
        check_wifi(form.name, "")
        if not form.confirmed:
            return json_for_phone(request, (await look_around(self._context)).forgetting(form.name))
        self._begin(
            partial(self._machine.forget, form.name),
            say("The table is forgetting {name}.", name=form.name),
            say("The table has forgotten {name}.", name=form.name),
        )
        return await self.progress(request)

    async def hotspot(self, request: web.Request) -> web.Response:
        form = await read_form(request, WifiForm)
        name, password = form.name.strip(), form.password.strip()
        check_hotspot(name, password)
        here = await look_around(self._context)
        if any(wifi.known and wifi.name == name for wifi in here.networks):
            raise _same_name(name)
        if not form.confirmed:
            return json_for_phone(request, here.changing_hotspot(name, password))
        self._begin(
            partial(self._machine.set_hotspot, name, password),
            say("The hotspot is changing."),
            say(
                "The hotspot is now {name}. Print a new table card, "
                "and flash again any unit that uses the hotspot.",
                name=name,
            ),
        )
        return await self.progress(request)

    def _begin(
        self,
        change: Callable[[], None],
        meanwhile: Words,
        done: Words,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """Makes the change in the background, since it may cut off the phone that asked."""

        async def run() -> None:
            await asyncio.sleep(GRACE_SECONDS)
            try:
                await asyncio.to_thread(change)
            except Refusal as refusal:
                self._progress = ChangeStatus(refusal.words, failed=True)
            else:
                self._progress = ChangeStatus(done)
                then()

        if self._progress.busy:
            raise Refusal(say("The table is still busy with the last change. Wait a moment."))
        self._progress = ChangeStatus(meanwhile, busy=True)
        self._service.spawn(run())


def _same_name(name: str) -> Refusal:
    """Phones, the list of networks and the table card all tell networks apart by name."""
    return Refusal(
        say(
            "The hotspot and the table's Wi-Fi cannot both be called {name}. "
            "Give the hotspot another name.",
            name=name,
        )
    )
