"""Writing a video for people to watch."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from referee.errors import UsageError
from referee.io.frame import Frame
from referee.storage import replacing

if TYPE_CHECKING:
    from referee.io.encoding import Encoder

_CODECS = {".mp4": "libx264", ".mov": "libx264", ".mkv": "libx264", ".webm": "libvpx", ".avi": "mjpeg"}
_INDEX_FIRST = {"movflags": "faststart"}  # so that a browser can play before it has the whole file


class _Abandoned(Exception):
    pass


class VideoWriter:
    """Call it with each picture and its time in seconds. The video keeps that timing."""

    def __init__(self, path: Path, rate: float) -> None:
        self._path, self._rate, self._codec = path, rate, _CODECS[path.suffix.lower()]
        self._encoder: Encoder | None = None
        self.abandoned = False

    def __call__(self, t: float, image: np.ndarray) -> None:
        if self._encoder is None:
            from referee.io.encoding import Encoder

            size = image.shape[1], image.shape[0]
            self._encoder = Encoder(self._path, self._codec, size, self._rate, _INDEX_FIRST)
        if self._codec == "mjpeg":
            self._encoder.add_jpeg(t, Frame(t, image).jpeg)
        else:
            self._encoder.add_image(t, image)

    def abandon(self) -> None:
        """Keep nothing of this video, and leave any older file of its name as it was."""
        self.abandoned = True

    def close(self) -> None:
        if self._encoder is None:
            self.abandon()
        else:
            self._encoder.close()


@contextmanager
def video_writer(path: Path, rate: float = 30.0) -> Iterator[VideoWriter]:
    """The file appears only if the block ends well, with a picture written and the video not abandoned."""
    if path.suffix.lower() not in _CODECS:
        raise UsageError(f"Cannot write a video named {path}. End the name with one of {', '.join(_CODECS)}.")
    with suppress(_Abandoned), replacing(path) as spare:
        writer = VideoWriter(spare, rate)
        try:
            yield writer
        finally:
            writer.close()
        if writer.abandoned:
            raise _Abandoned
