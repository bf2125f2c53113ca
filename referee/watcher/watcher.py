"""Frames in, observations out. Every frame is glanced at, and the reader runs where a change has settled."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np

from referee.messages.area import EVERYWHERE, CellMask, Grid
from referee.messages.detection import Box, Reading
from referee.messages.observation import Observation
from referee.watcher.backlog import Backlog
from referee.watcher.scene import Scene
from referee.watcher.stabiliser import Stabiliser

_LOOK_S = 0.06  # the least time between glances; over a shorter time, a slow arm would seem still
_SURE_OF_MIRROR = 6.0  # log odds


class Reader(Protocol):
    def read(self, image: np.ndarray, region: Box | None = None, mirrored: bool | None = None) -> Reading: ...


class Watcher:
    """For a stream whose pictures are all of one size."""

    def __init__(self, reader: Reader, width: int, height: int) -> None:
        self.size, self._reader, self._grid = (width, height), reader, Grid.over(width, height)
        self._stabiliser, self._backlog = Stabiliser(self._grid), Backlog()
        self._scene = Scene(self._grid, width, height)
        self._readings, self._mirror_evidence = 0, 0.0
        self.mirrored: bool | None = None  # None until the cards have shown it
        self.again: CellMask = 0  # to be read though it has not changed; set it after each observation
        self.last_read: np.ndarray | None = None  # let go at the next look

    def look(self, t: float, image: np.ndarray) -> Iterator[Observation]:
        """At least one observation. They keep the frames' order and times, but on a slow device they lag."""
        backlog, self.last_read = self._backlog, None
        if t - backlog.newest_t >= _LOOK_S:
            backlog.add(self._stabiliser.glance(t, image))
        if not backlog.is_due():
            yield Observation(backlog.glances[0].t if backlog.glances else t)
        while backlog.is_due():
            yield self._observe()

    def catch_up(self) -> Iterator[Observation]:
        """For when no more frames will come."""
        while self._backlog.glances:
            yield self._observe()

    def _observe(self) -> Observation:
        backlog, scene, glance = self._backlog, self._scene, self._backlog.glances.popleft()
        if glance.unsteady:
            return Observation(glance.t, self._grid, unsteady=True)
        seen = scene.watch(glance)
        # A slow device cannot afford to search the bare table again.
        again = self.again & scene.occupied if backlog.slow and self.again == EVERYWHERE else self.again
        region = scene.worth_reading(again, backlog.best_for(glance, scene.rest_s))
        if region is None or glance.image is None:
            return seen
        backlog.note_reading(glance)
        self.last_read = glance.image
        return scene.take_in(seen, glance.image, region, self._read(glance.image, region))

    def _read(self, image: np.ndarray, region: Box) -> Reading:
        # A still card repeats its mistake, so each reading is framed a little differently.
        self._readings += 1
        left, top, right, bottom = region
        framed = left + self._readings * 3 % 7, top + self._readings * 2 % 7, right, bottom
        reading = self._reader.read(image, framed, self.mirrored)
        # Both sums are capped, so that no single reading decides and later ones can overturn it.
        sure = _SURE_OF_MIRROR
        total = self._mirror_evidence + float(np.clip(reading.mirror_evidence, -sure / 2, sure / 2))
        self._mirror_evidence = float(np.clip(total, -3 * sure, 3 * sure))
        if abs(total) >= sure:
            self.mirrored = total > 0
        return reading
