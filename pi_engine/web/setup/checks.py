"""The set-up page's routes that check the table: the doctor's report and the self-test."""

import asyncio

from aiohttp import web

from pi_engine.game.errors import Refusal
from pi_engine.table.activities.selftest.questions import Leave, StartSelfTest, caption
from pi_engine.table.model.selftest import SelfTest
from pi_engine.table.model.transient import Component
from pi_engine.text.messages import from_every_language, say, sentences
from pi_engine.web.setup.context import SetupContext, json_for_phone


class CheckRoutes:
    def __init__(self, context: SetupContext) -> None:
        self._machine, self._service = context.machine, context.service

    async def doctor(self, request: web.Request) -> web.Response:
        findings = [
            {
                "topic": from_every_language(finding.topic),
                "severity": finding.severity.lower(),
                "text": from_every_language(finding.text),
            }
            for finding in await asyncio.to_thread(self._machine.doctor)
        ]
        return json_for_phone(request, findings)

    async def self_test(self, request: web.Request) -> web.Response:
        """Starts the self-test, or with `?lamps` the lamp test, and says what the board shows."""
        if isinstance(self._service.state.saved.activity, StartSelfTest.during):
            self._service.feed(StartSelfTest(lamps="lamps" in request.query))
            await self._service.settled()
        if not isinstance(self._service.state.saved.activity, SelfTest):
            disk_fault = self._service.state.system.faults.get(Component.DISK)
            raise Refusal(disk_fault or say("The self-test starts from the lobby. Go there first."))
        words = caption(self._service.state.public)
        return json_for_phone(request, {"told": sentences(*words.lines)})

    async def stop_test(self, request: web.Request) -> web.Response:
        """Goes back to the lobby, which a phone with no seat cannot do from the game's page."""
        if isinstance(self._service.state.saved.activity, SelfTest):
            self._service.feed(Leave())
            await self._service.settled()
        if disk_fault := self._service.state.system.faults.get(Component.DISK):
            raise Refusal(disk_fault)
        return json_for_phone(request, {})
