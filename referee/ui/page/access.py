"""What each screen may see and do. A token in its address, and then in a cookie, gives it a role."""

import secrets
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import get_args

from aiohttp import web

from referee.messages.state import Role
from referee.ui.language import words

COOKIE_SECONDS = 30 * 24 * 3600  # a tablet that closes its browser comes back as it was


def at_least(role: Role, needed: Role) -> bool:
    return get_args(Role).index(role) >= get_args(Role).index(needed)


@dataclass
class Access:
    owner_token: str | None  # None when the plain listener is this computer's alone, and needs none
    guest_tokens: dict[str, str]  # by the path of the table that each opens
    guest_role: Role
    plain_sharing: bool = False
    guests_came: bool = field(default=False, init=False)

    def role(self, request: web.Request) -> Role:
        if self.owner_token is None and not request.secure:
            return "owner"
        for cookie, _, token, role in self._keys(request):
            if same(request.cookies.get(cookie, ""), token):
                return role
        return "stranger"

    def admit(self, request: web.Request) -> None:
        """Swaps a token for a cookie, since the address bar may be on a projector."""
        for cookie, path, token, _ in self._keys(request):
            if request.path == path and same(request.query.get("token", ""), token):
                self.guests_came |= token != self.owner_token
                welcome = web.HTTPSeeOther(path)
                welcome.set_cookie(
                    cookie, token, path=path, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax"
                )
                raise welcome

    def _keys(self, request: web.Request) -> list[tuple[str, str, str, Role]]:
        # Cookies ignore ports, and two referees on one machine have different tokens.
        cookie = f"referee-{request.url.port}"
        keys: list[tuple[str, str, str, Role]] = []
        if self.owner_token:
            keys.append((cookie, "/", self.owner_token, "owner"))
        tables = [(path, token) for path, token in self.guest_tokens.items() if request.path.startswith(path)]
        return keys + [(f"{cookie}-guest", path, token, self.guest_role) for path, token in tables]


ACCESS = web.AppKey("access", Access)


def role_of(request: web.Request) -> Role:
    """As it is now: the owner may change it while a socket is open."""
    return request.config_dict[ACCESS].role(request)


def demand(role: Role, needed: Role) -> None:
    if role == "stranger":
        raise web.HTTPForbidden(text=words()("page.server.no_token"))
    if not at_least(role, needed):
        whom = "page.server.ask_teacher" if role == "pupil" else "page.server.ask_owner"
        raise web.HTTPForbidden(text=words()(whom))


def open_to(needed: Role, routes: Iterable[web.RouteDef]) -> list[web.RouteDef]:
    return [_checked(route, lambda request: demand(role_of(request), needed)) for route in routes]


def rationed(route: web.RouteDef, per_second: float) -> web.RouteDef:
    """For all guests together, so that one table's flood leaves the processor to the others."""
    allowance = Allowance(per_second, burst=max(10, 2 * per_second))
    return _checked(route, lambda request: None if role_of(request) == "owner" else allowance.spend())


def _checked(route: web.RouteDef, check: Callable[[web.Request], None]) -> web.RouteDef:
    async def handle(request: web.Request) -> web.StreamResponse:
        check(request)
        return await route.handler(request)

    return web.RouteDef(route.method, route.path, handle, route.kwargs)


def same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


class Allowance:
    """A token bucket."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._left, self._counted_at = burst, time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._left < 1:
            raise web.HTTPTooManyRequests(text=words()("page.server.too_fast"))
        self._left -= 1

    def refund(self) -> None:
        self._left += 1
