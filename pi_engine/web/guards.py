"""Who may talk to the table over HTTP, and what its pages may do."""

import re
from ipaddress import ip_address

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

HOME_SUFFIXES = (".local", ".lan", ".home.arpa", ".localhost")
PLAIN_HOST = re.compile(r"[a-zA-Z0-9.:-]+")
POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'self'; base-uri 'none'"
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


@web.middleware
async def own_pages_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuses another site's page, also one that has pointed its own name at the table."""
    if not _is_local_name(request.host):
        raise web.HTTPForbidden(text="Open the table by its numeric address or its .local name.\n")
    origin = request.headers.get("Origin")
    foreign = origin is not None and origin.lower() != f"http://{request.host.lower()}"
    embedded = request.headers.get("Sec-Fetch-Dest", "document") != "document"
    if foreign or (
        embedded and request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    ):
        raise web.HTTPForbidden(text="Requests from another site's page are refused.\n")
    return await handler(request)


def _is_local_name(host: str) -> bool:
    try:
        name = (URL(f"http://{host}").host or "").rstrip(".")
    except ValueError:
        return False
    return "." not in name or name.endswith(HOME_SUFFIXES) or _is_address(name)


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_address(host) and ip_address(host).is_loopback)


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Older Safari does not count a page's own WebSocket as 'self'.
    sockets = f" ws://{request.host}" if PLAIN_HOST.fullmatch(request.host) else ""
    response.headers["Content-Security-Policy"] = f"{POLICY}; connect-src 'self'{sockets}"
    response.headers.update(HEADERS)
