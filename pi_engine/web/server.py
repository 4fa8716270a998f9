"""Starts the table's servers: the web port for phones and pages, and the units' links."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Iterable
from contextlib import ExitStack, asynccontextmanager

from aiohttp import web
from aiohttp.http import HttpProcessingError
from msgspec import Struct

from pi_engine.game.errors import Refusal
from pi_engine.handhelds.transports.tcp import why_not
from pi_engine.handhelds.transports.units import serve_units
from pi_engine.settings.keys import Network
from pi_engine.web import events, files, guards, history, routes, sockets
from pi_engine.web.backend import SERVICE, Backend
from pi_engine.web.port_80 import port_80_middleware

MOST_CONNECTIONS = 256
LONGEST_BODY = 4096
LONGEST_HEADER = 8190
MOST_HEADERS = 64
IDLE_SECONDS = 15.0


class Ports(Struct, frozen=True):
    web: int
    units: int


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp logs a traceback for bad input too, with which any client could fill the disk."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError | ConnectionError)


log = logging.getLogger(__name__)
log.addFilter(_is_our_fault)


def application(service: Backend, extra: Iterable[web.RouteDef] = ()) -> web.Application:
    app = web.Application(middlewares=[guards.own_pages_only], client_max_size=LONGEST_BODY)
    app[SERVICE], app[sockets.OPEN], app[history.READING] = service, [], asyncio.Lock()
    app.add_routes([*routes.ROUTES, *history.ROUTES, *files.routes(), *sockets.ROUTES, *extra])
    journal = events.Journal(service)
    app.router.add_get("/api/events", journal.stream, allow_head=False)
    app.on_response_prepare.append(guards.add_headers)
    app.on_shutdown.extend([sockets.close_all, journal.close])
    return app


@asynccontextmanager
async def serving(
    service: Backend,
    network: Network,
    extra: Iterable[web.RouteDef] = (),
    port_80: socket.socket | None = None,
) -> AsyncIterator[Ports]:
    """Serves the web port and the units' links until the block ends.

    `port_80` listens already, since only root can make it.
    """
    app = application(service, extra)
    if port_80:
        app.middlewares.insert(0, port_80_middleware(port_80.getsockname()[1], network))
    runner = web.AppRunner(
        app,
        logger=log,
        access_log=None,
        max_line_size=LONGEST_HEADER,
        max_field_size=LONGEST_HEADER,
        max_headers=MOST_HEADERS,
        auto_decompress=False,
        keepalive_timeout=IDLE_SECONDS,
        shutdown_timeout=1.0,
    )
    await runner.setup()
    try:
        with ExitStack() as listeners:
            port = await _listen(runner, listeners, network, port_80)
            links = serve_units(service, network.host, network.handheld_port, usb=network.usb)
            async with links as units:
                yield Ports(port, units)
    finally:
        await runner.cleanup()


async def _listen(
    runner: web.AppRunner, listeners: ExitStack, network: Network, port_80: socket.socket | None
) -> int:
    host, port = network.host, network.port
    server, loop = runner.server, asyncio.get_running_loop()
    assert server
    server.request_handler = guards.plain_headers_only(server.request_handler)

    def answer() -> asyncio.Protocol:
        # A timer runs after the new connection has been registered, which `call_soon` would not.
        loop.call_later(0, _make_room, server, runner.app[sockets.OPEN])
        return server()

    if port_80:
        listeners.callback((await loop.create_server(answer, sock=port_80)).close)
        if port == port_80.getsockname()[1]:
            return port
    try:
        listener = await loop.create_server(answer, host, port)
    except OSError as error:
        raise Refusal(
            f"Cannot listen on {host} port {port}: {why_not(error)}.\n"
            "Stop the other table, or choose another host or port."
        ) from None
    listeners.callback(listener.close)
    return int(listener.sockets[0].getsockname()[1])


def _make_room(server: web.Server, websockets: list[sockets.Socket]) -> None:
    """The oldest plain connections go, so that idle ones can never lock a player out."""
    transports = [c.transport for c in server.connections if c.transport]
    live = [transport for transport in transports if not transport.is_closing()]
    if (excess := len(live) - MOST_CONNECTIONS) > 0:
        kept = {each.transport for each in websockets if not each.closing}
        for transport in [transport for transport in live if transport not in kept][:excess]:
            transport.abort()
