"""Puts a table's routes together, each for the screens that may use it."""

import asyncio
from collections.abc import Callable
from threading import Event

from aiohttp import web

from referee.messages import commands
from referee.messages.state import Role
from referee.runtime.keeper import Keeper
from referee.runtime.table import Table, parsed
from referee.runtime.tape import Tape
from referee.runtime.trace import RightCall
from referee.ui.page.access import demand, open_to, rationed, role_of
from referee.ui.page.camera_routes import CameraRoutes
from referee.ui.page.feeds import Feeds
from referee.ui.page.game_routes import game_routes
from referee.ui.page.hearing_routes import add_hearing
from referee.ui.page.lesson_routes import LessonRoutes
from referee.ui.page.level_routes import level_routes
from referee.ui.page.paper_routes import game_report_route, printing_routes, report_routes
from referee.ui.page.requests import json_body, json_route
from referee.ui.page.static_routes import html_page
from referee.ui.page.uploads import upload_route

REQUESTS_A_SECOND = 10  # of each kind


def add_table(
    app: web.Application,
    table: Table,
    keeper: Keeper,
    tape: Tape | None = None,
    stops_for_good: Callable[[], bool] = lambda: True,
    hears: bool = True,
) -> Event:
    """The event is set once somebody opens the table's page."""

    async def front_door(_: web.Request) -> web.Response:
        return html_page("index.html")

    async def command(request: web.Request) -> web.Response:
        data = await json_body(request)
        demand(role_of(request), _role_for(parsed(data), table.surroundings.teacher_holds))
        await asyncio.to_thread(table.command, data)
        return web.json_response({})

    viewer_came = Event()
    feeds, camera = Feeds(table, viewer_came.set), CameraRoutes(table)
    app.on_shutdown.append(lambda _: feeds.close(stops_for_good()))
    playing = [web.get("/", front_door), web.post("/command", command), game_report_route(table)]
    playing = [rationed(route, REQUESTS_A_SECOND) for route in (*playing, *feeds.routes())]
    setting_up = [*camera.routes(), *LessonRoutes(table).routes(), *printing_routes(table)]
    setting_up += level_routes(table, keeper.tutor)
    if tape:
        setting_up.append(json_route("/clip", lambda _: {"path": str(tape.save_clip())}))
        setting_up.append(json_route("/clip/answer", tape.note_right_call, RightCall))
    table.update(clips=tape is not None)
    app.add_routes(open_to("pupil", [*playing, upload_route(table), camera.check_route()]))
    app.add_routes(open_to("family", setting_up))
    app.add_routes(open_to("owner", [*game_routes(keeper), *report_routes(table)]))
    if hears:
        add_hearing(app, table)
    return viewer_came


def _role_for(command: commands.Command, teacher_holds: bool) -> Role:
    match command:
        case commands.Quit():
            return "owner"
        case commands.BeginDrill("quiz"):  # it changes a level
            return "family"
        case commands.EnterTurn() | commands.KeepPlaying() | commands.NewGame() if teacher_holds:
            return "owner"
        case commands.Choose(changes) | commands.NewGame(settings=changes) if changes.keys() - {"names"}:
            return "family"
    return "family" if isinstance(command, commands.UseProfile) else "pupil"
