"""What the routes need of whatever runs the table."""

from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Protocol

from aiohttp import web

from pi_engine.handhelds.protocol.link import LinkListener
from pi_engine.storage.archive import Archive
from pi_engine.table.model.events import Event
from pi_engine.table.model.inputs import Input
from pi_engine.table.model.state import State


class Backend(LinkListener, Protocol):
    folder: Path
    watchers: set[Callable[[], object]]
    """Called whenever the state has changed."""
    listeners: set[Callable[[Event], object]]
    """Told of each event, after the save."""

    @property
    def state(self) -> State: ...

    def feed(self, input: Input, /) -> None: ...

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        """Runs a task that ends with the table."""

    async def on_disk(self, work: Callable[[Archive], None]) -> None:
        """Runs that work on the one thread that may write to the database."""

    async def settled(self) -> None:
        """Waits until everything fed so far has been saved and shown."""


SERVICE = web.AppKey[Backend]("service")
