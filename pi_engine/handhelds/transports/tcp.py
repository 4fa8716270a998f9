"""Units on Wi-Fi."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pi_engine.game.errors import Refusal
from pi_engine.handhelds.protocol.link import LONGEST_LINE, LinkListener
from pi_engine.handhelds.transports.lines import MOST_UNSENT, serve_stream


class CannotListen(Refusal):
    """The units' port cannot be opened."""


def why_not(error: OSError) -> str:
    """Why a port cannot be opened, without the address that asyncio adds to the message."""
    return os.strerror(error.errno) if error.errno and error.errno > 0 else str(error.strerror)


@asynccontextmanager
async def listen(listener: LinkListener, host: str, port: int) -> AsyncIterator[int]:
    """Accepts units, and yields the port, which the system picks if it is 0."""
    calls: set[asyncio.Task[None]] = set()

    def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        call = asyncio.create_task(_serve(listener, reader, writer))
        calls.add(call)
        call.add_done_callback(calls.discard)

    try:
        server = await asyncio.start_server(answer, host, port, limit=LONGEST_LINE)
    except OSError as error:
        raise CannotListen(
            f"Cannot listen for handheld units on {host} port {port}: {why_not(error)}.\n"
            "Stop the other table, or change host or handheld_port under [network] in the settings."
        ) from error
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
        for call in calls:
            call.cancel()
        await asyncio.gather(*calls, return_exceptions=True)


async def _serve(
    listener: LinkListener, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    # Left alone, the system would queue megabytes for a peer that never reads.
    writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, MOST_UNSENT)
    await serve_stream(listener, reader, writer.transport)
