"""A tab's WebSockets: the game's state, the live picture, and a hold that lasts as long as its socket.

Nothing is queued for a viewer. Each gets the newest when it is ready for more, so one that stalls
costs neither time nor memory.
"""

import asyncio
import json
from collections.abc import Callable, Coroutine
from contextlib import suppress

from aiohttp import WSCloseCode, web
from aiohttp.web import WebSocketResponse

from referee.messages.inputs import DialogHold
from referee.runtime.table import Changed, News, Table, View
from referee.text import ENGLISH

PICTURES_A_SECOND = 20

# Runs for as long as its socket is open. The event is set by each message from the tab.
Feed = Callable[[WebSocketResponse, asyncio.Event], Coroutine[None, None, None]]


class Feeds:
    def __init__(self, table: Table, on_viewer: Callable[[], None]) -> None:
        self._table, self._on_viewer = table, on_viewer
        self._open: dict[WebSocketResponse, Feed] = {}

    def routes(self) -> list[web.RouteDef]:
        return [
            self._route("/state", self._state),
            self._route("/picture", self._picture),
            self._route("/hold", self._hold, heartbeat=10),
        ]

    async def say_goodbye(self, app: web.Application) -> None:
        last = {**ENGLISH.render(self._table.state), "phase": "stopped"}

        async def goodbye(socket: WebSocketResponse, feed: Feed) -> None:
            if feed == self._state:
                await socket.send_json(last)
            await socket.close(code=WSCloseCode.GOING_AWAY)

        partings = [asyncio.wait_for(goodbye(*each), timeout=1) for each in self._open.items()]
        await asyncio.gather(*partings, return_exceptions=True)

    def _route(self, path: str, feed: Feed, heartbeat: float = 30) -> web.RouteDef:
        async def handle(request: web.Request) -> WebSocketResponse:
            socket = WebSocketResponse(max_msg_size=64, heartbeat=heartbeat, compress=False)
            await socket.prepare(request)
            self._open[socket], asked = feed, asyncio.Event()
            feeding = asyncio.create_task(feed(socket, asked))
            try:
                async for _ in socket:
                    asked.set()
            finally:
                del self._open[socket]
                feeding.cancel()
                with suppress(asyncio.CancelledError, ConnectionError):
                    await feeding
            return socket

        return web.get(path, handle)

    async def _state(self, socket: WebSocketResponse, _: asyncio.Event) -> None:
        loop, stale = asyncio.get_running_loop(), asyncio.Event()

        def wake(news: News) -> None:
            with suppress(RuntimeError):  # the loop closed a moment ago
                if isinstance(news, Changed):
                    loop.call_soon_threadsafe(stale.set)

        self._on_viewer()
        stop_listening = self._table.listen(wake)
        try:
            while True:
                stale.clear()
                await socket.send_json(await asyncio.to_thread(lambda: ENGLISH.render(self._table.state)))
                await stale.wait()
        finally:
            stop_listening()

    async def _picture(self, socket: WebSocketResponse, asked: asyncio.Event) -> None:
        """Sends one picture each time that the tab asks, which it does once it has drawn the last."""
        sent = None
        while await asked.wait():
            view = self._table.view
            if view is not None and view.number != sent:
                asked.clear()
                sent = view.number
                await socket.send_bytes(await asyncio.to_thread(_pack, view))
            await asyncio.sleep(1 / PICTURES_A_SECOND)

    async def _hold(self, *_: object) -> None:
        """A tab that is reloaded, closed or out of reach lets the game go on."""
        self._table.send(DialogHold(True))
        try:
            await asyncio.Future()
        finally:
            self._table.send(DialogHold(False))


def _pack(view: View) -> bytes:
    """A line of JSON, then the JPEG: outlines travel with the picture that they belong to."""
    height, width = view.frame.image.shape[:2]
    header = {"width": width, "height": height, "t": view.frame.t, "cards": ENGLISH.render(view.cards)}
    return json.dumps(header).encode() + b"\n" + view.frame.jpeg
