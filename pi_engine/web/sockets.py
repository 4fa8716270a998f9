"""WebSockets, or streams in their place, on which nothing ever waits for the other end."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from aiohttp import WSMsgType, web

from pi_engine.handhelds.protocol.link import LONGEST_LINE
from pi_engine.handhelds.protocol.rate_limit import RateLimit
from pi_engine.web.streams import FallbackSocket, limit_send_buffer, wants_a_stream

MOST_SCREENS = 32
"""Table screens and simulator pages. Handhelds have a limit of their own."""
MOST_UNSENT = 64
LONGEST_MESSAGE = 8 * LONGEST_LINE
"""Up to this, an overlong message is refused in words. Past it the socket is closed."""
CLOSING_SECONDS = 2.0
HEARTBEAT_SECONDS = 20.0


def _websocket() -> web.WebSocketResponse:
    return web.WebSocketResponse(
        max_msg_size=LONGEST_MESSAGE,
        compress=False,
        autoping=False,
        timeout=CLOSING_SECONDS,
        heartbeat=HEARTBEAT_SECONDS,
    )


class Socket:
    """A handheld's `Link`, and the line to a table screen or a simulator page."""

    def __init__(self, request: web.Request, is_screen: bool) -> None:
        self.response = FallbackSocket(request) if wants_a_stream(request) else _websocket()
        self.transport = request.transport
        self.is_screen = is_screen
        self._unsent: deque[tuple[Callable[[], bytes], WSMsgType]] = deque()
        self._has_work = asyncio.Event()
        self.closing = False

    def send(self, line: bytes) -> None:
        self.send_latest(lambda: line)

    def send_latest(self, make: Callable[[], bytes], kind: WSMsgType = WSMsgType.TEXT) -> None:
        """Sends what `make` gives when its turn comes."""
        if len(self._unsent) >= MOST_UNSENT:
            self._cut()
        elif not self.closing and (make, kind) not in self._unsent:
            self._unsent.append((make, kind))
            self._has_work.set()

    def close(self) -> None:
        if not self.closing:
            self.closing = True
            self._has_work.set()
            asyncio.get_running_loop().call_later(CLOSING_SECONDS, self._cut)

    async def messages(self) -> AsyncIterator[bytes]:
        pings = RateLimit(time.monotonic())
        async for message in self.response:
            if message.type is WSMsgType.TEXT:
                yield message.data.encode()
            elif message.type is WSMsgType.BINARY:
                yield message.data
            elif not pings.allows(time.monotonic()):
                self._cut()
                return
            elif message.type is WSMsgType.PING and not isinstance(self.response, FallbackSocket):
                with suppress(ConnectionError):
                    await self.response.pong(message.data)
            # Buffered messages come without a pause, which would let one client hold the loop.
            await asyncio.sleep(0)

    async def paced_messages(self) -> AsyncIterator[bytes]:
        limit = RateLimit(time.monotonic())
        async for message in self.messages():
            if not limit.allows(time.monotonic()):
                # A polite close would read the rest of the flood without a pause.
                self._cut()
                return
            yield message

    async def write(self) -> None:
        try:
            await self._write_until_closed()
        except Exception:
            self._cut()  # Or the socket would stay open and silent.
            raise

    async def _write_until_closed(self) -> None:
        with suppress(ConnectionError):
            while not self.closing or self._unsent:
                await self._has_work.wait()
                self._has_work.clear()
                while self._unsent:
                    make, kind = self._unsent.popleft()
                    await self.response.send_frame(make(), kind)
            await self.response.close()

    def _cut(self) -> None:
        self.closing = True
        self._unsent.clear()
        if self.transport:
            self.transport.abort()


OPEN = web.AppKey("open", list[Socket])
"""Oldest first."""


@asynccontextmanager
async def accepted(request: web.Request, is_screen: bool = True) -> AsyncIterator[Socket]:
    if "Sec-WebSocket-Protocol" in request.headers:  # aiohttp would log each such request.
        raise web.HTTPBadRequest(text="The table has no subprotocols.\n")
    socket = Socket(request, is_screen)
    await socket.response.prepare(request)
    if socket.transport and not socket.transport.is_closing():
        limit_send_buffer(socket.transport)
    writer = asyncio.create_task(socket.write())
    request.app[OPEN].append(socket)
    screens = [other for other in request.app[OPEN] if other.is_screen and not other.closing]
    for oldest in screens[:-MOST_SCREENS]:
        oldest.close()
    try:
        yield socket
    finally:
        request.app[OPEN].remove(socket)
        writer.cancel()
        await asyncio.wait([writer])
        if not writer.cancelled():
            writer.result()


async def close_all(app: web.Application) -> None:
    for socket in app[OPEN]:
        socket.close()


async def post_to_stream(request: web.Request) -> web.Response:
    message = await request.read()
    for socket in request.app[OPEN]:
        stream = socket.response
        if isinstance(stream, FallbackSocket) and stream.deliver(
            request.match_info["key"], message
        ):
            return web.Response(status=204)
    raise web.HTTPGone(text="That stream has ended.\n")


ROUTES = [web.post("/streams/{key:[0-9a-f]+}", post_to_stream)]
