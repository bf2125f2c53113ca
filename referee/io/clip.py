"""Keeping the camera's last seconds."""

from collections import deque
from pathlib import Path

import cv2
import numpy as np

from referee.errors import RefereeError
from referee.io.frame import Frame, decode_jpeg
from referee.io.pacing import LOOKS_PER_SECOND, frame_rate
from referee.messages.phrase import Phrase

CLIP_SECONDS = 20.0
_MOST_BYTES = 24_000_000
_NOISE = 10  # grey levels by which a patch of a still picture may vary
_REFRESH_SECONDS = 0.5


class ClipBuffer:
    """Keeps JPEGs in memory, and makes a video of them only when asked, which any thread may do."""

    def __init__(self, seconds: float = CLIP_SECONDS) -> None:
        self._seconds = seconds
        self._frames: deque[tuple[float, bytes]] = deque()
        self._bytes = 0
        self._encoded: tuple[float, np.ndarray, bytes] | None = None

    def add(self, frame: Frame) -> None:
        jpeg = frame.source_jpeg or self._encode(frame)
        self._frames.append((frame.t, jpeg))
        self._bytes += len(jpeg)
        while self._bytes > _MOST_BYTES or self._frames[0][0] < frame.t - self._seconds:
            self._bytes -= len(self._frames.popleft()[1])

    def save(self, path: Path) -> float:
        """Gives the camera's time at the video's start."""
        from referee.io.encoding import video_writer  # PyAV is large, and live play seldom needs it

        if not (frames := self._frames.copy()):
            raise RefereeError(Phrase("camera.no_clip"))
        with video_writer(path, frame_rate(t for t, _ in frames) or LOOKS_PER_SECOND) as write:
            for t, jpeg in frames:
                if (image := decode_jpeg(jpeg)) is not None:
                    write(t, image)
        return frames[0][0]

    def _encode(self, frame: Frame) -> bytes:
        """A still table is encoded only twice a second: every frame would cost more than the refereeing."""
        coarse = cv2.resize(frame.image, (160, 90), interpolation=cv2.INTER_NEAREST)
        small = cv2.resize(coarse, (40, 22), interpolation=cv2.INTER_AREA)
        if self._encoded is not None:
            t, before, jpeg = self._encoded
            if frame.t - t < _REFRESH_SECONDS and cv2.norm(small, before, cv2.NORM_INF) <= _NOISE:
                return jpeg
        self._encoded = frame.t, small, frame.jpeg
        return frame.jpeg
