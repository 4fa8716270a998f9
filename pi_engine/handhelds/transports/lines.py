"""Lines over a byte stream: what TCP and USB have in common."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress

from pi_engine.handhelds.protocol.link import LONGEST_LINE, LinkListener

MOST_UNSENT = 64 * 1024
"""Bytes that may wait for a peer, beyond the system's own buffer, before it is dropped."""
PARTING_SECONDS = 2.0
CHUNK = 1024
FLOOD_PAUSE = 0.005


class Splitter:
    """Cuts a stream into lines, and never holds more than one."""

    def __init__(self) -> None:
        self._begun = b""
        self._skipping = False

    def feed(self, data: bytes) -> Iterator[bytes]:
        """Yields lines without their ends. An overlong one comes at once, cut short."""
        *lines, self._begun = (self._begun + data).split(b"\n")
        for line in lines:
            if not self._skipping and line.strip():
                yield line.removesuffix(b"\r")[: LONGEST_LINE + 1]
            self._skipping = False
        if len(self._begun) > LONGEST_LINE:
            if not self._skipping:
                yield self._begun[: LONGEST_LINE + 1]
            self._begun, self._skipping = b"", True


class StreamLink:
    """A `Link` over an asyncio transport."""

    def __init__(self, transport: asyncio.WriteTransport) -> None:
        self._transport = transport

    def send(self, line: bytes) -> None:
        if self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > MOST_UNSENT:
            self._transport.abort()
            return
        # serialx raises once the cable is out. The reader reports that.
        with suppress(OSError):
            self._transport.write(line + b"\n")

    def close(self) -> None:
        if not self._transport.is_closing():
            self._transport.close()
            asyncio.get_running_loop().call_later(PARTING_SECONDS, self._drop_unsent)

    def _drop_unsent(self) -> None:
        if self._transport.get_write_buffer_size():
            self._transport.abort()


async def serve_stream(
    listener: LinkListener,
    reader: asyncio.StreamReader,
    transport: asyncio.WriteTransport,
    wanted: Callable[[bytes], object] = bool,
) -> None:
    """Serves one handheld until either side hangs up."""
    link, splitter = StreamLink(transport), Splitter()
    listener.connected(link)
    try:
        while not transport.is_closing() and (data := await _read(reader)):
            for line in filter(wanted, splitter.feed(data)):
                if not transport.is_closing():
                    listener.received(link, line)
            if len(data) == CHUNK:
                # More is waiting, so `read` would return without giving anyone else a turn.
                await asyncio.sleep(FLOOD_PAUSE)
    finally:
        link.close()
        listener.disconnected(link)


async def _read(reader: asyncio.StreamReader) -> bytes:
    try:
        return await reader.read(CHUNK)
    except OSError:
        return b""
