"""Port 80: the bare address, and phones that ask whether the hotspot is online."""

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from pi_engine.settings.keys import EVERY_ADDRESS, Network
from pi_engine.web.guards import HOST, host_of

# systemd/probes.conf points these names at the table. A phone that is told no would open the game
# in a sign-in window, which forgets its seat, or would leave the Wi-Fi.
_SUCCESS = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
PROBES = {
    ("captive.apple.com", "/"): _SUCCESS,
    ("captive.apple.com", "/hotspot-detect.html"): _SUCCESS,
    ("connectivitycheck.gstatic.com", "/generate_204"): None,
    ("play.googleapis.com", "/generate_204"): None,
    ("www.google.com", "/gen_204"): None,
    ("www.msftconnecttest.com", "/connecttest.txt"): "Microsoft Connect Test",
}


def port_80_middleware(port_80: int, network: Network) -> Middleware:
    """Answers probes and redirects pages that arrive on that port. Other requests pass."""

    @web.middleware
    async def handle(request: web.Request, handler: Handler) -> web.StreamResponse:
        address, port = request.get_extra_info("sockname", (None, None))[:2]
        if port != port_80:
            return await handler(request)
        if network.host not in (*EVERY_ADDRESS, address):
            raise web.HTTPForbidden(text="The table's settings keep it off this network.\n")
        host = HOST.fullmatch(host_of(request))
        if host and (probe := (host["name"], request.path)) in PROBES:
            return _online(PROBES[probe])
        is_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if host and is_page and network.port not in (port_80, 0):
            # A browser keeps its seat for one port only, so pages always open on the same.
            there = f"http://{host['name']}:{network.port}{request.rel_url}"
            raise web.HTTPTemporaryRedirect(there)
        return await handler(request)

    return handle


def _online(text: str | None) -> web.Response:
    if text is None:
        return web.Response(status=204)
    return web.Response(text=text, content_type="text/html" if "<" in text else "text/plain")
