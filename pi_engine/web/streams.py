"""Server-sent events: for `/api/events`, and for pages whose WebSocket does not open."""

import asyncio
import secrets
from base64 import b64encode
from collections.abc import AsyncIterator
from contextlib import suppress
from socket import SO_SNDBUF, SOL_SOCKET

from aiohttp import WSMessage, WSMsgType, web
from aiohttp.abc import AbstractStreamWriter

CONTENT_TYPE = "text/event-stream"
SYSTEM_BUFFER = 128 * 1024
MOST_UNREAD = 64
POLL_SECONDS = 1.0
"""aiohttp does not tell a handler that its client has left, so it looks this often."""


def wants_a_stream(request: web.Request) -> bool:
    return request.headers.get("Accept") == CONTENT_TYPE


def limit_send_buffer(transport: asyncio.Transport) -> None:
    """Keeps the system from queueing megabytes for a peer that never reads."""
    transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_SNDBUF, SYSTEM_BUFFER)


class EventStream(web.StreamResponse):
    """A response that is a stream of server-sent events."""

    def __init__(self) -> None:
        # The format is always UTF-8, but `requests` assumes Latin-1 unless it is told.
        super().__init__(headers={"Content-Type": f"{CONTENT_TYPE}; charset=utf-8"})

    async def send(self, data: str, **fields: str) -> None:
        """Sends one line of data, after any `id` or `event` field."""
        lines = (f"{name}: {value}\n" for name, value in (fields | {"data": data}).items())
        await self.write(f"{''.join(lines)}\n".encode())

    async def send_heartbeat(self) -> None:
        await self.write(b":\n\n")


class FallbackSocket(EventStream):
    """Stands in for a `WebSocketResponse`, with events one way and POSTs the other.

    Some phones load a page from a numeric address and then never open its WebSocket.
    """

    def __init__(self, request: web.Request) -> None:
        super().__init__()
        self._key = secrets.token_hex(16)
        self._transport = request.transport
        self._unread: asyncio.Queue[bytes] = asyncio.Queue(MOST_UNREAD)
        self._ended = False

    async def prepare(self, request: web.BaseRequest) -> AbstractStreamWriter | None:
        first = not self.prepared
        writer = await super().prepare(request)
        if first:
            await self.send(self._key, event="key")
        return writer

    def deliver(self, key: str, message: bytes) -> bool:
        """Takes a POSTed message if it bears this stream's key, which only its reader knows."""
        if self._ended or self._unread.full() or not secrets.compare_digest(key, self._key):
            return False
        self._unread.put_nowait(message)
        return True

    async def __aiter__(self) -> AsyncIterator[WSMessage]:
        while not self._ended and self._transport and not self._transport.is_closing():
            with suppress(TimeoutError):
                message = await asyncio.wait_for(self._unread.get(), POLL_SECONDS)
                yield WSMessage(WSMsgType.BINARY, message, None)

    async def send_frame(self, data: bytes, kind: WSMsgType) -> None:
        if kind is WSMsgType.TEXT:
            await self.send(data.decode(), event="message")
        else:
            await self.send(b64encode(data).decode(), event="bytes")

    async def close(self, *, code: int = 0, message: bytes = b"") -> None:
        self._ended = True
