"""Who may use the page. It shows children, so other websites and other machines get nothing."""

import secrets
from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from referee.text import ENGLISH

SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; connect-src 'self' ws://{host}; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cache-Control": "no-store",
}


def guard(token: str | None) -> Middleware:
    """Refuse strangers. With a token the page is on the home network, and everyone must show it."""

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not _is_our_host(request.headers.get("Host", ""), shared=token is not None):
            raise web.HTTPForbidden(text=ENGLISH("page.server.wrong_address"))
        if not _is_from_our_page(request):
            raise web.HTTPForbidden(text=ENGLISH("page.server.stranger"))
        if token is not None:
            _demand(token, request)
        return await handler(request)

    return check


async def add_safety_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Older Safari does not count a WebSocket as 'self', so the policy names the host.
    host = request.headers.get("Host", "")
    host = host if _is_our_host(host, shared=True) and "[" not in host else "localhost"
    for name, value in SAFETY_HEADERS.items():
        response.headers[name] = value.format(host=host)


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
        return origin == f"http://{request.headers['Host']}"
    if request.method not in ("GET", "HEAD") or "Upgrade" in request.headers:
        return False  # a browser always names the origin of these
    # A link from elsewhere may lead to the front door, which holds nothing of the game.
    return request.path == "/" or request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")


def _demand(token: str, request: web.Request) -> None:
    # Cookies ignore ports, and two referees on one machine have different tokens.
    cookie = f"referee-{request.url.port}"
    if request.path == "/" and _same(request.query.get("token", ""), token):
        # Take the token out of the address bar, which may be on a projector.
        welcome = web.HTTPSeeOther("/")
        welcome.set_cookie(cookie, token, httponly=True, samesite="Lax")
        raise welcome
    if not _same(request.cookies.get(cookie, ""), token):
        raise web.HTTPForbidden(text=ENGLISH("page.server.no_token"))


def _same(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())
