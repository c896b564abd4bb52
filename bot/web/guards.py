"""What keeps other sites out of every page and form."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.web.pages import HUB

PROBE = "/healthz"
SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "media-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@web.middleware
async def refuse_other_hosts(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Against DNS rebinding, in which another site points a name of its own at this server."""
    hub = request.app[HUB]
    ours = ("localhost", hub.settings.host.lower(), urlsplit(hub.site.url).hostname)
    if request.path != PROBE and not _is_ours(request.host, ours):
        raise web.HTTPMisdirectedRequest(
            text="Rebut does not answer to this name. Set REBUT_PUBLIC_URL to its address."
        )
    return await handler(request)


@web.middleware
async def refuse_other_sites(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Browsers say where a request began, so forms need no token. Only a POST may change things."""
    if request.method not in SAFE_METHODS and _is_cross_origin(request):
        raise web.HTTPForbidden(text="That request came from another site.")
    return await handler(request)


async def add_security_headers(request: web.Request, response: web.StreamResponse) -> None:
    caching = "no-cache" if request.path.startswith("/static/") else "no-store"
    for name, value in (SECURITY_HEADERS | {"Cache-Control": caching}).items():
        response.headers.setdefault(name, value)


def _is_ours(host: str, names: tuple[str | None, ...]) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in names or bool(ip_address(name))  # an address cannot be rebound
    except ValueError:
        return False


def _is_cross_origin(request: web.Request) -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("Origin")  # all that is sent over plain HTTP beyond loopback
    return origin not in (None, request.app[HUB].site.url, f"{request.scheme}://{request.host}")
