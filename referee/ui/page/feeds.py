"""A tab's WebSockets: the game's state, the live picture, and a hold that lasts as long as its socket.

Nothing is queued for a viewer. Each gets the newest when it is ready for more, so one that stalls
costs neither time nor memory.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress

from aiohttp import WSCloseCode, web

from referee.messages.inputs import DialogHold
from referee.runtime.table import Changed, News, Table, View
from referee.text import ENGLISH

PICTURES_A_SECOND = 20


class Feeds:
    def __init__(self, table: Table, on_viewer: Callable[[], None]) -> None:
        self._table = table
        self._on_viewer = on_viewer
        self._stale: dict[web.WebSocketResponse, asyncio.Event] = {}  # state viewers; set when behind
        self._sockets: set[web.WebSocketResponse] = set()

    def install(self, app: web.Application) -> None:
        app.add_routes(
            [web.get("/state", self._state), web.get("/picture", self._picture), web.get("/hold", self._hold)]
        )
        app.cleanup_ctx.append(self._follow_the_table)
        app.on_shutdown.append(self._say_goodbye)

    async def _follow_the_table(self, app: web.Application) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def wake_viewers() -> None:
            for stale in self._stale.values():
                stale.set()

        def changed(news: News) -> None:
            with suppress(RuntimeError):  # the loop closed a moment ago
                if isinstance(news, Changed):
                    loop.call_soon_threadsafe(wake_viewers)

        unsubscribe = self._table.listen(changed)
        yield
        unsubscribe()

    async def _state(self, request: web.Request) -> web.WebSocketResponse:
        socket, stale = _new_socket(), asyncio.Event()

        async def send() -> None:
            self._on_viewer()
            while True:
                stale.clear()
                await socket.send_json(await asyncio.to_thread(self._rendered_state))
                await stale.wait()

        self._stale[socket] = stale
        try:
            return await self._converse(request, socket, send, on_message=lambda: None)
        finally:
            del self._stale[socket]

    async def _picture(self, request: web.Request) -> web.WebSocketResponse:
        """Sends one picture each time that the tab asks, which it does once it has drawn the last."""
        socket, wanted = _new_socket(), asyncio.Event()

        async def send() -> None:
            sent = None
            while await wanted.wait():
                view = self._table.view
                if view is not None and view.number != sent:
                    wanted.clear()
                    sent = view.number
                    await socket.send_bytes(await asyncio.to_thread(_pack, view))
                await asyncio.sleep(1 / PICTURES_A_SECOND)

        return await self._converse(request, socket, send, on_message=wanted.set)

    async def _hold(self, request: web.Request) -> web.WebSocketResponse:
        """A tab that is reloaded, closed or out of reach lets the game go on."""
        socket = _new_socket(heartbeat=10)
        if not socket.can_prepare(request):
            raise web.HTTPBadRequest()
        self._table.send(DialogHold(True))
        try:
            return await self._converse(request, socket, lambda: asyncio.sleep(0), on_message=lambda: None)
        finally:
            self._table.send(DialogHold(False))

    def _rendered_state(self) -> dict[str, object]:
        return ENGLISH.render(self._table.state)

    async def _converse(
        self,
        request: web.Request,
        socket: web.WebSocketResponse,
        send: Callable[[], Awaitable[None]],
        on_message: Callable[[], None],
    ) -> web.WebSocketResponse:
        async def send_while_open() -> None:
            with suppress(ConnectionError):
                await send()

        await socket.prepare(request)
        self._sockets.add(socket)
        sending = asyncio.create_task(send_while_open())
        try:
            async for _ in socket:
                on_message()
        finally:
            sending.cancel()
            self._sockets.discard(socket)
        return socket

    async def _say_goodbye(self, app: web.Application) -> None:
        last = {**self._rendered_state(), "phase": "stopped"}

        async def goodbye(socket: web.WebSocketResponse) -> None:
            if socket in self._stale:
                await socket.send_json(last)
            await socket.close(code=WSCloseCode.GOING_AWAY)

        partings = [asyncio.wait_for(goodbye(socket), timeout=1) for socket in self._sockets]
        await asyncio.gather(*partings, return_exceptions=True)


def _new_socket(heartbeat: float = 30) -> web.WebSocketResponse:
    return web.WebSocketResponse(max_msg_size=64, heartbeat=heartbeat, compress=False)


def _pack(view: View) -> bytes:
    """A line of JSON, then the JPEG: outlines travel with the picture that they belong to."""
    height, width = view.frame.image.shape[:2]
    header = {"width": width, "height": height, "t": view.frame.t, "cards": ENGLISH.render(view.cards)}
    return json.dumps(header).encode() + b"\n" + view.frame.jpeg
