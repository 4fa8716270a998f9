"""The voice for a browser, which is sent one line at a time and says when it has spoken it."""

import asyncio
from contextlib import suppress
from itertools import count

from aiohttp import web
from msgspec.structs import replace

from pi_engine.speech.announcer import Announcer
from pi_engine.speech.backlog import Line
from pi_engine.speech.sound import TUNES
from pi_engine.table.model.options import Preferences
from pi_engine.text.catalogues import best
from pi_engine.text.messages import as_json
from pi_engine.web.backend import SERVICE
from pi_engine.web.sockets import accepted

LONGEST_LINE_SECONDS = 20


async def voice(request: web.Request) -> web.StreamResponse:
    service = request.app[SERVICE]
    language = best(request.query.get("language")) or service.state.config.language
    own = "own" in request.query
    numbers, spoken = count(), dict[bytes, asyncio.Event]()

    def preferences() -> Preferences:
        """The table's sound settings. A phone has earphones, so it speaks whatever they say."""
        now = service.state.preferences
        return replace(now, sounds="voice", volume=1) if own else now

    async def speak(line: Line) -> None:
        number = str(next(numbers))
        ended = spoken[number.encode()] = asyncio.Event()
        notes = TUNES[line.cue] if line.cue else []
        said = {
            "number": number,
            "text": line.words,
            "notes": notes,
            "volume": preferences().volume,
        }
        socket.send(as_json(said, language))
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(ended.wait(), LONGEST_LINE_SECONDS)
        finally:
            del spoken[number.encode()]

    async with accepted(request) as socket:
        announcer = Announcer(speak, lambda: preferences().sounds, directs=not own)
        announcing = asyncio.create_task(announcer.run(service.listeners))
        try:
            async for message in socket.paced_messages():
                if message in spoken:
                    spoken[message].set()
                else:
                    socket.send(b"pong")
        finally:
            announcing.cancel()
    return socket.response
