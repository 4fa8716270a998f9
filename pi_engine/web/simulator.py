"""The routes of the simulated board. `pi-table run` does not have them."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Annotated

import msgspec
from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler
from msgspec import Meta, Struct

from pi_engine.game.city import place_named
from pi_engine.game.errors import UnknownName
from pi_engine.handhelds.protocol.messages import device_of
from pi_engine.hardware.buttons.debounce import release_seconds
from pi_engine.hardware.mocks import MockBoard
from pi_engine.lights.scene import LOCATIONS
from pi_engine.web import simulator_art
from pi_engine.web.backend import Backend
from pi_engine.web.files import static_page
from pi_engine.web.routes import json_response
from pi_engine.web.sockets import accepted

LONGEST_PRESS_MS = 60_000


class PressRequest(Struct):
    location: str
    ms: Annotated[float, Meta(ge=0, le=LONGEST_PRESS_MS)] = 80


class Contact(Struct):
    location: Annotated[int, Meta(ge=0, lt=LOCATIONS)]
    closed: bool


class Simulator:
    def __init__(
        self, service: Backend, board: MockBoard, token: str | None, seat_tokens: Sequence[str]
    ) -> None:
        """`token` guards the board off loopback. `seat_tokens` are those of `--players`."""
        self._service, self._board = service, board
        self._token, self._seat_tokens = token, seat_tokens
        self._presses: Counter[int] = Counter()
        self._frame_listeners: set[Callable[[], None]] = set()
        board.on_frame = lambda _: [paint() for paint in self._frame_listeners]

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/sim", self._guarded(static_page("sim.html"))),
            web.get("/sim/ws", self._guarded(self._page)),
            web.get("/sim/frame", self._guarded(self._frame)),
            web.get("/sim/{name}.svg", self._guarded(simulator_art.printed_part)),
            web.post("/sim/press", self._guarded(self._press)),
        ]

    def _guarded(self, handler: Handler) -> Handler:
        async def guarded(request: web.Request) -> web.StreamResponse:
            given = request.query.get("token", "").encode(errors="replace")
            if self._token and not secrets.compare_digest(given, self._token.encode()):
                raise web.HTTPForbidden(
                    text="The board needs the ?token= that the command printed.\n"
                )
            return await handler(request)

        return guarded

    def _touch(self, place: int, down: bool) -> None:
        """Counts a press or its end. A button stays closed while any page or program presses it."""
        self._presses[place] += 1 if down else -1
        (self._board.close if self._presses[place] else self._board.open)(place)

    async def _frame(self, request: web.Request) -> web.Response:
        return web.Response(body=self._board.frame, content_type="application/octet-stream")

    async def _press(self, request: web.Request) -> web.Response:
        try:
            press = msgspec.json.decode(await request.read(), type=PressRequest)
            place = place_named(self._service.state.city, press.location)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, UnknownName) as error:
            raise web.HTTPBadRequest(text=f"{error}\n") from None
        self._touch(place, down=True)
        try:
            await asyncio.sleep(press.ms / 1000)
        finally:
            self._touch(place, down=False)
        await asyncio.sleep(release_seconds(press.ms / 1000) + 0.001)
        await self._service.settled()
        return json_response(
            {"location": self._service.state.city.locations[place], "ms": press.ms}
        )

    def _greeting(self) -> bytes:
        state, built = self._service.state, self._board.built
        return msgspec.json.encode(
            {
                "pixels": built.pixels,
                "order": built.colour_order,
                "plan": simulator_art.plan() if built.kind == "tokens" else None,
                "loopback": self._token is None,
                "tokens": [t for t in self._seat_tokens if state.seat_of(device_of(t)) is not None],
            }
        )

    def _latest_frame(self) -> bytes:
        return self._board.frame

    async def _page(self, request: web.Request) -> web.StreamResponse:
        async with accepted(request) as socket:

            def paint() -> None:
                socket.send_latest(self._latest_frame, WSMsgType.BINARY)

            socket.send_latest(self._greeting)
            paint()
            self._frame_listeners.add(paint)
            down: set[int] = set()
            try:
                async for message in socket.paced_messages():
                    contact = msgspec.json.decode(message, type=Contact)
                    if contact.closed != (contact.location in down):
                        down ^= {contact.location}
                        self._touch(contact.location, contact.closed)
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                await socket.response.close(code=1007, message=b"Not a button's message.")
            finally:
                self._frame_listeners.discard(paint)
                for place in down:
                    self._touch(place, down=False)
        return socket.response
