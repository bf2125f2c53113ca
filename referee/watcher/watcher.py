"""Frames in, observations out. The reader runs only where the picture has changed and settled."""

import math
from dataclasses import replace
from typing import Protocol

import numpy as np

from referee.messages.area import CellMask, Shift
from referee.messages.detection import Box, Reading
from referee.messages.observation import Observation
from referee.watcher.scene import SceneState

_LOOK_S = 0.06  # the least time between looks; over a shorter time, a slow arm would seem still
_SURE_OF_MIRROR = 6.0  # log odds


class Reader(Protocol):
    def read(self, image: np.ndarray, region: Box | None = None, mirrored: bool | None = None) -> Reading: ...


class Watcher:
    def __init__(self, reader: Reader, mirrored: bool | None = None) -> None:
        """`mirrored` says whether the stream is mirrored. With None, that is decided from the cards."""
        self._reader = reader
        self._told_mirrored = mirrored
        self._mirror_evidence = 0.0
        self._scene: SceneState | None = None
        self._looked_at = -math.inf
        self._readings = 0
        self.mirrored = mirrored

    def look(self, t: float, image: np.ndarray, again: CellMask = 0) -> Observation:
        """`again` is a part to read once more though it has not changed: the follower's `look_again`."""
        if t - self._looked_at < _LOOK_S:
            return Observation(t)
        self._looked_at = t
        scene, resized = self._scene, None
        if scene is None or scene.shape != image.shape:
            resized = Shift(image.shape[1] / scene.shape[1]) if scene else None
            scene = self._scene = SceneState(t, image)
        observation = scene.watch(t, image)
        region = None if observation.unsteady else scene.worth_reading(t, again)
        if region:
            observation = scene.take_in(observation, image, region, self._read(image, region))
        return replace(observation, shift=resized) if resized else observation

    def _read(self, image: np.ndarray, region: Box) -> Reading:
        # A still card repeats its mistake, so each reading is framed a little differently.
        self._readings += 1
        left, top, right, bottom = region
        left, top = left + self._readings * 3 % 7, top + self._readings * 2 % 7
        reading = self._reader.read(
            image, (left, top, right, bottom) if left < right and top < bottom else region, self.mirrored
        )
        if self._told_mirrored is None:
            self._weigh_mirror(reading.mirror_evidence)
        return reading

    def _weigh_mirror(self, evidence: float) -> None:
        """Both sums are capped, so that no single reading decides and a change of camera can overturn it."""
        total = self._mirror_evidence + float(np.clip(evidence, -_SURE_OF_MIRROR / 2, _SURE_OF_MIRROR / 2))
        self._mirror_evidence = float(np.clip(total, -3 * _SURE_OF_MIRROR, 3 * _SURE_OF_MIRROR))
        if abs(total) >= _SURE_OF_MIRROR:
            self.mirrored = total > 0
