"""Runs the page's server on a thread of its own, so that no viewer can hold up the referee."""

import asyncio
import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from socket import socket
from threading import Event, Thread

from aiohttp import web

from referee.runtime.keeper import Keeper
from referee.runtime.table import Table
from referee.runtime.tape import Tape
from referee.ui.page.app import PageServer, make_app
from referee.ui.page.network import home_network_address, listen

DEFAULT_PORT = 8765


@contextmanager
def serve(
    table: Table, keeper: Keeper, port: int | None = None, share: bool = False, tape: Tape | None = None
) -> Iterator[PageServer]:
    """Serve `table` for the length of the block, then tell every open tab that the program has ended."""
    with listen(DEFAULT_PORT if port is None else port, share) as listener:
        token = secrets.token_urlsafe(16) if share else None
        rest = f":{listener.getsockname()[1]}/" + (f"?token={token}" if share else "")
        address = home_network_address() if share else None
        page = PageServer(f"http://127.0.0.1{rest}", address and f"http://{address}{rest}", Event())
        app = make_app(table, keeper, token, tape, page)
        # The socket is listening already, so a tab that comes before the thread is ready just waits.
        stopping = Event()
        thread = Thread(target=asyncio.run, args=[_run(app, listener, stopping)], name="page", daemon=True)
        thread.start()
        try:
            yield page
        finally:
            stopping.set()
            thread.join(timeout=5)


async def _run(app: web.Application, listener: socket, stopping: Event) -> None:
    # aiohttp logs a traceback for each garbled request, which would bury the calls in the terminal.
    silent = logging.Logger("page", logging.CRITICAL)
    runner = web.AppRunner(app, access_log=None, logger=silent, shutdown_timeout=0.5, lingering_time=1)
    await runner.setup()
    await web.SockSite(runner, listener).start()
    await asyncio.to_thread(stopping.wait)
    await runner.cleanup()
