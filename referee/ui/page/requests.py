"""Reading what the page sends, and saying what was wrong with it."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from referee.errors import RefereeError, UsageError, faulty_field, refusal
from referee.ui.language import answer_in, words

LARGEST_REQUEST = 64 * 1024
SECONDS_TO_SEND = 30
_DOWNLOADS = {"pdf": "application/pdf", "csv": "text/csv", "json": "application/json"}

T = TypeVar("T")


class Named(msgspec.Struct):
    name: str


@web.middleware
async def in_their_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    answer_in(request.cookies.get("referee-language"), request.headers.get("Accept-Language", ""))
    return await handler(request)


@web.middleware
async def explain_failures(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except RefereeError as error:
        status = 400 if isinstance(error, UsageError) else 409
        return web.json_response({"error": words().say(error.phrase)}, status=status)
    except (web.HTTPException, ConnectionError):
        raise
    except Exception:
        logging.getLogger(__name__).exception("The page's request for %s failed", request.path)
        return web.json_response({"error": words()("page.server.failed")}, status=500)


async def body(request: web.Request, largest: int) -> bytes:
    """The request's bytes. One that says it is too long is refused before any of it is read."""
    if (request.content_length or 0) > largest:
        raise web.HTTPRequestEntityTooLarge(largest, request.content_length or 0)
    try:
        return await asyncio.wait_for(request.clone(client_max_size=largest).read(), SECONDS_TO_SEND)
    except asyncio.TimeoutError:
        raise web.HTTPRequestTimeout() from None
    except web.RequestPayloadError:
        raise web.HTTPBadRequest() from None


def query(request: web.Request, kind: type[T]) -> T:
    try:
        return msgspec.convert(dict(request.query), kind, strict=False)
    except msgspec.ValidationError as error:
        raise refusal("bad_command", field=faulty_field(error)) from None


async def json_body(request: web.Request, kind: Any = dict) -> Any:
    if request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType()
    try:
        return msgspec.json.decode(await body(request, LARGEST_REQUEST), type=kind)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        name = faulty_field(error) if isinstance(error, msgspec.ValidationError) else ""
        raise refusal("bad_command" if name else "no_such_command", field=name[:40]) from None


def json_route(path: str, work: Callable[[Any], object], kind: Any = dict) -> web.RouteDef:
    """A POST of a `kind`, answered with JSON. `work` runs on a thread, so it may take its time."""

    async def handle(request: web.Request) -> web.Response:
        return await _answer(work, await json_body(request, kind))

    return web.post(path, handle)


def file_route(path: str, work: Callable[[bytes, str], object], largest: int) -> web.RouteDef:
    """The same for a file, whose content and name `work` gets."""

    async def handle(request: web.Request) -> web.Response:
        return await _answer(work, bytes(await body(request, largest)), request.query.get("name", ""))

    return web.post(path, handle)


async def _answer(work: Callable[..., object], *given: object) -> web.Response:
    return web.json_response(words().render(await asyncio.to_thread(work, *given) or {}))


def attachment(content: bytes, stem: str, kind: str, *more: str) -> web.Response:
    """A download. `more` parts of its name may be in any script, which an old browser leaves out."""
    names = f"filename=\"{stem}.{kind}\"; filename*=UTF-8''{quote('-'.join([stem, *more]))}.{kind}"
    headers = {"Content-Type": _DOWNLOADS[kind], "Content-Disposition": f"attachment; {names}"}
    return web.Response(body=content, headers=headers)
