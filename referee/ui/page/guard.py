"""The page shows children, so other websites get nothing of it."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from referee.ui.language import words
from referee.ui.page.access import ACCESS

SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; connect-src 'self' {socket}://{host}; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cache-Control": "no-store",
}


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    access = request.config_dict[ACCESS]
    if not _is_our_host(request.headers.get("Host", ""), shared=access.plain_sharing or request.secure):
        raise web.HTTPForbidden(text=words()("page.server.wrong_address"))
    if not _is_from_our_page(request):
        raise web.HTTPForbidden(text=words()("page.server.stranger"))
    access.admit(request)
    return await handler(request)


async def add_safety_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Older Safari does not count a WebSocket as 'self', so the policy names the host.
    host = request.headers.get("Host", "")
    host = host if _is_our_host(host, shared=True) and "[" not in host else "localhost"
    for name, value in SAFETY_HEADERS.items():
        response.headers[name] = value.format(host=host, socket="wss" if request.secure else "ws")


def _is_our_host(host: str, shared: bool) -> bool:
    """A website can point its own name at this machine, so no name but localhost is accepted."""
    try:
        parts = urlsplit(f"//{host}")
        if parts.netloc != host or "@" in host or parts.port == 0:
            return False
        return parts.hostname == "localhost" or ip_address(parts.hostname or "").is_loopback or shared
    except ValueError:
        return False


def _is_from_our_page(request: web.Request) -> bool:
    origin = request.headers.get("Origin")
    if origin is not None:
        return origin == f"{request.scheme}://{request.headers['Host']}"
    if request.method not in ("GET", "HEAD") or "Upgrade" in request.headers:
        return False  # a browser always names the origin of these
    # A link from elsewhere may lead to a front door, which holds nothing of the game.
    is_door = request.path.endswith("/")
    return is_door or request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
