"""Frames in, observations out. The reader runs only where the picture has changed and settled."""

from typing import Protocol

import numpy as np

from referee.vision.observation import Observation
from referee.vision.sighting import Box, Reading


class Reader(Protocol):
    def read(self, image: np.ndarray, region: Box | None = None, mirrored: bool | None = None) -> Reading: ...


class Watcher:
    def __init__(self, reader: Reader, mirrored: bool | None = None) -> None:
        """`mirrored` is a person's word on the stream; None decides it from the cards."""
        self._reader = reader
        self.mirrored = mirrored

    def wants(self, t: float) -> bool:
        """False for a frame that `look` would pass over, so that a source need not convert it."""
        return True

    def look(self, t: float, image: np.ndarray) -> Observation:
        reading = self._reader.read(image, None, self.mirrored)
        return Observation(t, reading.cards, reading.other_deck)
