"""Learning a family's own deck, from the live picture or from photos."""

import io
import threading
from typing import Annotated, Literal

import numpy as np
from aiohttp import web
from msgspec import Meta, Struct

from referee.errors import UsageError
from referee.game import rules_for
from referee.io.photos import load_photo
from referee.learning import LaidSet, Lesson, set_ranks
from referee.messages.phrase import Phrase
from referee.placement.profile import Fraction
from referee.runtime.table import Table
from referee.ui.language import words
from referee.ui.page.pictures import data_url, newest_picture
from referee.ui.page.requests import Named, file_route, json_route

LARGEST_PHOTO = 32 * 1024 * 1024


class StartLesson(Named):
    kind: Literal["standard", "printed"]
    up_to: Annotated[int, Meta(ge=2)] | None = None
    jokers: bool = False


class AcceptSet(Struct):
    id: int  # of the picture that the person saw


class TapCard(AcceptSet):
    x: Fraction
    y: Fraction


class DiscardLesson(Struct):
    sets: int  # how many the person agreed to lose


class LessonRoutes:
    """A table has one lesson at a time, which every screen shares."""

    def __init__(self, table: Table) -> None:
        self._table, self._lock = table, threading.RLock()
        self._lesson: Lesson | None = None
        self._laid: LaidSet | None = None  # shown, and not yet confirmed
        self._pictures = 0

    def routes(self) -> list[web.RouteDef]:
        return [
            json_route("/lesson/progress", lambda _: self._progress()),
            json_route("/lesson/start", self._start, StartLesson),
            json_route("/lesson/look", lambda _: self._look(newest_picture(self._table))),
            file_route("/lesson/photo", self._photo, LARGEST_PHOTO),
            json_route("/lesson/tap", self._tap, TapCard),
            json_route("/lesson/accept", self._accept, AcceptSet),
            json_route("/lesson/discard", self._discard, DiscardLesson),
            json_route("/lesson/finish", self._finish),
        ]

    def _start(self, request: StartLesson) -> object:
        with self._lock:
            self._discard(DiscardLesson(sets=0))
            ranks = set_ranks(request.kind, request.up_to, request.jokers)
            self._lesson = Lesson(request.name, request.kind, ranks)
            return self._progress()

    def _discard(self, request: DiscardLesson) -> object:
        with self._lock:
            if self._lesson and self._lesson.sets > request.sets:
                raise UsageError(Phrase("learning.lesson.under_way", name=self._lesson.name))
            self._lesson = self._laid = None
            return self._progress()

    def _photo(self, content: bytes, _name: str) -> object:
        return self._look(load_photo(io.BytesIO(content)).image)

    def _look(self, image: np.ndarray) -> object:
        with self._lock:
            return self._show(self._current().look(image))

    def _tap(self, request: TapCard) -> object:
        with self._lock:
            lesson, laid = self._current(), self._shown(request.id)
            height, width = laid.image.shape[:2]
            return self._show(lesson.tap(laid, (request.x * width, request.y * height)))

    def _accept(self, request: AcceptSet) -> object:
        with self._lock:
            self._current().accept(self._shown(request.id))
            self._laid = None
            return self._progress()

    def _finish(self, _: object) -> object:
        with self._lock:
            lesson = self._current()
            message = lesson.finish()
            self._lesson = self._laid = None
        self._table.deck_learned(lesson.name)
        return {"message": message, **self._to_play_with(lesson)}

    def _to_play_with(self, lesson: Lesson) -> dict[str, object]:
        """The settings that choose the deck, and leave out of the game any cards that it lacks."""
        options = self._table.settings.options
        rules, highest = rules_for(options), len(set(lesson.ranks) - {"JOKER"})
        same_cards = options.deck == lesson.kind and set(rules.deck) <= set(lesson.ranks)
        settings: dict[str, object] = {"deck": lesson.name}
        if not same_cards:
            settings |= {"pictures": None, "jokers": None}
            if "up_to" in rules.takes_options and highest < (options.up_to or 12):
                settings["up_to"] = highest
        return {"settings": settings, "same_cards": same_cards}

    def _show(self, laid: LaidSet) -> object:
        self._laid, self._pictures = laid, self._pictures + 1
        picture = data_url(laid.drawn(words()))
        return {"id": self._pictures, "problem": laid.problem, "warning": laid.warning, "picture": picture}

    def _shown(self, picture: int) -> LaidSet:
        if self._laid is None or picture != self._pictures:
            raise UsageError(Phrase("learning.lesson.stale"))
        return self._laid

    def _current(self) -> Lesson:
        if self._lesson is None:
            raise UsageError(Phrase("learning.lesson.none"))
        return self._lesson

    def _progress(self) -> object:
        fields = ("name", "prompt", "sets", "replaces")
        return {"lesson": self._lesson and {field: getattr(self._lesson, field) for field in fields}}
