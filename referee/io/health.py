"""Noticing a camera that has stopped, gone black or frozen, all of which may still report success."""

import zlib
from typing import NamedTuple

import cv2
import numpy as np

from referee.io.frame import Frame
from referee.messages.phrase import Phrase

PATIENCE = 2.0  # seconds
_BLACK = 24  # video black is 16, and a covered lens adds a little noise


class Trouble(NamedTuple):
    kind: str
    message: Phrase


LOST = Trouble("lost", Phrase("camera.trouble.lost"))
BLACK = Trouble("black", Phrase("camera.trouble.black"))
FROZEN = Trouble("frozen", Phrase("camera.trouble.frozen"))


class Health:
    def __init__(self) -> None:
        self._checksum: int | None = None
        self._black = False
        self._since = self._latest = 0.0  # when the picture last changed, and when the newest came

    def accepts(self, frame: Frame, checksum: int | None = None) -> bool:
        """Take note of a frame. A black one is refused, or every card would seem to have left the table."""
        sample = _sample(frame.image)
        black = is_black(sample)
        if checksum is None:  # a real sensor never repeats itself exactly
            checksum = zlib.crc32(frame.source_jpeg or sample.data)
        if black != self._black or (not black and checksum != self._checksum):
            self._since = frame.t
        self._black, self._checksum, self._latest = black, checksum, frame.t
        return not black

    def trouble(self, now: float, last_arrival: float) -> Trouble | None:
        if now - last_arrival > PATIENCE:
            return LOST
        if self._latest - self._since > PATIENCE:
            return BLACK if self._black else FROZEN
        return None


def is_black(image: np.ndarray) -> bool:
    sample = _sample(image)
    return int(np.count_nonzero(sample > _BLACK)) < sample.size / 1000  # a few pixels may be stuck


def _sample(image: np.ndarray) -> np.ndarray:
    return cv2.resize(image, (80, 45), interpolation=cv2.INTER_NEAREST)
