"""Learning a family's own deck, from the live picture or from photos."""

import asyncio
import tempfile
import threading
from pathlib import Path

import numpy as np
from aiohttp import web

from referee.errors import RefereeError, UsageError
from referee.io.photos import load_photo
from referee.learning import LaidSet, Lesson
from referee.runtime.table import Table
from referee.text import ENGLISH
from referee.ui.page.pictures import data_url, newest_picture
from referee.ui.page.requests import LARGEST_PHOTO, Json, body, field, json_route


class LessonRoutes:
    """There is one table, so there is one lesson at a time."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._lock = threading.Lock()
        self._lesson: Lesson | None = None
        self._layout: LaidSet | None = None  # shown, and not yet confirmed

    def routes(self) -> list[web.RouteDef]:
        return [
            json_route("/lesson/start", self._start),
            json_route("/lesson/look", lambda _: self._look(newest_picture(self._table))),
            web.post("/lesson/photo", self._photo),
            json_route("/lesson/accept", self._accept),
            json_route("/lesson/finish", self._finish),
        ]

    def _start(self, data: Json) -> Json:
        with self._lock:
            self._lesson, self._layout = Lesson(field(data, "name", str), field(data, "kind", str)), None
            return _progress(self._lesson)

    async def _photo(self, request: web.Request) -> web.Response:
        photo = await body(request, LARGEST_PHOTO)
        return web.json_response(await asyncio.to_thread(lambda: self._look(_decode(photo))))

    def _look(self, image: np.ndarray) -> Json:
        with self._lock:
            self._layout = self._current().look(image)
            return ENGLISH.render({"problem": self._layout.problem, "warning": self._layout.warning}) | {
                "picture": data_url(self._layout.drawn())
            }

    def _accept(self, _: Json) -> Json:
        with self._lock:
            lesson = self._current()
            if self._layout is None:
                raise UsageError("There is nothing to confirm. Take a picture first.")
            lesson.accept(self._layout)
            self._layout = None
            return _progress(lesson)

    def _finish(self, _: Json) -> Json:
        with self._lock:
            message = self._current().finish().message
            self._table.deck_learned(self._current().name)
            self._lesson = self._layout = None
            return {"message": ENGLISH.say(message)}

    def _current(self) -> Lesson:
        if self._lesson is None:
            raise UsageError("No deck is being learned. Start again from “Learn my deck”.")
        return self._lesson


def _progress(lesson: Lesson) -> Json:
    return {"prompt": ENGLISH.say(lesson.prompt), "sets": lesson.sets, "replaces": lesson.replaces}


def _decode(photo: bytes) -> np.ndarray:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "photo")
        path.write_bytes(photo)
        try:
            return load_photo(path).image
        except RefereeError as error:
            raise UsageError(str(error).replace(str(path), "That file")) from None
