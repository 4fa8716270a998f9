"""The routes that every table has."""

import asyncio
import io
import re
from functools import lru_cache

import segno
from aiohttp import web

from pi_engine.lights.palette import ON_SCREEN
from pi_engine.table import outputs
from pi_engine.table.features.address import with_invitation
from pi_engine.table.model.transient import Component
from pi_engine.text import messages
from pi_engine.text.catalogues import ENGLISH
from pi_engine.web.backend import SERVICE
from pi_engine.web.files import phone_language, static_page, table_language
from pi_engine.web.guards import host_of
from pi_engine.web.sockets import accepted
from pi_engine.web.voice import voice

INVITATION = re.compile("[a-zA-Z0-9]{1,32}")


def json_response(value: object, language: str = ENGLISH, status: int = 200) -> web.Response:
    """Answers with JSON, whose messages are in that language."""
    body = messages.as_json(value, language)
    return web.Response(body=body, status=status, content_type="application/json")


async def summary(request: web.Request) -> web.Response:
    return json_response(outputs.summary(request.app[SERVICE].state), table_language(request))


async def health(request: web.Request) -> web.Response:
    if fault := request.app[SERVICE].state.system.faults.get(Component.DISK):
        raise web.HTTPServiceUnavailable(text=f"{fault}\n")
    return web.Response(text="ready\n")


async def palette(request: web.Request) -> web.Response:
    colours = "".join(f"--{colour}:{value};" for colour, value in ON_SCREEN.items())
    return web.Response(text=f":root{{{colours}}}\n", content_type="text/css")


async def join_code(request: web.Request) -> web.Response:
    join = request.app[SERVICE].state.system.address
    url = join.url if join else f"http://{host_of(request)}/"
    # The page passes on the invitation that it was opened with. The table tells it to nobody.
    if INVITATION.fullmatch(invitation := request.query.get("invite", "")):
        url = with_invitation(url, invitation)
    image = await asyncio.to_thread(_qr_code, url)
    return web.Response(body=image, content_type="image/svg+xml")


@lru_cache(maxsize=4)
def _qr_code(url: str) -> bytes:
    image = io.BytesIO()
    segno.make_qr(url).save(image, kind="svg", light="white", omitsize=True)
    return image.getvalue()


async def handheld(request: web.Request) -> web.StreamResponse:
    service = request.app[SERVICE]
    async with accepted(request, is_screen=False) as socket:
        service.connected(socket)
        try:
            async for message in socket.messages():
                service.received(socket, message)
        finally:
            service.disconnected(socket)
    return socket.response


async def table_screen(request: web.Request) -> web.StreamResponse:
    service = request.app[SERVICE]
    async with accepted(request) as socket:
        shown = None

        def picture() -> bytes:
            return messages.as_json(outputs.table_screen(service.state), table_language(request))

        def changed() -> None:
            # Paging through a private notebook changes the state too, and is nobody's business.
            nonlocal shown
            if (current := outputs.table_screen(service.state)) != shown:
                shown = current
                socket.send_latest(picture)

        changed()
        service.watchers.add(changed)
        try:
            async for _ in socket.paced_messages():
                socket.send(b"pong")
        finally:
            service.watchers.discard(changed)
    return socket.response


ROUTES = [
    web.get("/", static_page("phone.html", phone_language)),
    web.get("/table", static_page("table.html")),
    web.get("/api/table", summary),
    web.get("/healthz", health),
    web.get("/palette.css", palette),
    web.get("/join.svg", join_code),
    web.get("/ws/handheld", handheld),
    web.get("/ws/table", table_screen),
    web.get("/ws/voice", voice),
]
