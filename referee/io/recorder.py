"""Keeping all of the camera's video."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from referee.errors import RefereeError, UsageError
from referee.io.encoding import Encoder
from referee.io.frame import Frame
from referee.io.pacing import MOST_LOOKS_PER_SECOND, frame_rate
from referee.messages.phrase import Phrase, series
from referee.storage import cannot_write

# Each frame is written as a fragment or cluster of its own, so the file plays even if it is never closed.
_FRAGMENTS = {"movflags": "hybrid_fragmented+empty_moov+default_base_moof", "frag_duration": "1"}
_OPTIONS = {".mkv": {"cluster_time_limit": "0"}, ".mp4": _FRAGMENTS, ".mov": _FRAGMENTS, ".avi": {}}
_FRAMES_FOR_A_RATE = 6  # Matroska states its rate before its first frame, so these wait while it is measured


class Recorder:
    """Writes each frame as a JPEG with its own time, which costs far less than encoding video would.

    Give it exactly the frames that are refereed, and a replay sees the same ones.
    """

    def __init__(self, path: Path, warn: Callable[[Phrase], None]) -> None:
        self.path, self._suffix, self._warn = path, path.suffix.lower(), warn
        if self._suffix not in _OPTIONS:
            raise UsageError(Phrase("video.cannot_record", file=path, suffixes=series(_OPTIONS)))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
        except FileExistsError:
            raise RefereeError(Phrase("video.exists", file=path)) from None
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
            self._encoder.add(frame)

    def _open(self, frames: list[Frame]) -> Encoder:
        # At the highest rate of looks, every frame finds a slot of its own in an AVI.
        rate = frame_rate([frame.t for frame in frames]) or MOST_LOOKS_PER_SECOND
        options = {"flush_packets": "1", **_OPTIONS[self._suffix]}
        return Encoder(self.path, "mjpeg", max(0.1, round(rate, 2)), options)
