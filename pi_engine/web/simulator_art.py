"""The token board's printed parts and where they lie, for the simulator's page."""

import asyncio
import json
from functools import lru_cache
from typing import Any

from aiohttp import web

from pi_engine.game.city import City, Kind
from pi_engine.lights.scene import LOCATIONS
from pi_engine.lights.tokens.layout import LAMPS, Plan
from pi_engine.settings.keys import Print
from pi_engine.web.backend import SERVICE
from pi_engine.web.files import STATIC

APPEARANCE = json.loads((STATIC / "sim" / "windows.json").read_bytes())
"""How the windows look, lit and unlit. `make light` writes it."""


def plan() -> dict[str, Any]:
    """Where the windows, tiles and buttons lie, in millimetres."""
    plan, button = Plan(), Print().button_mm
    locations = [
        {
            "block": plan.brick(at),
            "suspect": plan.place(at, Kind.SUSPECT),
            "button": plan.place(at, Kind.LOCATION)._replace(width=button, height=button),
            "crime": plan.place(at, Kind.CRIME),
        }
        for at in range(LOCATIONS)
    ]
    windows = [plan.window(lamp) for lamp in LAMPS]
    return {
        "size": plan.size,
        "pitch": plan.pitch,
        "windows": windows,
        "locations": locations,
        "appearance": APPEARANCE,
    }


async def printed_part(request: web.Request) -> web.Response:
    """An SVG of the board's top, or of one tile."""
    state, name = request.app[SERVICE].state, request.match_info["name"]
    drawing = await asyncio.to_thread(_drawn, name, state.city, state.config.language)
    return web.Response(text=drawing, content_type="image/svg+xml")


# Drawing the top takes longer than all else that the page loads.
@lru_cache(maxsize=32)
def _drawn(name: str, city: City, language: str) -> str:
    # Slow to import.
    from pi_engine.printing.tokens.tiles import tile_svg
    from pi_engine.printing.tokens.top import top_svg

    if name == "top":
        return top_svg(city, language)
    for kind in (Kind.SUSPECT, Kind.CRIME):
        for number in (None, *range(len(city.of_kind(kind)))):
            if name == f"{kind}-{'blank' if number is None else number}":
                return tile_svg(city, kind, number, language)
    raise web.HTTPNotFound
