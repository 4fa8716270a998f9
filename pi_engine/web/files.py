"""The pages' files. A request can only pick from a list, so no path of its making is opened."""

import asyncio
import zlib
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

STATIC = Path(__file__).parent / "static"
ART = Path(__file__).parent.parent / "art"
# Not `mimetypes`, which takes the system's word that a script is plain text.
TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


def static_page(name: str) -> Handler:
    return _serving(STATIC / name)


def routes() -> list[web.RouteDef]:
    return [
        web.get(f"/{folder.name}/{path.relative_to(folder).as_posix()}", _serving(path))
        for folder in (STATIC, ART)
        for path in folder.rglob("*")
        if path.suffix in TYPES
    ]


def _serving(path: Path) -> Handler:
    async def serve(request: web.Request) -> web.Response:
        body = await asyncio.to_thread(path.read_bytes)
        headers = {"ETag": f'"{zlib.crc32(body):x}"'}
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return web.Response(status=304, headers=headers)
        kind = TYPES[path.suffix]
        return web.Response(body=body, content_type=kind, charset="utf-8", headers=headers)

    return serve
