"""`referee class`: several tables at once, each with a browser for its camera and screen."""

import argparse
import json
import signal
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial

from referee.classroom.room import USUAL_TABLES, Classroom
from referee.cli.options import add_game_options, add_running_options
from referee.cli.running import open_in_browser, reporting, stopping_gently
from referee.cli.settings import settings_from
from referee.errors import RefereeError, refusal
from referee.messages.classroom import MOST_TABLES
from referee.messages.phrase import Phrase
from referee.messages.settings import Settings
from referee.store.classroom import reserve_class
from referee.ui.console import say
from referee.ui.page.server import Server
from referee.ui.page.teacher import serve_class, table_urls


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = f"how many, up to {MOST_TABLES} (default: {USUAL_TABLES}, or those of a lesson cut short)"
    parser.add_argument("--tables", type=_table_count, metavar="N", help=about)
    add_game_options(parser)
    add_running_options(parser)


def run(args: argparse.Namespace) -> None:
    if any(settings_from(args).names):
        raise refusal("classroom.names")
    teach(args, args.tables, partial(settings_from, args))


def teach(args: argparse.Namespace, tables: int | None, with_flags: Callable[[Settings], Settings]) -> None:
    with ExitStack() as stack:
        stack.enter_context(reserve_class())
        room = Classroom(tables, with_flags)
        signals = stack.enter_context(stopping_gently(room.stopped))
        for station in room.stations:
            stack.enter_context(reporting(station.table, station.keeper, args))
        room.carry_on()
        stack.enter_context(closing(room))
        server = stack.enter_context(serve_class(room, args.port))
        _announce(room, server, args)
        room.watch()
        while not room.stopped.wait(0.25):  # on Windows, an endless wait would not hear Ctrl-C
            pass
        room.dismissed |= signal.SIGINT in signals


def _announce(room: Classroom, server: Server, args: argparse.Namespace) -> None:
    origin = f"http://127.0.0.1:{server.port}"
    if args.share or room.lesson.shared:
        try:
            origin = server.share()[0]
        except RefereeError as error:
            say(error.phrase)
    room.note_serving((server.port, server.secure_port))
    urls = dict(enumerate(table_urls(server, origin), 1))
    if args.json:
        tables = [{"table": number, "url": url} for number, url in urls.items()]
        print(json.dumps({"event": "ready", "url": server.url, "tables": tables}), flush=True)
    say(Phrase("terminal.teacher_page", url=server.url))
    for number, url in urls.items():
        say(Phrase("terminal.at_table", table=number, line=url))
    say(Phrase("terminal.stops"))
    open_in_browser(server.url, args)


def _table_count(typed: str) -> int:
    if typed not in map(str, range(1, MOST_TABLES + 1)):
        raise argparse.ArgumentTypeError(f"must be a number from 1 to {MOST_TABLES}")
    return int(typed)
