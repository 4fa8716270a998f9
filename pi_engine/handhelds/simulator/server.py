"""The page of `pi-table handheld simulate`: the unit's display, with keys to click."""

import asyncio
import io
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import msgspec
from aiohttp import WSMsgType, web

from pi_engine.game.errors import Refusal
from pi_engine.handhelds.simulator.pico import KEYS, Pico, PicoStopped
from pi_engine.handhelds.transports.tcp import why_not

HOST = "127.0.0.1"
STATIC = Path(__file__).parent / "static"
GLANCE_SECONDS = 0.02
PICO = web.AppKey("pico", Pico)
POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"


@asynccontextmanager
async def serve(pico: Pico, port: int) -> AsyncIterator[str]:
    """Serves the unit's page, and yields its address."""
    app = web.Application(middlewares=[_own_page_only])
    app[PICO] = pico
    app.add_routes([web.get("/", _page), web.get("/ws", _socket), web.static("/static", STATIC)])
    runner = web.AppRunner(app, shutdown_timeout=0.2)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, HOST, port).start()
        except OSError as error:
            raise Refusal(
                f"Cannot use port {port}: {why_not(error)}. Choose another --port."
            ) from error
        yield f"http://{HOST}:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()


@web.middleware
async def _own_page_only(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """Refuses other sites' requests, since this page can show a held case."""
    own = f"http://{request.host}"
    if request.url.host not in (HOST, "localhost") or request.headers.get("Origin", own) != own:
        raise web.HTTPForbidden(text="Only the unit's own page may do that.")
    return await handler(request)


async def _page(request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / "unit.html", headers={"Content-Security-Policy": POLICY})


async def _socket(request: web.Request) -> web.WebSocketResponse:
    """Takes the list of keys that are down. Gives the display as PNG and the backlight as text."""
    pico, page = request.app[PICO], web.WebSocketResponse(max_msg_size=1024)
    await page.prepare(request)
    showing = asyncio.create_task(_show(pico, page))
    try:
        with suppress(msgspec.DecodeError, PicoStopped):
            async for message in page:
                if message.type is WSMsgType.TEXT:
                    keys = msgspec.json.decode(message.data, type=set[str])
                    await asyncio.to_thread(pico.hold, *keys.intersection(KEYS))
    finally:
        showing.cancel()
        with suppress(PicoStopped):
            await asyncio.to_thread(pico.hold)
    return page


async def _show(pico: Pico, page: web.WebSocketResponse) -> None:
    picture = backlight = None
    with suppress(ConnectionError):
        while True:
            if pico.picture is not picture:
                picture, png = pico.picture, io.BytesIO()
                picture.save(png, "PNG")
                await page.send_bytes(png.getvalue())
            if pico.backlight != backlight:
                backlight = pico.backlight
                await page.send_json(backlight)
            await asyncio.sleep(GLANCE_SECONDS)
