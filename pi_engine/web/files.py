"""The pages, each in its reader's language, and the files that they load."""

import asyncio
import json
import zlib
from base64 import b64encode
from collections.abc import Callable, Set
from functools import cache, partial
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from pi_engine.text import pages
from pi_engine.text.catalogues import LANGUAGES, best
from pi_engine.web.backend import SERVICE

STATIC = Path(__file__).parent / "static"
ART = Path(__file__).parent.parent / "art"


def table_language(request: web.Request) -> str:
    return request.app[SERVICE].state.config.language


def phone_language(request: web.Request) -> str:
    """The one that was chosen on this phone, else its browser's, else the table's."""
    slot = request.query.get("slot")
    chosen = request.cookies.get(f"language.{slot}" if slot else "language")
    wishes = request.headers.get("Accept-Language", "").split(",")
    return best(chosen, *(wish.partition(";")[0] for wish in wishes)) or table_language(request)


def static_page(name: str, language_of: Callable[[web.Request], str] = table_language) -> Handler:
    async def serve(request: web.Request) -> web.Response:
        language = language_of(request)
        page, words = await asyncio.to_thread(_translated, name, language)
        facts = {
            "words": words,
            "languages": LANGUAGES,
            "edition": await _edition(request),
            "cards": request.app[SERVICE].state.city.cards,
        }
        data = json.dumps(facts, ensure_ascii=False).replace("<", r"\u003c")
        script = f'<script type="application/json" id="facts">{data}</script>'
        return web.Response(
            text=page.replace("</head>", f"{script}</head>"), content_type="text/html"
        )

    return serve


async def edition(request: web.Request) -> web.Response:
    return web.Response(text=await _edition(request))


async def _edition(request: web.Request) -> str:
    """A page that was loaded under another edition loads itself again."""
    return f"{await asyncio.to_thread(_checksum):x}-{table_language(request)}"


@cache
def _checksum() -> int:
    files = sorted(STATIC.rglob("*.*"))
    return zlib.crc32(b"".join(path.read_bytes() for path in files))


@cache
def _translated(name: str, language: str) -> tuple[str, dict[str, object]]:
    page = pages.translate_html((STATIC / name).read_text("utf-8"), language)
    scripts = (path.read_text("utf-8") for path in STATIC.rglob("*.js"))
    page = page.replace('<html lang="en"', f'<html lang="{language}"')
    return page, pages.translations(scripts, language)


async def art(request: web.Request) -> web.Response:
    """Every drawing at once. A browser never asks again for one that poor Wi-Fi has lost."""
    return web.Response(text=await asyncio.to_thread(_drawings), content_type="text/css")


def _drawings() -> str:
    coded = {path.stem: b64encode(path.read_bytes()).decode() for path in ART.glob("*.svg")}
    rules = (f"--art-{name}:url(data:image/svg+xml;base64,{svg});" for name, svg in coded.items())
    return f":root{{{''.join(rules)}}}\n"


async def _file(paths: Set[str], request: web.Request) -> web.FileResponse:
    if request.path not in paths:
        raise web.HTTPNotFound
    folder = STATIC if request.match_info["folder"] == STATIC.name else ART
    response = web.FileResponse(folder / request.match_info["file"])
    # This turns sendfile off, which raises if the browser has just left.
    response.enable_compression(web.ContentCoding.identity)
    return response


def routes() -> list[web.RouteDef]:
    """A request picks from a list. With `web.static`, too long a name would log a traceback."""
    paths = {
        f"/{path.relative_to(folder.parent).as_posix()}"
        for folder in (STATIC, ART)
        for path in folder.rglob("*")
        if path.suffix in (".js", ".css", ".svg")
    }
    files = web.get("/{folder:static|art}/{file:.+}", partial(_file, paths))
    return [web.get("/edition", edition), web.get("/art.css", art), files]
