"""Reading what the page sends, and saying what was wrong with it."""

import asyncio
import json
import logging
from collections.abc import Callable
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from referee.errors import RefereeError, UsageError
from referee.match.settings import Json

LARGEST_REQUEST = 64 * 1024
LARGEST_PHOTO = 32 * 1024 * 1024
SECONDS_TO_SEND = 30

T = TypeVar("T")


@web.middleware
async def explain_failures(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except RefereeError as error:
        return web.json_response({"error": str(error)}, status=400 if isinstance(error, UsageError) else 409)
    except (web.HTTPException, ConnectionError):
        raise
    except Exception:
        logging.getLogger(__name__).exception("The page's request for %s failed", request.path)
        return web.json_response({"error": "That did not work. The terminal says more."}, status=500)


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


async def _json_body(request: web.Request) -> Json:
    if request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType()
    try:
        data = json.loads(await body(request, LARGEST_REQUEST))
        # NaN and half a character both parse, but could be neither shown nor saved.
        json.dumps(data, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        raise UsageError("The request is not valid JSON.") from None
    if not isinstance(data, dict):
        raise UsageError("The request must be a JSON object.")
    return data


def field(data: Json, name: str, kind: type[T]) -> T:
    value = data.get(name)
    if not isinstance(value, kind):
        raise UsageError(f"The request lacks a usable '{name}'.")
    return value


def json_route(path: str, work: Callable[[Json], object]) -> web.RouteDef:
    """A POST of JSON, answered with JSON. `work` runs on a thread, so it may take its time."""

    async def handle(request: web.Request) -> web.Response:
        return web.json_response(await asyncio.to_thread(work, await _json_body(request)) or {})

    return web.post(path, handle)
