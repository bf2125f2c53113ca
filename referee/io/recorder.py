"""Keeping the camera's video: all of it, or the last seconds."""

import json
import threading
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from referee.errors import RefereeError, UsageError
from referee.io.containers import BY_SUFFIX
from referee.io.frame import Frame
from referee.storage import cannot_write, replacing, save_atomically

NOTES_FORMAT = 1
_CLIP_SUFFIX = ".mkv"
_CLIP_BYTES = 24_000_000
_NOISE = 10  # grey levels by which a patch of a still picture may wander
_REFRESH_SECONDS = 0.5


class Reel:
    """Turns timed JPEGs into the bytes of a video file, whose kind goes by `suffix`."""

    def __init__(self, suffix: str, size: tuple[int, int]) -> None:
        self._container, self._size = BY_SUFFIX[suffix.lower()], size
        self._start: float | None = None
        self._previous = -1

    def next(self, t: float, jpeg: bytes) -> bytes:
        header = b""
        if self._start is None:
            self._start, header = t, self._container.header(*self._size)
        previous, self._previous = self._previous, round((t - self._start) * 1000)
        return header + self._container.frame(jpeg, self._previous, previous)


class Recorder:
    """Appends each frame to a file at once and with its own time, so a crash loses only the frame in hand.

    Give it exactly the frames that are refereed, and a replay sees the same ones.
    """

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        if path.suffix.lower() not in BY_SUFFIX:
            raise UsageError(f"Cannot record to {path}. End the name with one of {', '.join(BY_SUFFIX)}.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("xb")
        except FileExistsError:
            raise RefereeError(f"{path} already exists. Choose a new name for the recording.") from None
        except OSError as error:
            raise cannot_write(path, error) from error
        self.path = path
        self._warn = warn
        self._reel: Reel | None = None

    @property
    def recording(self) -> bool:
        return not self._file.closed

    def add(self, frame: Frame) -> None:
        """Never raises: a full disk warns once and ends the recording."""
        if not self.recording:
            return
        self._reel = self._reel or Reel(self.path.suffix, (frame.image.shape[1], frame.image.shape[0]))
        try:
            self._file.write(self._reel.next(frame.t, frame.jpeg))
            self._file.flush()
        except OSError as error:
            self.close()
            self._warn(f"The recording {self.path} has stopped: {error.strerror}. Play goes on.")

    def close(self) -> None:
        with suppress(OSError):
            self._file.close()
            if self._reel is None:
                self.path.unlink()


class ClipBuffer:
    """The last seconds of video, in memory only until someone asks to save them. Thread-safe."""

    def __init__(self, seconds: float = 20.0) -> None:
        self._seconds = seconds
        self._lock = threading.Lock()
        self._frames: deque[tuple[float, bytes]] = deque()
        self._bytes = 0
        self._size = (0, 0)
        self._encoded: tuple[float, np.ndarray, bytes] | None = None

    def add(self, frame: Frame) -> None:
        jpeg = frame.source_jpeg or self._encode(frame)
        with self._lock:
            self._size = frame.image.shape[1], frame.image.shape[0]
            self._frames.append((frame.t, jpeg))
            self._bytes += len(jpeg)
            while self._bytes > _CLIP_BYTES or self._frames[0][0] < frame.t - self._seconds:
                self._bytes -= len(self._frames.popleft()[1])

    def save(self, path: Path, notes: Mapping[str, object]) -> Path:
        """Write the video, named `path` but ending in .mkv, and `notes` beside it as JSON."""
        with self._lock:
            frames, size = list(self._frames), self._size
        if not frames:
            raise RefereeError("The camera has sent no video yet, so there is nothing to save.")
        reel, video = Reel(_CLIP_SUFFIX, size), path.with_suffix(_CLIP_SUFFIX)
        with replacing(video) as spare, spare.open("wb") as file:
            file.writelines(reel.next(t, jpeg) for t, jpeg in frames)
        described = {
            "format": NOTES_FORMAT,
            "starts_at": frames[0][0],
            "ends_at": frames[-1][0],
            "notes": notes,
        }
        save_atomically(path.with_suffix(".json"), json.dumps(described, indent=2) + "\n")
        return video

    def _encode(self, frame: Frame) -> bytes:
        """A still table is encoded only twice a second, as this would cost more than all the refereeing."""
        coarse = cv2.resize(frame.image, (160, 90), interpolation=cv2.INTER_NEAREST)
        small = cv2.resize(coarse, (40, 22), interpolation=cv2.INTER_AREA)
        if self._encoded is not None:
            t, before, jpeg = self._encoded
            if frame.t - t < _REFRESH_SECONDS and cv2.norm(small, before, cv2.NORM_INF) <= _NOISE:
                return jpeg
        self._encoded = frame.t, small, frame.jpeg
        return frame.jpeg
