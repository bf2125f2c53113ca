"""A tab's WebSockets: the game's state, the live picture, and a hold that lasts as long as its socket.

Nothing is queued for a viewer. Each gets the newest when it is ready for more, so one that stalls
costs neither time nor memory.
"""

import asyncio
import json
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from aiohttp import WSCloseCode, web
from aiohttp.web import WebSocketResponse
from msgspec.structs import replace

from referee.messages.inputs import DialogHold
from referee.runtime.table import Changed, News, Table, View
from referee.ui.language import words
from referee.ui.page.access import role_of

PICTURES_A_SECOND = 20
MOST_SOCKETS = 48  # of one table; a screen has two or three


@dataclass(eq=False)
class _Tab:
    request: web.Request
    socket: WebSocketResponse
    asked: asyncio.Event = field(default_factory=asyncio.Event)  # set by each message from it
    said: object = None


Feed = Callable[[_Tab], Coroutine[None, None, None]]  # runs for as long as its socket is open


class Feeds:
    def __init__(self, table: Table, on_viewer: Callable[[], None]) -> None:
        self._table, self._on_viewer = table, on_viewer
        self._open: dict[_Tab, Feed] = {}

    def routes(self) -> list[web.RouteDef]:
        return [
            self._route("/state", self._state),
            self._route("/picture", self._picture),
            self._route("/hold", self._hold, heartbeat=10),
        ]

    async def close(self, for_good: bool) -> None:
        """Unless it is `for_good`, tabs go on trying to come back."""

        async def goodbye(tab: _Tab, feed: Feed) -> None:
            if feed == self._state and for_good:
                await tab.socket.send_json(self._state_for(tab) | {"phase": "stopped"})
            await tab.socket.close(code=WSCloseCode.GOING_AWAY)

        partings = [asyncio.wait_for(goodbye(*each), timeout=1) for each in self._open.items()]
        await asyncio.gather(*partings, return_exceptions=True)

    def _route(self, path: str, feed: Feed, heartbeat: float = 30) -> web.RouteDef:
        async def handle(request: web.Request) -> WebSocketResponse:
            if len(self._open) >= MOST_SOCKETS and role_of(request) != "owner":
                raise web.HTTPTooManyRequests()
            socket = WebSocketResponse(max_msg_size=64, heartbeat=heartbeat, compress=False)
            await socket.prepare(request)
            self._open[tab := _Tab(request, socket)] = feed
            feeding = asyncio.create_task(feed(tab))
            try:
                async for message in socket:
                    tab.said = message.data
                    tab.asked.set()
                    await asyncio.sleep(0.01)  # so that a flood backs up at its sender
            finally:
                del self._open[tab]
                feeding.cancel()
                with suppress(asyncio.CancelledError, ConnectionError):
                    await feeding
            return socket

        return web.get(path, handle)

    def _state_for(self, tab: _Tab) -> dict[str, Any]:
        return dict(words().render(replace(self._table.state, role=role_of(tab.request))))

    async def _state(self, tab: _Tab) -> None:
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
                await tab.socket.send_json(await asyncio.to_thread(self._state_for, tab))
                await stale.wait()
        finally:
            stop_listening()

    async def _picture(self, tab: _Tab) -> None:
        """Sends one picture each time that the tab asks, which it does once it has drawn the last."""
        sent = None
        while await tab.asked.wait():
            view = self._table.view
            if view is not None and view.number != sent:
                tab.asked.clear()
                sent = view.number
                await tab.socket.send_bytes(await asyncio.to_thread(_pack, view, tab.said == "outlines"))
            await asyncio.sleep(1 / PICTURES_A_SECOND)

    async def _hold(self, _: _Tab) -> None:
        """A tab that is reloaded, closed or out of reach lets the game go on."""
        self._table.send(DialogHold(True))
        try:
            await asyncio.Future()
        finally:
            self._table.send(DialogHold(False))


def _pack(view: View, has_pixels: bool) -> bytes:
    """A line of JSON, then the JPEG: outlines travel with the picture that they belong to.

    A tab that is the camera draws its own picture, unless the profile turns it.
    """
    height, width = view.frame.image.shape[:2]
    header = {"width": width, "height": height, "t": view.frame.t, "cards": words().render(view.cards)}
    as_sent = has_pixels and not (view.profile.rotate or view.profile.mirror)
    return json.dumps(header).encode() + b"\n" + (b"" if as_sent else view.frame.jpeg)
