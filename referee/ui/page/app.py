"""Puts the page's routes together."""

from pathlib import Path
from threading import Event
from typing import NamedTuple

import segno
from aiohttp import web

from referee.runtime.keeper import Keeper
from referee.runtime.table import Table
from referee.runtime.tape import Tape
from referee.runtime.trace import RightCall
from referee.ui.page.camera_routes import CameraRoutes
from referee.ui.page.feeds import Feeds
from referee.ui.page.game_routes import game_routes
from referee.ui.page.guard import add_safety_headers, guard
from referee.ui.page.lesson_routes import LessonRoutes
from referee.ui.page.paper_routes import paper_routes
from referee.ui.page.requests import LARGEST_REQUEST, Json, explain_failures, json_route
from referee.ui.page.text_routes import text_routes

STATIC = Path(__file__).with_name("static")

# Spelled out, since the Windows registry often calls JavaScript plain text, which browsers refuse to run.
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


class PageServer(NamedTuple):
    url: str
    share_url: str | None  # for a tablet; None unless shared and on a network
    viewer_came: Event


def make_app(
    table: Table, keeper: Keeper, token: str | None, tape: Tape | None, page: PageServer
) -> web.Application:
    def extras(_: Json) -> Json:
        code = page.share_url and segno.make(page.share_url).svg_data_uri(scale=8, light="#fff")
        return {"share": code and {"url": page.share_url, "qr": code}, "clips": tape is not None}

    app = web.Application(middlewares=[guard(token), explain_failures], client_max_size=LARGEST_REQUEST)
    app.on_response_prepare.append(add_safety_headers)
    app.add_routes([json_route("/command", table.command), json_route("/extras", extras)])
    if tape:
        saving = json_route("/clip", lambda _: {"path": str(tape.save_clip())})
        app.add_routes([saving, json_route("/clip/answer", tape.note_right_call, RightCall)])
    feeds = Feeds(table, page.viewer_came.set)
    app.on_shutdown.append(feeds.say_goodbye)
    app.add_routes([*feeds.routes(), *CameraRoutes(table).routes(), *LessonRoutes(table).routes()])
    app.add_routes([*game_routes(keeper), *paper_routes(table)])
    app.add_routes([*text_routes(STATIC / "index.html"), *_static_routes()])
    return app


def _static_routes() -> list[web.RouteDef]:
    """One route for each file, so that no request ever names a path on disk."""

    def route(url: str, path: Path) -> web.RouteDef:
        async def send(request: web.Request) -> web.Response:
            return web.Response(body=path.read_bytes(), headers={"Content-Type": CONTENT_TYPES[path.suffix]})

        return web.get(url, send)

    files = [path for path in STATIC.rglob("*") if path.suffix in CONTENT_TYPES]
    return [route(f"/static/{path.relative_to(STATIC).as_posix()}", path) for path in files]
