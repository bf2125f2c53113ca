"""Runs the page's server on a thread of its own, so that no viewer can hold up the referee."""

import asyncio
import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from socket import socket

from aiohttp import web

from referee.runtime.keeper import Keeper
from referee.runtime.table import Table
from referee.ui.page.app import make_app
from referee.ui.page.network import home_network_address, listen

DEFAULT_PORT = 8765


@dataclass(frozen=True)
class PageServer:
    url: str
    share_url: str | None  # for a tablet; None unless shared and on a network
    viewer_came: threading.Event = field(default_factory=threading.Event, repr=False)

    def wait_for_viewer(self, timeout: float) -> bool:
        return self.viewer_came.wait(timeout)


@contextmanager
def serve(
    table: Table,
    keeper: Keeper,
    port: int | None = None,
    share: bool = False,
    save_clip: Callable[[], Path] | None = None,
) -> Iterator[PageServer]:
    """Serve `table` for the length of the block, then tell every open tab that the program has ended."""
    with listen(DEFAULT_PORT if port is None else port, share) as listener:
        token = secrets.token_urlsafe(16) if share else None
        rest = f":{listener.getsockname()[1]}/" + (f"?token={token}" if share else "")
        address = home_network_address() if share else None
        page = PageServer(f"http://127.0.0.1{rest}", f"http://{address}{rest}" if address else None)
        app = make_app(table, keeper, token, page.share_url, save_clip, page.viewer_came.set)

        started: Future[Callable[[], object]] = Future()
        thread = threading.Thread(
            target=lambda: asyncio.run(_run(app, listener, started)), name="page", daemon=True
        )
        thread.start()
        stop = started.result()
        try:
            yield page
        finally:
            stop()
            thread.join(timeout=5)


async def _run(app: web.Application, listener: socket, started: "Future[Callable[[], object]]") -> None:
    """Serve until stopped. `started` gets the function that stops it, which any thread may call."""
    # aiohttp logs a traceback for each garbled request, which would bury the calls in the terminal.
    silent = logging.Logger("page", logging.CRITICAL)
    runner = web.AppRunner(app, access_log=None, logger=silent, shutdown_timeout=0.5, lingering_time=1)
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    try:
        await runner.setup()
        await web.SockSite(runner, listener).start()
    except Exception as error:
        started.set_exception(error)
        return
    started.set_result(lambda: loop.call_soon_threadsafe(stopping.set))
    await stopping.wait()
    await runner.cleanup()
