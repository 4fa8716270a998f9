"""WebSockets on which nothing ever waits for the other end."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from aiohttp import WSMsgType, web

from pi_engine.handhelds.link import LONGEST_LINE
from pi_engine.handhelds.pace import Pace

MOST_UNSENT = 64
LONGEST_MESSAGE = 8 * LONGEST_LINE
"""Up to this, an overlong message is refused in words. Past it the socket is closed."""
CLOSING_SECONDS = 2.0
HEARTBEAT_SECONDS = 20.0


class Socket:
    """A handheld's `Link`, and the line to a table screen or a simulator page."""

    def __init__(self, request: web.Request) -> None:
        self.response = web.WebSocketResponse(
            max_msg_size=LONGEST_MESSAGE,
            compress=False,
            timeout=CLOSING_SECONDS,
            heartbeat=HEARTBEAT_SECONDS,
        )
        self._request = request
        self._unsent: deque[Callable[[], bytes | str]] = deque()
        self._stirred = asyncio.Event()
        self._closing = False

    def send(self, line: bytes) -> None:
        self.send_latest(lambda: line.decode())

    def send_latest(self, make: Callable[[], bytes | str]) -> None:
        """Sends what `make` gives when its turn comes. Text goes as text, bytes as binary."""
        if len(self._unsent) >= MOST_UNSENT:
            self._cut()
        elif not self._closing and make not in self._unsent:
            self._unsent.append(make)
            self._stirred.set()

    def close(self) -> None:
        if not self._closing:
            self._closing = True
            self._stirred.set()
            asyncio.get_running_loop().call_later(CLOSING_SECONDS, self._cut)

    async def messages(self) -> AsyncIterator[bytes]:
        async for message in self.response:
            if message.type is WSMsgType.TEXT:
                yield message.data.encode()
            elif message.type is WSMsgType.BINARY:
                yield message.data
            # Buffered messages come without a pause, which would let one client hold the loop.
            await asyncio.sleep(0)

    async def paced_messages(self) -> AsyncIterator[bytes]:
        pace = Pace(time.monotonic())
        async for message in self.messages():
            if not pace.allows(time.monotonic()):
                await self.response.close(code=1008, message=b"Too many messages.")
                return
            yield message

    async def write(self) -> None:
        with suppress(ConnectionError):
            while not self._closing or self._unsent:
                await self._stirred.wait()
                self._stirred.clear()
                while self._unsent:
                    data = self._unsent.popleft()()
                    if isinstance(data, str):
                        await self.response.send_str(data)
                    else:
                        await self.response.send_bytes(data)
            await self.response.close()

    def _cut(self) -> None:
        self._closing = True
        self._unsent.clear()
        if self._request.transport:
            self._request.transport.abort()


OPEN = web.AppKey("open", set[Socket])


@asynccontextmanager
async def accepted(request: web.Request) -> AsyncIterator[Socket]:
    socket = Socket(request)
    await socket.response.prepare(request)
    writer = asyncio.create_task(socket.write())
    request.app[OPEN].add(socket)
    try:
        yield socket
    finally:
        request.app[OPEN].discard(socket)
        writer.cancel()


async def close_all(app: web.Application) -> None:
    for socket in app[OPEN]:
        socket.close()
