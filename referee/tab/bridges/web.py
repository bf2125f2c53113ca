"""The part of `aiohttp` that the page's routes use. Requests come from this tab's own page, as messages."""

import json
import re
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from http import HTTPStatus
from types import SimpleNamespace
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

web = sys.modules[__name__]
__path__: list[str] = []  # it stands for the package too
WSCloseCode = SimpleNamespace(GOING_AWAY=1001)


class Request:
    secure = False

    def __init__(self, method: str, url: str, headers: dict[str, str], body: Any, line: Any) -> None:
        """`line` leads back to the page, for a socket."""
        self.method, self.headers, self._body, self.line = method, headers, body, line
        self.path, _, query = url.partition("?")
        self.query = dict(parse_qsl(query, keep_blank_values=True))
        self.cookies = dict(re.findall(r"([^=; ]+)=([^;]*)", headers.get("Cookie", "")))
        self.content_type, self.content_length = headers.get("Content-Type", ""), len(body)
        self.config_dict: dict[Any, Any] = {}

    def clone(self, **_: object) -> "Request":
        return self

    async def read(self) -> Any:
        return self._body


@dataclass
class Response:
    body: bytes = b""
    text: str | None = None
    status: int = 200
    content_type: str = "text/plain"
    headers: dict[str, str] = field(default_factory=dict)


def json_response(data: object, status: int = 200) -> Response:
    return Response(text=json.dumps(data), status=status, content_type="application/json")


class WebSocketResponse(Response):
    def __init__(self, **_: object) -> None:
        super().__init__(status=HTTPStatus.SWITCHING_PROTOCOLS)

    async def prepare(self, request: Request) -> None:
        self._line = request.line
        self._line.accept()

    async def __aiter__(self) -> AsyncIterator[Any]:
        while isinstance(said := await self._line.hear(), str):
            yield SimpleNamespace(data=said)

    async def send_json(self, data: object) -> None:
        self._line.say(json.dumps(data))

    async def send_bytes(self, data: bytes) -> None:
        self._line.say(data)


class HTTPException(Exception):
    status: int

    def __init__(self, *_: object, text: str = "") -> None:
        self.text = text


class RequestPayloadError(Exception):
    pass


@cache
def __getattr__(name: str) -> type[HTTPException]:
    """HTTPForbidden and its kind."""
    status = HTTPStatus.__members__.get(
        re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name.removeprefix("HTTP")).upper()
    )
    if status is None:
        raise AttributeError(f"A browser tab has no aiohttp.web.{name}")
    return type(name, (HTTPException,), {"status": status.value})


class RouteDef(NamedTuple):
    method: str
    path: str
    handler: Callable[[Request], Awaitable[Response]]
    kwargs: object = None


get, post = partial(RouteDef, "GET"), partial(RouteDef, "POST")


def middleware(wrapper: Any) -> Any:
    return wrapper


def AppKey(name: str, _: type) -> str:
    return name


class Application(dict[str, Any]):
    def __init__(self, middlewares: list[Any]) -> None:
        self.on_shutdown: list[object] = []
        self._middlewares, self._handlers = middlewares, dict[tuple[str, str], Any]()

    def add_routes(self, routes: Iterable[RouteDef]) -> None:
        self._handlers |= {(route.method, route.path): route.handler for route in routes}

    async def answer(self, request: Request) -> Response:
        if not (handler := self._handlers.get((request.method, request.path))):
            return Response(status=HTTPStatus.NOT_FOUND.value)
        request.config_dict = self
        for wrapper in reversed(self._middlewares):
            handler = partial(wrapper, handler=handler)
        try:
            return await handler(request)
        except HTTPException as refusal:
            return Response(text=refusal.text, status=refusal.status)
