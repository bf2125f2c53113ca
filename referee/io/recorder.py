"""Keeping the camera's video: all of it, or the last seconds."""

import json
import threading
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np

from referee.errors import RefereeError, UsageError
from referee.io.frame import Frame, decode_jpeg
from referee.io.pacing import LOOKS_PER_SECOND, MOST_LOOKS_PER_SECOND, frame_rate
from referee.io.video_writer import video_writer
from referee.messages.phrase import Phrase
from referee.storage import cannot_write, save_atomically

if TYPE_CHECKING:
    from referee.io.encoding import Encoder

# Each frame is written as a fragment or cluster of its own, so the file plays even if it is never closed.
_FRAGMENTS = {"movflags": "hybrid_fragmented+empty_moov+default_base_moof", "frag_duration": "1"}
_OPTIONS = {".mkv": {"cluster_time_limit": "0"}, ".mp4": _FRAGMENTS, ".mov": _FRAGMENTS, ".avi": {}}
_FRAMES_FOR_A_RATE = 6  # Matroska states its rate before its first frame, so these wait while it is measured

NOTES_FORMAT = 1
_CLIP_BYTES = 24_000_000
_NOISE = 10  # grey levels by which a patch of a still picture may vary
_REFRESH_SECONDS = 0.5


class Recorder:
    """Writes each frame as a JPEG with its own time, which costs far less than encoding video would.

    Give it exactly the frames that are refereed, and a replay sees the same ones.
    """

    def __init__(self, path: Path, warn: Callable[[Phrase], None]) -> None:
        self.path, self._suffix, self._warn = path, path.suffix.lower(), warn
        if self._suffix not in _OPTIONS:
            raise UsageError(f"Cannot record to {path}. End the name with one of {', '.join(_OPTIONS)}.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
        except FileExistsError:
            raise RefereeError(f"{path} already exists. Choose a new name for the recording.") from None
        except OSError as error:
            raise cannot_write(path, error) from error
        self.recording = True
        self._waiting: list[Frame] = []
        self._encoder: Encoder | None = None

    def add(self, frame: Frame) -> None:
        """Never raises: a full disk warns once and ends the recording."""
        if not self.recording:
            return
        self._waiting.append(frame)
        try:
            if self._encoder or self._suffix != ".mkv" or len(self._waiting) == _FRAMES_FOR_A_RATE:
                self._write_waiting()
        except OSError as error:
            self.close()
            self._warn(Phrase("camera.recording_stopped", path=str(self.path), reason=error.strerror))

    def close(self) -> None:
        if self.recording:
            self.recording = False
            with suppress(OSError):
                self._write_waiting()
            with suppress(OSError):
                self._encoder.close() if self._encoder else self.path.unlink()

    def _write_waiting(self) -> None:
        frames, self._waiting = self._waiting, []
        for frame in frames:
            self._encoder = self._encoder or self._open(frames)
            self._encoder.add_jpeg(frame.t, frame.jpeg)

    def _open(self, frames: list[Frame]) -> "Encoder":
        from referee.io.encoding import Encoder

        # At the highest rate of looks, every frame finds a slot of its own in an AVI.
        rate = frame_rate([frame.t for frame in frames]) or MOST_LOOKS_PER_SECOND
        height, width = frames[0].image.shape[:2]
        options = {"flush_packets": "1", **_OPTIONS[self._suffix]}
        return Encoder(self.path, "mjpeg", (width, height), max(0.1, round(rate, 2)), options)


class ClipBuffer:
    """Keeps JPEGs in memory, and makes a video of them only when asked. Thread-safe."""

    def __init__(self, seconds: float = 20.0) -> None:
        self._seconds = seconds
        self._lock = threading.Lock()
        self._frames: deque[tuple[float, bytes]] = deque()
        self._bytes = 0
        self._encoded: tuple[float, np.ndarray, bytes] | None = None

    def add(self, frame: Frame) -> None:
        jpeg = frame.source_jpeg or self._encode(frame)
        with self._lock:
            self._frames.append((frame.t, jpeg))
            self._bytes += len(jpeg)
            while self._bytes > _CLIP_BYTES or self._frames[0][0] < frame.t - self._seconds:
                self._bytes -= len(self._frames.popleft()[1])

    def save(self, path: Path, notes: Mapping[str, object]) -> Path:
        """Write the video, named `path` but ending in .mp4, and `notes` beside it as JSON."""
        with self._lock:
            frames = list(self._frames)
        if not frames:
            raise RefereeError(Phrase("camera.no_clip"))
        video, times = path.with_suffix(".mp4"), [t for t, _ in frames]
        with video_writer(video, frame_rate(times) or LOOKS_PER_SECOND) as write:
            for t, jpeg in frames:
                if (image := decode_jpeg(jpeg)) is not None:
                    write(t, image)
        described = {"format": NOTES_FORMAT, "starts_at": times[0], "ends_at": times[-1], "notes": notes}
        save_atomically(path.with_suffix(".json"), json.dumps(described, indent=2) + "\n")
        return video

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
