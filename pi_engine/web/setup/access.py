"""Lets in the one browser whose request was granted at the board, and nobody else."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hashlib import sha256

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from pi_engine.game.errors import Refusal
from pi_engine.hardware.system.root_commands import cannot_write
from pi_engine.settings.choices import BadChoice
from pi_engine.table.features import requests, setup_access
from pi_engine.table.features.setup_access import CloseSetup, OpenSetup, ReopenSetup
from pi_engine.table.model.selftest import SelfTest
from pi_engine.table.model.transient import SetupSession
from pi_engine.text.messages import Words, say
from pi_engine.web.setup.context import SetupContext, json_for_phone

COOKIE = "pi-table-setup"
SESSION_FILE = "setup-session.json"
TURNED_OFF = say("Set-up is turned off in the settings file, or this table was not installed.")
ELSEWHERE = say("Set-up is open on another phone. Opening it here closes it there.")
CLOSED = say("Set-up is closed. Open it again, and hold the two buttons that the page names.")


class NoAccess(Refusal):
    """This browser is not let in."""


class SetupAccess:
    """The routes by which a browser asks to be let in, and the guard of all the others."""

    def __init__(self, context: SetupContext) -> None:
        self._context, self._service = context, context.service
        self._session_file = context.service.folder / SESSION_FILE
        self._run = secrets.token_hex(4)
        """Differs at each start, so that a page can tell that the table has restarted."""
        with suppress(OSError, ValueError):
            session = self._session_file.read_bytes()
            self._session_file.unlink()
            if context.enabled:
                self._service.feed(ReopenSetup(msgspec.json.decode(session, type=SetupSession)))

    def guarded(self, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]) -> Handler:
        """Wraps a route so that it serves only the browser that is let in, and refuses in words."""

        async def serve(request: web.Request) -> web.StreamResponse:
            try:
                self.check(request)
                response = await handler(request)
            except Refusal as refusal:
                field = refusal.field if isinstance(refusal, BadChoice) else None
                status = 403 if isinstance(refusal, NoAccess) else 400
                response = json_for_phone(
                    request, {"reason": refusal.words, "field": field}, status
                )
            except OSError as error:
                response = json_for_phone(request, {"reason": cannot_write(error)}, 507)
            return response

        return serve

    def check(self, request: web.Request) -> SetupSession:
        """Refuses a browser that is not let in. Ask again after slow work: a game may begin."""
        session = self._service.state.system.setup
        if not session or session.browser != _browser_of(request):
            raise NoAccess(self.obstacle() or CLOSED)
        return session

    async def restart(self, request: web.Request) -> None:
        """Restarts the table. The browser stays in for the time that it has left."""
        with suppress(OSError, NoAccess):
            self._session_file.write_bytes(msgspec.json.encode(self.check(request)))
        try:
            await asyncio.to_thread(self._context.machine.restart)
        except Refusal:
            self._session_file.unlink(missing_ok=True)
            raise

    async def status(self, request: web.Request) -> web.Response:
        return self._status_of(request, _browser_of(request))

    async def request(self, request: web.Request) -> web.Response:
        """Asks to be let in, always under a new key, so that nobody can have planted one."""
        await self.leave(request)
        key = secrets.token_urlsafe()
        browser = _browser(key)
        if not self.obstacle():
            self._service.feed(requests.Ask(browser, OpenSetup(browser), request.remote or "?"))
        response = self._status_of(request, browser)
        response.set_cookie(COOKIE, key, path="/setup", httponly=True, samesite="Strict")
        return response

    async def leave(self, request: web.Request) -> web.Response:
        self._service.feed(CloseSetup(_browser_of(request)))
        return await self.status(request)

    def _status_of(self, request: web.Request, browser: str) -> web.Response:
        state = self._service.state
        session, announced = state.system.setup, state.notices.announcement
        status: dict[str, object] = {"stage": "closed"}
        if obstacle := self.obstacle():
            status = {"stage": "barred", "reason": obstacle}
        elif session and session.browser == browser:
            status = {"stage": "open", "seconds": round(session.until - time.monotonic())}
            status["testing"] = isinstance(state.saved.activity, SelfTest)
            if announced and isinstance(announced.proposal, OpenSetup):
                status["reason"] = announced.words
        elif announced and announced.proposal == OpenSetup(browser):
            status = {"stage": "announced", "reason": announced.words}
        elif asked := state.requests.get(browser):
            buttons = requests.buttons_in_words(state.city, asked.pair)
            status = {"stage": "asking", "buttons": buttons}
        elif session:
            status["reason"] = ELSEWHERE
        return json_for_phone(request, status | {"run": self._run})

    def obstacle(self) -> Words | None:
        """Why nobody can be let in now, if so."""
        return setup_access.obstacle(self._service.state) if self._context.enabled else TURNED_OFF


def _browser_of(request: web.Request) -> str:
    return _browser(request.cookies.get(COOKIE, ""))


def _browser(key: str) -> str:
    """The name by which the table knows the browser that has this cookie."""
    return f"setup/{sha256(key.encode(errors='replace')).hexdigest()}"
