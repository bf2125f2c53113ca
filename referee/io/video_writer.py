"""Writing a video for people to watch."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np

from referee.errors import RefereeError, UsageError
from referee.io.containers import is_cut_short
from referee.io.opencv import muted, spelled_for_opencv
from referee.storage import replacing

# H.264 plays everywhere, but OpenCV's wheels can write it only through the system's own encoder.
_SYSTEM_H264 = {"darwin": [(cv2.CAP_AVFOUNDATION, "avc1")], "win32": [(cv2.CAP_MSMF, "H264")]}.get(
    sys.platform, []
)
_MPEG4 = [(cv2.CAP_FFMPEG, "mp4v")]
_CODECS = {
    ".mp4": _SYSTEM_H264 + _MPEG4,
    ".mov": _SYSTEM_H264 + _MPEG4,
    ".mkv": _MPEG4,
    ".webm": [(cv2.CAP_FFMPEG, "VP80")],
    ".avi": [(cv2.CAP_FFMPEG, "MJPG")],
}
_LONGEST_HOLD = 60.0  # seconds; a wild timestamp must not fill the disk


@contextmanager
def video_writer(path: Path, rate: float = 30.0) -> Iterator[Callable[[float, np.ndarray], None]]:
    """Yield `write(t, image)`. Each picture is held until the next, so the video keeps the source's timing.

    The file appears only when the block ends well.
    """
    if path.suffix.lower() not in _CODECS:
        raise UsageError(f"Cannot write a video named {path}. End the name with one of {', '.join(_CODECS)}.")
    with replacing(path) as spare:
        encoder = _Encoder(spare, min(rate, 60.0))
        try:
            yield encoder.write
        finally:
            encoder.release()
        if not spare.stat().st_size or is_cut_short(spare):  # OpenCV reports no failed write
            raise RefereeError(f"Cannot write {path}. Free some space or choose another place.")


class _Encoder:
    def __init__(self, path: Path, rate: float) -> None:
        self._path, self._rate = path, rate
        self._writer: cv2.VideoWriter | None = None
        self._held: np.ndarray | None = None
        self._slot = 0

    def write(self, t: float, image: np.ndarray) -> None:
        image = image[: image.shape[0] // 2 * 2, : image.shape[1] // 2 * 2]  # encoders need even sides
        if self._writer is None:
            self._writer = self._open(image.shape[1], image.shape[0])
        slot = round(t * self._rate)
        if self._held is not None:
            for _ in range(min(slot - self._slot, round(_LONGEST_HOLD * self._rate))):
                self._writer.write(self._held)
        self._held, self._slot = image, slot

    def release(self) -> None:
        if self._writer is not None and self._held is not None:
            self._writer.write(self._held)
            self._writer.release()

    def _open(self, width: int, height: int) -> cv2.VideoWriter:
        for back_end, codec in _CODECS[self._path.suffix.lower()]:
            self._path.unlink(missing_ok=True)  # AVFoundation will not write over a file
            fourcc = cv2.VideoWriter.fourcc(*codec)
            with muted():  # it complains about WebM's tag even when all is well
                writer = cv2.VideoWriter(
                    spelled_for_opencv(str(self._path)), back_end, fourcc, self._rate, (width, height)
                )
            if writer.isOpened():
                return writer
        raise RefereeError(f"This OpenCV cannot write {self._path.suffix} files. End the name with .avi.")
