"""The set-up page's routes that download a backup and restore one."""

import asyncio
import secrets
from collections.abc import Awaitable
from contextlib import suppress
from datetime import date
from pathlib import Path

from aiohttp import web

from pi_engine.game.errors import Refusal
from pi_engine.settings.choices import BUILD, CHOICES, CURRENT
from pi_engine.settings.keys import BUDGETS
from pi_engine.settings.toml_file import BadSettings
from pi_engine.storage import backup
from pi_engine.storage.database import need_room
from pi_engine.storage.faults import explained
from pi_engine.storage.repair import rebuild
from pi_engine.text.messages import Words, as_json, listed, say, say_counted, sentences
from pi_engine.web.files import phone_language
from pi_engine.web.setup.access import SetupAccess
from pi_engine.web.setup.choices import ChoicesForm, ChoicesRoutes
from pi_engine.web.setup.context import SetupContext, download, json_for_phone
from pi_engine.worker import run_apart

STALL_SECONDS = 30.0
"""An upload that sends nothing for so long is given up."""
KEEP_ALIVE_SECONDS = 20.0
"""A browser gives up a request that is silent for a minute, and a large backup takes longer."""
MOST_NAMED = 10

CUT_OFF = say("The upload stopped halfway. Nothing was changed. Try again.")
BOARD_KEPT = say("The board, its current and its wiring stay as they were.")
TRY_A_REPAIR = say("Restart the table, which repairs what it can, and download a backup again.")
LATER = say("A game has begun, so it takes effect when the table next starts.")


class BackupRoutes:
    """Downloads and restores. A restore's games are taken in at the table's next start."""

    def __init__(self, context: SetupContext, access: SetupAccess, choices: ChoicesRoutes) -> None:
        self._access, self._choices, self._folder = access, choices, context.service.folder
        self._one_restore_at_a_time = asyncio.Lock()
        with suppress(OSError, Refusal):  # What a power cut left behind.
            backup.discard(self._folder)
            for upload in self._folder.glob("upload-*"):
                upload.unlink()

    async def download(self, request: web.Request) -> web.Response:
        """Sends a backup, and says which games it lacks, if any."""
        now = await self._choices.in_force()
        packed, left_out = await asyncio.to_thread(backup.pack, self._folder, now.values, now.names)
        name = f"pi-table-{date.today()}.backup"
        warning = _lacking(left_out)
        if warning and rebuild.is_requested(self._folder):
            warning = sentences(warning, TRY_A_REPAIR)
        return download(request, packed, name, "application/octet-stream", warning)

    async def restore(self, request: web.Request) -> web.StreamResponse:
        """Restores the uploaded backup and restarts. With `?board`, its board and wiring too."""
        upload = self._folder / f"upload-{secrets.token_hex(4)}"
        try:
            await _receive(request, upload)
            return await _answer_slowly(request, self._restore(request, upload))
        finally:
            with suppress(OSError):
                upload.unlink()

    async def _restore(self, request: web.Request, upload: Path) -> dict[str, object]:
        """Checks and stages the backup. It goes on even if the session or the connection ends."""
        with_board = "board" in request.query
        heading = await asyncio.to_thread(backup.heading_of, upload)
        async with self._one_restore_at_a_time:
            try:
                games, unplayable = await run_apart(backup.unpack, upload, self._folder, with_board)
                text, unfit = await self._settings_from(heading, with_board)
                with explained():
                    await self._choices.write(text)
                backup.adopt(self._folder)
            finally:
                backup.discard(self._folder)
        restarts = not self._access.obstacle()
        if restarts:
            await self._access.restart(request)
        told = sentences(
            say_counted(
                "The backup is restored. It holds {n} game.",
                "The backup is restored. It holds {n} games.",
                games,
            ),
            _lacking(sorted(heading.left_out + unplayable)),
            say("These do not suit this table, and stay as they were: {keys}.", keys=listed(unfit))
            if unfit
            else None,
            None if with_board else BOARD_KEPT,
            None if restarts else LATER,
        )
        return {"told": told, "restarts": restarts}

    async def _settings_from(
        self, heading: backup.Heading, with_board: bool
    ) -> tuple[str, list[Words]]:
        """The settings file with as many of the backup's choices as work, and the others' names."""
        wanted = {key: v for key, v in heading.values.items() if with_board or key not in BUILD}
        with suppress(BadSettings):
            return await self._choices.text_of(ChoicesForm(wanted, heading.names)), []
        taken, unfit = ChoicesForm({}, {}), list[Words]()
        parts: list[tuple[Words, dict[str, object], dict[str, str]]]
        parts = [
            (key.control.label, _by_itself(name, wanted[name]), {})
            for name, key in CHOICES.items()
            if key.control and name in wanted
        ]
        parts.append((say("Names on the cards"), {}, heading.names))
        for label, values, names in parts:
            trial = ChoicesForm(taken.values | values, names)
            try:
                await self._choices.text_of(trial)
                taken = trial
            except BadSettings:
                unfit.append(label)
        return await self._choices.text_of(taken), unfit


def _by_itself(name: str, value: object) -> dict[str, object]:
    """One choice as a change that can be tried alone: a board needs a current that it allows."""
    for kind, budget in BUDGETS.items():
        if (name, value) == ("kind", kind):
            return {name: kind, CURRENT: budget.default}
    return {name: value}


def _lacking(numbers: list[int]) -> Words | None:
    """A warning that names these games, if there are any."""
    if not numbers:
        return None
    return say_counted(
        "{n} game is damaged, and is left out: {numbers}.",
        "{n} games are damaged, and are left out: {numbers}.",
        len(numbers),
        numbers=", ".join(map(str, numbers[:MOST_NAMED])) + "…" * (len(numbers) > MOST_NAMED),
    )


async def _receive(request: web.Request, path: Path) -> None:
    """Writes the request's body to a file."""
    if (request.content_length or 0) > backup.LARGEST_BACKUP:
        raise backup.BadBackup(backup.TOO_LARGE)
    with explained(), path.open("wb") as file:
        while chunk := await _next_chunk(request):
            if file.tell() + len(chunk) > backup.LARGEST_BACKUP:
                raise backup.BadBackup(backup.TOO_LARGE)
            need_room(path.parent, max((request.content_length or 0) - file.tell(), len(chunk)))
            await asyncio.to_thread(file.write, chunk)


async def _next_chunk(request: web.Request) -> bytes:
    try:
        return await asyncio.wait_for(request.content.readany(), STALL_SECONDS)
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise Refusal(CUT_OFF) from None


async def _answer_slowly(
    request: web.Request, work: Awaitable[dict[str, object]]
) -> web.StreamResponse:
    """Answers with the work's result as JSON, after blank lines that keep the browser waiting.

    Once those have begun the status is sent, so a refusal can only come as a `reason` in the body.
    """
    response = web.StreamResponse(headers={"Content-Type": "application/json"})

    async def keep_alive() -> None:
        with suppress(ConnectionError):
            while True:
                await asyncio.sleep(KEEP_ALIVE_SECONDS)
                await response.prepare(request)
                await response.write(b"\n")

    keeping_alive = asyncio.create_task(keep_alive())
    try:
        result = await work
    except Refusal as refusal:
        if not response.prepared:
            raise
        result = {"reason": refusal.words}
    finally:
        keeping_alive.cancel()
    if not response.prepared:
        return json_for_phone(request, result)
    with suppress(ConnectionError):
        await response.write(as_json(result, phone_language(request)))
    return response
