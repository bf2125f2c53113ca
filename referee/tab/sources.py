"""Frames from the page, as bare pixels. There are no threads, so each is refereed as it arrives."""

import asyncio
from typing import Any, cast

import numpy as np
from aiohttp import web
from msgspec import Struct

from referee.io.browser import BrowserCamera, Upload, Wanted
from referee.io.frame import Frame
from referee.io.pacing import frame_rate
from referee.messages.commands import Jump, Pause, Play
from referee.messages.events import TurnEvent
from referee.messages.inputs import Close
from referee.runtime.live import LiveCamera
from referee.runtime.loop import Loop
from referee.runtime.playback import Playback, explain_silence
from referee.runtime.table import News, Table
from referee.ui.page.requests import json_route, query

_TICK_S = 0.25
_SAME_TURN_S = 1.0  # after a jump back, a turn may be called this much later than at first


def _image(pixels: Any, width: int, height: int) -> np.ndarray:
    return np.frombuffer(pixels, np.uint8).reshape(height, width, 3)


class TabCamera(BrowserCamera):
    most_bytes = 3 * 1280**2

    def __init__(self, table: Table) -> None:
        super().__init__()
        table.browser = self
        self._loop, self._live = Loop(table), LiveCamera(table)
        self._ticking = asyncio.ensure_future(self._tick())

    def put(self, upload: Upload, picture: bytes) -> Wanted:
        wanted = super().put(upload, picture)
        self._look()
        return wanted

    def read(self, timeout: float = 0) -> Frame | None:
        return super().read(timeout)

    def decoded(self, picture: bytes, width: int, height: int) -> np.ndarray:
        return _image(picture, width, height)

    def close(self) -> None:
        self._ticking.cancel()

    def _look(self) -> None:
        if frame := self._live.poll(self._loop.start_afresh):
            self._loop.step(frame)

    async def _tick(self) -> None:
        """Time goes on, and a lost camera is noticed, when no picture comes."""
        while True:
            await asyncio.sleep(_TICK_S)
            self._look()


class _Picture(Struct):
    t: float
    width: int
    height: int
    jumps: int  # how many the page had made when it took the picture


class TabVideo(Playback):
    """The page plays it. No scout runs ahead, so a jump is to a turn that has been seen."""

    def __init__(self, table: Table, name: str, seconds: float | None) -> None:
        super().__init__(table, Loop(table), cast(Any, _Video(name, seconds)))
        self._name, self._times = name, list[float]()
        self._jumps, self._jumped_to = 0, 0.0
        table.listen(self._note)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/tab/video/picture", self._look),
            json_route("/tab/video/place", lambda _: {"jumps": self._jumps, "t": self._jumped_to}),
            json_route("/tab/video/end", self._end),
        ]

    async def _look(self, request: web.Request) -> web.Response:
        picture = query(request, _Picture)
        if picture.jumps == self._jumps:
            self._times += [] if self._jumps else [picture.t]
            self._loop.step(Frame(picture.t, _image(await request.read(), picture.width, picture.height)))
        return web.json_response({})

    def _end(self, _: object) -> None:
        self._loop.catch_up()
        explain_silence(self._table, self._name, round(frame_rate(self._times) or 0, 1))
        self._table.send(Close(for_good=False))
        self._show(ended=True)

    def _obey(self, command: Pause | Play | Jump) -> None:
        super()._obey(command)
        if moment := self._wanted:
            self._jumps, self._jumped_to = self._jumps + 1, moment.t
            self._scouted = moment.actions.copy()
            self._go_to(moment)

    def _note(self, news: News) -> None:
        """It is told on the table's own queue, where it must not wait."""
        is_known = isinstance(news, TurnEvent) and any(
            news.t < each.t + _SAME_TURN_S for each in self._moments
        )
        if not is_known:
            asyncio.get_event_loop().call_soon(self._bookmark, news)


class _Video(Struct):
    path: str
    seconds: float | None
