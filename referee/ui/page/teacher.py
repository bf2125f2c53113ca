"""A class's server: the teacher's page at the root, each table's page under its number, and joining."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import web
from msgspec import Struct

from referee.classroom.room import Classroom
from referee.classroom.roster import read_roster, roster_text
from referee.errors import refusal
from referee.messages.classroom import Order
from referee.ui.page.access import Access, Allowance, open_to, role_of, same
from referee.ui.page.app import add_table
from referee.ui.page.game_routes import game_routes
from referee.ui.page.paper_routes import report_routes
from referee.ui.page.pictures import invitation
from referee.ui.page.requests import file_route, json_body, json_route
from referee.ui.page.server import Server
from referee.ui.page.static_routes import html_page

LARGEST_ROSTER = 512 * 1024
GUESSES, SECONDS_A_GUESS = 5, 10  # from one device


class _Join(Struct):
    code: str


class _Codes(Struct):
    share: bool = False
    origin: int = 0  # which of this computer's addresses


def table_path(number: int) -> str:
    return f"/table/{number}/"


def table_urls(server: Server, origin: str) -> list[str]:
    return [server.guest_url(path, origin) for path in server.access.guest_tokens]


@contextmanager
def serve_class(room: Classroom, port: int | None) -> Iterator[Server]:
    """It takes last time's ports if it may, so that the tables' devices find it again."""
    tables = room.record.tables[: len(room.stations)]
    tokens = {table_path(number): table.token for number, table in enumerate(tables, 1)}
    last_port, last_secure_port = room.record.ports or (port, None)
    server = Server(
        Access(room.record.token, tokens, "pupil"), port or (last_port if room.record.lesson else port)
    )
    if server.port == last_port and last_secure_port:
        server.secure_port = last_secure_port
    for station in room.stations:
        app = web.Application()
        add_table(app, station.table, station.keeper, stops_for_good=lambda: room.dismissed)
        server.app.add_subapp(table_path(station.number), app)
    first = room.stations[0]
    teaching = [*_teacher_routes(room, server), *game_routes(first.keeper), *report_routes(first.table)]
    server.app.add_routes([*open_to("owner", teaching), *_door_routes(room, server)])
    with server.running():
        yield server


def _teacher_routes(room: Classroom, server: Server) -> list[web.RouteDef]:
    def codes(asked: _Codes) -> object:
        if asked.share and not server.is_shared:
            server.share()
            room.note_serving((server.port, server.secure_port), shared_by_teacher=True)
        origins = server.share() if server.is_shared else [f"http://127.0.0.1:{server.port}"]
        origin = origins[asked.origin % len(origins)]
        ways = zip(room.record.tables, table_urls(server, origin), strict=False)
        return {
            "tables": [invitation(url) | {"code": table.code} for table, url in ways],
            "origin": origin,
            "origins": len(origins),
            "shared": server.is_shared,
            "came": server.access.guests_came,
        }

    return [
        json_route("/class/board", lambda _: room.board()),
        json_route("/class/order", room.obey, Order),
        json_route("/class/codes", codes, _Codes),
        file_route(
            "/class/roster", lambda file, _: {"names": read_roster(roster_text(file))}, LARGEST_ROSTER
        ),
    ]


def _door_routes(room: Classroom, server: Server) -> list[web.RouteDef]:
    guesses = defaultdict[str | None, Allowance](lambda: Allowance(1 / SECONDS_A_GUESS, GUESSES))

    async def front_door(request: web.Request) -> web.Response:
        return html_page("class.html" if role_of(request) == "owner" else "join.html")

    async def join(request: web.Request) -> web.Response:
        code = "".join(filter(str.isalnum, (await json_body(request, _Join)).code)).upper()
        guesses[request.remote].spend()
        for table, url in zip(room.record.tables, table_urls(server, ""), strict=False):
            if same(code, table.code):
                guesses[request.remote].refund()
                return web.json_response({"url": url})
        raise refusal("classroom.wrong_code")

    return [web.get("/", front_door), web.post("/join", join)]
