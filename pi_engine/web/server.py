"""Opens the table's doors: the web port for phones and pages, and the units' links."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import NamedTuple

from aiohttp import web

from pi_engine.game.errors import Refusal
from pi_engine.handhelds.units import serve_units
from pi_engine.service import Service
from pi_engine.settings.keys import Network
from pi_engine.web import guards, history, routes, sockets

MOST_CONNECTIONS = 256
LONGEST_BODY = 4096
IDLE_SECONDS = 15.0


class Ports(NamedTuple):
    web: int
    units: int


class _Busy(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.WriteTransport)
        transport.write(b"HTTP/1.1 503 Too many connections\r\nContent-Length: 0\r\n\r\n")
        transport.close()


def application(service: Service, extra: Iterable[web.RouteDef] = ()) -> web.Application:
    app = web.Application(middlewares=[guards.own_pages_only], client_max_size=LONGEST_BODY)
    app[routes.SERVICE], app[sockets.OPEN], app[history.READING] = service, set(), asyncio.Lock()
    app.add_routes([*routes.ROUTES, *history.ROUTES, *extra])
    app.on_response_prepare.append(guards.add_headers)
    app.on_shutdown.append(sockets.close_all)
    return app


@asynccontextmanager
async def serving(
    service: Service, network: Network, extra: Iterable[web.RouteDef] = ()
) -> AsyncIterator[Ports]:
    runner = web.AppRunner(
        application(service, extra),
        access_log=None,
        keepalive_timeout=IDLE_SECONDS,
        shutdown_timeout=1.0,
    )
    await runner.setup()
    try:
        listener = await _listen(runner, network.host, network.port)
        try:
            doors = serve_units(service, network.host, network.handheld_port, usb=network.usb)
            async with doors as units:
                yield Ports(listener.sockets[0].getsockname()[1], units)
        finally:
            listener.close()
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int) -> asyncio.Server:
    def answer() -> asyncio.Protocol:
        assert runner.server
        return runner.server() if len(runner.server.connections) < MOST_CONNECTIONS else _Busy()

    try:
        return await asyncio.get_running_loop().create_server(answer, host, port)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise Refusal(
            f"Cannot listen on {host} port {port}: {cause}.\n"
            "Stop the other table, or choose another host or port."
        ) from None
