"""The set-up page's routes that show and save the settings and the cards' names."""

import asyncio
from typing import Any

from aiohttp import web
from msgspec import Struct

from pi_engine.bundle import bundled
from pi_engine.game.city import Kind, standard_city
from pi_engine.settings import choices
from pi_engine.settings.keys import BUDGETS
from pi_engine.settings.names import load_city, read_names
from pi_engine.settings.reader import layer_of, merged
from pi_engine.table.features.options import ResetPreferences
from pi_engine.text.catalogues import LANGUAGES
from pi_engine.text.messages import say
from pi_engine.web.setup.access import SetupAccess
from pi_engine.web.setup.context import SetupContext, json_for_phone, read_form
from pi_engine.web.setup.fields import sections

EXAMPLES = {
    "child-friendly": say("Child-friendly"),
    "german": LANGUAGES["de"],
    "french": LANGUAGES["fr"],
    "spanish": LANGUAGES["es"],
}


class ChoicesForm(Struct, frozen=True):
    values: dict[str, Any]
    names: dict[str, str]


class ChoicesRoutes:
    def __init__(self, context: SetupContext, access: SetupAccess) -> None:
        self._context, self._service, self._access = context, context.service, access

    async def in_force(self) -> ChoicesForm:
        """The choices as they apply now, with what players have set on their handhelds."""
        settings = await asyncio.to_thread(self._context.settings)
        values, changed = choices.values_of(settings), self._service.state.saved.preferences
        values |= {key: value for key, value in changed.items() if key in values}
        return ChoicesForm(values, choices.names_of(await asyncio.to_thread(load_city, settings)))

    async def text_of(self, wanted: ChoicesForm) -> str:
        """The file for these changes, if they can work. Whatever is left out stays as it is."""
        now, config = await self.in_force(), self._context.config
        values, names = now.values | wanted.values, now.names | wanted.names
        if values["kind"] != now.values["kind"] and choices.CURRENT not in wanted.values:
            del values[choices.CURRENT]  # Another board brings its own.
        return await asyncio.to_thread(choices.text_of, values, names, config)

    async def write(self, text: str) -> None:
        """Saves the file. Players' preferences give way to it, but only for its own keys."""
        await asyncio.to_thread(self._context.machine.save_settings, text)
        self._service.feed(ResetPreferences(tuple(choices.CHOICES)))
        await self._service.settled()

    async def show(self, request: web.Request) -> web.Response:
        now, offers = await self.in_force(), await asyncio.to_thread(self._offers)
        return json_for_phone(request, {"values": now.values, "names": now.names, **offers})

    async def save(self, request: web.Request) -> web.Response:
        text = await self.text_of(await read_form(request, ChoicesForm))
        self._access.check(request)
        await self.write(text)
        return await self.restart(request)

    async def restart(self, request: web.Request) -> web.Response:
        await self._access.restart(request)
        return json_for_phone(request, {})

    def _offers(self) -> dict[str, object]:
        """What the page needs to draw its fields and its ready-made choices."""
        layer, standard = layer_of(self._context.config), standard_city()
        file = merged(layer)
        sets = [(say("Standard"), standard)] + [
            (label, read_names(bundled("examples") / f"{name}.toml"))
            for name, label in EXAMPLES.items()
        ]
        return {
            "file": {"values": choices.values_of(file), "names": choices.names_of(load_city(file))},
            "sets": [{"label": label, "names": choices.names_of(city)} for label, city in sets],
            "cards": {kind: standard.of_kind(kind) for kind in Kind},
            "boards": {
                kind: {"sections": sections(kind, layer), "milliamps": budget.default}
                for kind, budget in BUDGETS.items()
            },
        }
