"""`GET /api/events`. The table only appends to a journal, which each listener reads at its pace."""

import asyncio
import secrets
from collections import deque
from contextlib import suppress

from aiohttp import web

from pi_engine.table import outputs
from pi_engine.table.model.events import Event
from pi_engine.table.views.event_facts import facts_of
from pi_engine.text.messages import as_json
from pi_engine.web.backend import Backend
from pi_engine.web.streams import EventStream, limit_send_buffer

EVENTS_KEPT = 1000
MOST_LISTENERS = 16
HEARTBEAT_SECONDS = 15.0


class Journal:
    """Keeps the latest events, and streams them to each listener."""

    def __init__(self, service: Backend) -> None:
        self._service = service
        # An id from before a restart must not pass for one of this run's.
        self._run = secrets.token_hex(4)
        self._count = 0
        self._kept: deque[str] = deque(maxlen=EVENTS_KEPT)
        self._listeners: dict[asyncio.Transport, asyncio.Event] = {}
        self._closed = False
        service.listeners.add(self._note)

    async def stream(self, request: web.Request) -> web.StreamResponse:
        response = EventStream()
        await response.prepare(request)
        if not (transport := request.transport) or transport.is_closing():
            return response
        limit_send_buffer(transport)
        news = self._admit(transport)
        try:
            with suppress(ConnectionError):
                await self._tell(response, request.headers.get("Last-Event-ID", ""), news)
        finally:
            del self._listeners[transport]
        return response

    async def close(self, app: web.Application) -> None:
        self._service.listeners.discard(self._note)
        self._closed = True
        self._wake()

    def _note(self, event: Event) -> None:
        if facts := facts_of(event):
            self._count += 1
            self._kept.append(as_json(facts).decode())
            self._wake()

    def _wake(self) -> None:
        for news in self._listeners.values():
            news.set()

    def _admit(self, transport: asyncio.Transport) -> asyncio.Event:
        """Adds a listener, drops the oldest if there are too many, and returns its wake-up."""
        self._listeners[transport] = asyncio.Event()
        present = [other for other in self._listeners if not other.is_closing()]
        for oldest in present[:-MOST_LISTENERS]:
            oldest.abort()
        self._wake()  # Those who have left find out.
        return self._listeners[transport]

    async def _tell(self, response: EventStream, last_id: str, news: asyncio.Event) -> None:
        """Sends all that has happened since `last_id`, and goes on until the table closes."""
        heard = self._number(last_id)
        if not last_id:
            heard = self._count
            await response.send(self._whole_table("hello"), id=self._id(heard))
        while not self._closed:
            news.clear()
            behind = None if heard is None else self._count - heard
            heard = self._count
            if behind is None or behind > len(self._kept):
                await response.send(self._whole_table("missed"), id=self._id(heard))
            elif behind:
                for number, data in enumerate(list(self._kept)[-behind:], heard - behind + 1):
                    await response.send(data, id=self._id(number))
            else:
                await response.send_heartbeat()
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), HEARTBEAT_SECONDS)

    def _id(self, number: int) -> str:
        return f"{self._run}-{number}"

    def _number(self, id: str) -> int | None:
        """The number in an id, or None unless this run has given that id out."""
        run, _, number = id.partition("-")
        with suppress(ValueError):
            if run == self._run and 0 <= int(number) <= self._count:
                return int(number)
        return None

    def _whole_table(self, type: str) -> str:
        return as_json({"type": type, "table": outputs.summary(self._service.state)}).decode()
