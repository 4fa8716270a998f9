"""Five phones in a process of their own, so that their work is not counted as the table's.

Prints the time at which each screen arrives. Usage: `python -m benchmarks.phones PORT`.
"""

import asyncio
import sys
import time

import aiohttp

from benchmarks.late_game import TOKENS


async def phone(session: aiohttp.ClientSession, port: str, token: str) -> None:
    async with session.ws_connect(f"http://127.0.0.1:{port}/ws/handheld") as socket:
        await socket.send_json({"type": "hello", "protocol": 1, "token": token, "device": "phone"})
        pinging = asyncio.create_task(ping(socket))
        async for message in socket:
            if '"screen"' in message.data[:30]:
                arrivals.put_nowait(time.monotonic())
        pinging.cancel()


async def ping(socket: aiohttp.ClientWebSocketResponse) -> None:
    while True:
        await asyncio.sleep(2)
        await socket.send_json({"type": "ping"})


async def report() -> None:
    while True:
        arrived = await arrivals.get()
        print(arrived, flush=True)


async def main(port: str) -> None:
    reporting = asyncio.create_task(report())
    async with aiohttp.ClientSession() as session:
        await asyncio.gather(*(phone(session, port, token) for token in TOKENS))
    reporting.cancel()


arrivals: asyncio.Queue[float] = asyncio.Queue()
if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
