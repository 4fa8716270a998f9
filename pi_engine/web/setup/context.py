"""What the set-up page works on, and how its routes read a form and send an answer."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

import msgspec
from aiohttp import web

from pi_engine.game.errors import Refusal
from pi_engine.hardware.system.machine import Machine
from pi_engine.settings.keys import Settings
from pi_engine.text import messages
from pi_engine.text.messages import Words, say
from pi_engine.web.backend import Backend
from pi_engine.web.files import phone_language
from pi_engine.web.routes import json_response

LONGEST_FORM = 32_768

Form = TypeVar("Form")


class SetupContext(msgspec.Struct, frozen=True):
    service: Backend
    machine: Machine
    config: Path | None
    settings: Callable[[], Settings]
    """Reads the settings as they will be at the next start."""
    enabled: bool


def json_for_phone(request: web.Request, value: object, status: int = 200) -> web.Response:
    """Answers with JSON, whose messages are in the phone's language."""
    return json_response(value, phone_language(request), status)


def download(
    request: web.Request, body: bytes, name: str, kind: str, left_out: Words | None
) -> web.Response:
    """Answers with a file to save under this name. The header `Left-Out` says what it lacks."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    if left_out:
        headers["Left-Out"] = quote(messages.in_words(left_out, phone_language(request)))
    return web.Response(body=body, content_type=kind, headers=headers)


async def read_form(request: web.Request, kind: type[Form]) -> Form:
    """Decodes the request's JSON body, or refuses it."""
    try:
        body = await request.clone(client_max_size=LONGEST_FORM).read()
        return msgspec.json.decode(body, type=kind)
    except (ValueError, RecursionError, web.HTTPRequestEntityTooLarge):
        raise Refusal(
            say("The table cannot read that. Look for a field that is too long.")
        ) from None
