"""Runs the page's server on a thread of its own, so that no viewer can hold up the referee."""

import asyncio
import logging
import ssl
from collections.abc import Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from socket import socket
from threading import Lock, Thread
from typing import Any

from aiohttp import web

from referee.errors import RefereeError
from referee.messages.phrase import Phrase
from referee.ui.page.access import ACCESS, Access
from referee.ui.page.guard import add_safety_headers, guard
from referee.ui.page.network import listen, network_addresses
from referee.ui.page.requests import LARGEST_REQUEST, explain_failures, in_their_language
from referee.ui.page.static_routes import static_routes

DEFAULT_PORT = 8765
_WORKERS = 64  # enough that one table's slow requests leave some for every other


class Server:
    """Add routes to `app`, and then run it. It listens by HTTPS too, once it is told to `share`."""

    def __init__(self, access: Access, port: int | None) -> None:
        self.access = access
        self._listener = listen(DEFAULT_PORT if port is None else port, access.plain_sharing)
        self.port: int = self._listener.getsockname()[1]
        self.secure_port, self.is_shared = self.port + 1, False
        middlewares = [in_their_language, guard, explain_failures]
        self.app = web.Application(middlewares=middlewares, client_max_size=LARGEST_REQUEST)
        self.app[ACCESS] = access
        self.app.on_response_prepare.append(add_safety_headers)
        self.app.add_routes(static_routes())
        self._loop, self._sharing = asyncio.new_event_loop(), Lock()

    @property
    def url(self) -> str:
        token = self.access.owner_token
        return f"http://127.0.0.1:{self.port}/" + (f"?token={token}" if token else "")

    def guest_url(self, path: str, origin: str) -> str:
        return f"{origin}{path}?token={self.access.guest_tokens[path]}"

    def share(self) -> list[str]:
        """Gives the origins by which another device may come, the likeliest first."""
        from referee.ui.page.certificate import tls_context  # slow to import, and seldom needed

        if not (addresses := network_addresses()):
            raise RefereeError(Phrase("play.notice.no_network"))
        with self._sharing:
            if not self.is_shared:
                context, listener = tls_context(addresses), listen(self.secure_port, share=True)
                self._wait(self._accept(listener, context))
                self.secure_port, self.is_shared = listener.getsockname()[1], True
        return [f"https://{address}:{self.secure_port}" for address in addresses]

    @contextmanager
    def running(self) -> Iterator[None]:
        self._loop.set_default_executor(ThreadPoolExecutor(_WORKERS, "request"))
        thread = Thread(target=self._loop.run_forever, name="page", daemon=True)
        thread.start()
        try:
            self._wait(self._start())
            yield
        finally:
            with suppress(asyncio.TimeoutError):
                self._wait(asyncio.wait_for(self._runner.cleanup(), 5))
            self._loop.call_soon_threadsafe(self._loop.stop)
            thread.join()
            self._loop.close()

    async def _start(self) -> None:
        # aiohttp logs a traceback for each garbled request, which would bury the calls in the terminal.
        silent = logging.Logger("page", logging.CRITICAL)
        self._runner = web.AppRunner(
            self.app, access_log=None, logger=silent, shutdown_timeout=0.5, lingering_time=1
        )
        await self._runner.setup()
        await self._accept(self._listener)

    async def _accept(self, listener: socket, context: ssl.SSLContext | None = None) -> None:
        await web.SockSite(self._runner, listener, ssl_context=context).start()

    def _wait(self, work: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(work, self._loop).result()
