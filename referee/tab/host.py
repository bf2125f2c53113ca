"""Stands where the server does: one table, live or playing a video, behind the page's own routes."""

import asyncio
import json
import time
from functools import cache
from typing import Any

import numpy as np
from aiohttp import web
from msgspec import Struct
from msgspec.structs import replace

from referee.io.browser import BROWSER
from referee.messages.phrase import Phrase
from referee.messages.settings import Settings
from referee.placement import remembered_profile
from referee.reader import networks
from referee.reader.reader import CardReader
from referee.runtime.keeper import Keeper
from referee.runtime.table import Table
from referee.store.remembered import Remembered
from referee.tab.bridges.web import Request
from referee.tab.sources import TabCamera, TabVideo
from referee.text import Catalogue
from referee.ui.language import words
from referee.ui.page.access import ACCESS, Access
from referee.ui.page.app import add_table
from referee.ui.page.requests import explain_failures, in_their_language, json_route
from referee.ui.page.static_routes import static_routes
from referee.watcher.watcher import Watcher

SLOWEST_READING_S = 1.0  # of a whole picture with no cards; a slower device would miss turns


class _Live(Struct):
    game: str | None = None  # which was in play a moment ago


class _Video(Struct):
    name: str
    seconds: float | None
    demo: bool


class Host:
    def __init__(self, game: str | None = None) -> None:
        self._answering: set[asyncio.Task[Any]] = set()
        self._keeper: Keeper | None = None
        self._camera: TabCamera | None = None
        self._play_live(_Live(game))

    def warm_up(self) -> bool:
        """The first readings are slow, so they are made before play. False if the later ones are too."""
        reader = CardReader(self._table.settings.deck_kind)
        networks.warm_up(reader.deck)
        picture = np.full((720, 1280, 3), 100, np.uint8)
        for _ in range(3):
            start, watcher = time.monotonic(), Watcher(reader, 1280, 720)
            list(watcher.look(0.0, picture))
            if time.monotonic() - start < SLOWEST_READING_S:
                return True
        return False

    def notify(self, key: str) -> None:
        self._table.notify(Phrase(f"tab.notice.{key}"), key)

    async def answer(self, method: str, url: str, headers: str, body: Any, line: Any) -> None:
        request = Request(method, url, json.loads(headers), body.to_memoryview() if body else b"", line)
        task = asyncio.ensure_future(self._app.answer(request))
        if "Upgrade" in request.headers:
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)
        try:
            response = await task
        except asyncio.CancelledError:  # its table has made way for another
            line.restart()
            return
        content = response.body if response.text is None else response.text
        line.respond(
            int(response.status),
            json.dumps({"Content-Type": response.content_type} | response.headers),
            content,
        )

    def _play_live(self, asked: _Live) -> None:
        notices: list[Phrase] = []
        remembered = Remembered(notices.append)
        profile = remembered_profile(remembered.choices.profile, notices.append)
        table = Table(replace(remembered.settings, camera=BROWSER), profile)
        keeper = self._serve(table, remembered)
        self._camera = TabCamera(table)
        for notice in notices:
            table.notify(notice)
        if asked.game:
            keeper.carry_on(asked.game)
        if table.state.game.id != asked.game:
            keeper.offer_latest()

    def _play_video(self, asked: _Video) -> None:
        now = self._table.settings
        table = Table(
            Settings(deck=now.deck, deck_kind=now.deck_kind) if asked.demo else replace(now, camera=None)
        )
        self._serve(table, None, *TabVideo(table, asked.name, asked.seconds).routes())

    def _serve(self, table: Table, remembered: Remembered | None, *routes: web.RouteDef) -> Keeper:
        """As on the command line, a video's game is not kept."""
        for socket in self._answering:
            socket.cancel()
        if self._camera:
            self._camera.close()
        if self._keeper:
            self._keeper.close()
        self._table, self._camera = table, None
        self._keeper = Keeper(table, remembered, saving=remembered is not None)
        self._app: Any = web.Application(middlewares=[in_their_language, _in_tab_words, explain_failures])
        self._app[ACCESS] = Access(None, {}, "owner")
        add_table(self._app, table, self._keeper, hears=False)
        switches = (
            json_route("/tab/live", self._play_live, _Live),
            json_route("/tab/video", self._play_video, _Video),
        )
        self._app.add_routes([*static_routes(), *switches, *routes])
        return self._keeper


@web.middleware
async def _in_tab_words(request: web.Request, handler: Any) -> Any:
    _reword(words())
    return await handler(request)


@cache
def _reword(catalogue: Catalogue) -> None:
    """Some advice names what only the installed referee has."""
    for key, template in catalogue.entry("tab.instead").items():
        table, _, name = key.replace("/", ".").rpartition(".")
        catalogue.entry(table)[name] = template
