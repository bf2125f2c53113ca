"""Frames from a video file, decoded on a thread of their own while the last ones are being read."""

import math
import queue
import threading
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path

import cv2

from referee.errors import RefereeError
from referee.io.containers import is_cut_short, lacks_index, stated_size
from referee.io.files import first_bytes
from referee.io.frame import MOST_PIXELS, Frame, SteadySize
from referee.io.opencv import spelled_for_opencv
from referee.io.pacing import LOOKS_PER_SECOND, Pacer

_FRAMES_AHEAD = 3
_FAILURES_AT_THE_END = 300  # a failed read may be only a damaged frame; this many in a row are the end
_USUAL_RATE = 30.0
_PHOTO_MARKS = (b"\x89PNG", b"JFIF", b"Exif", b"WEBP", b"ftyphei", b"ftypmif1")


class VideoFile:
    """A recording, to be read once. Opening raises RefereeError if it cannot be used."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.warnings: list[str] = []  # complete once the frames have run out
        self._capture = _open(self.path)
        rate, count = self._capture.get(cv2.CAP_PROP_FPS), self._capture.get(cv2.CAP_PROP_FRAME_COUNT)
        # Both are only the file's own claims: good for a progress bar, never for timing.
        self.rate = rate if 1 <= rate <= 240 else _USUAL_RATE
        self.seconds = count / rate if rate > 0 and 0 < count / rate < 86_400 else None

    def frames(
        self, per_second: float = LOOKS_PER_SECOND, between: bool = False, start: float = 0.0
    ) -> Generator[Frame, None, None]:
        """About `per_second` frames for each second, the same ones every time.

        With `between`, the others come too, marked as such, for writing a smooth video. The way to
        `start` is stepped through, since seeking is unreliable in phone and browser recordings.
        """
        ready: queue.Queue[Frame | Exception | None] = queue.Queue(_FRAMES_AHEAD)
        stop = threading.Event()

        def decode() -> None:
            try:
                for frame in self._decode(Pacer(per_second), between, start):
                    if frame is not None:
                        ready.put(frame)
                    if stop.is_set():
                        return
                ready.put(None)
            except Exception as error:
                ready.put(error)
            finally:
                self._capture.release()

        decoder = threading.Thread(target=decode, name="decoder", daemon=True)
        decoder.start()
        try:
            while (item := ready.get()) is not None:
                if isinstance(item, Exception):
                    raise item
                yield item
        finally:
            stop.set()
            with suppress(queue.Empty):
                ready.get_nowait()  # make room, in case the decoder is waiting for some
            decoder.join(timeout=5)

    def _decode(self, pacer: Pacer, between: bool, start: float) -> Iterator[Frame | None]:
        """None stands for each frame before `start`, so that the caller can give up on the way."""
        size, last = SteadySize(), None
        for t in self._grab_all():
            picked = pacer.picks(t)
            if t < start:
                last = t
                yield None
            elif picked or between:  # converting the colours is the slow part, above all in HDR
                converted, image = self._capture.retrieve()
                if converted:
                    last = t
                    yield Frame(t, size.fit(image), between=not picked)
        if last is None:
            raise RefereeError(
                f"No picture in {self.path} can be decoded. Copy it again, or export it as MP4."
            )
        if is_cut_short(self.path):
            self.warnings.append(
                f"{self.path} is cut short (truncated), so only its first {last:.1f} s were refereed."
            )

    def _grab_all(self) -> Iterator[float]:
        """Step through the file, giving each frame's time, which never goes back."""
        t, offset, failures, damaged = -math.inf, 0.0, 0, False
        while failures < _FAILURES_AT_THE_END:
            if not self._capture.grab():
                failures += 1
                continue
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if t == -math.inf:
                offset = -stamp
            if stamp == 0 and t >= 0:  # this frame has no timestamp
                stamp = t + 1 / self.rate - offset
            elif stamp + offset < t - 1:  # two recordings joined end to end
                offset = t + 1 / self.rate - stamp
            t = max(t, stamp + offset)
            if failures and not damaged:
                damaged = True
                self.warnings.append(f"{self.path} is damaged near {t:.1f} s. Some frames were skipped.")
            failures = 0
            yield round(t, 3)


def open_with_ffmpeg(address: str, *settings: int, threads: int = 4) -> cv2.VideoCapture:
    """Only FFmpeg is asked, since other back ends take odd names for pipelines or picture sequences."""
    # Each decoding thread holds frames of its own, and OpenCV would start one for every core.
    settings += cv2.CAP_PROP_N_THREADS, min(threads, cv2.getNumberOfCPUs())
    capture = cv2.VideoCapture(spelled_for_opencv(address), cv2.CAP_FFMPEG, settings)
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # off by default in OpenCV 4.11
    return capture


def _open(path: Path) -> cv2.VideoCapture:
    head = first_bytes(path)
    if any(mark in head[:12] for mark in _PHOTO_MARKS) and path.suffix.lower() not in (".mjpg", ".mjpeg"):
        raise RefereeError(f"{path} is a photo, not a video. Try `referee read` on it.")
    not_a_video = RefereeError(f"{path} is not a video. Name an MP4, MOV, WebM, MKV or AVI file.")
    if _is_text(head):  # FFmpeg would film the text, or follow it as a playlist
        raise not_a_video
    if size := stated_size(path):
        _check_size(path, *size)
    capture = open_with_ffmpeg(str(path.absolute()))
    if not capture.isOpened():
        if lacks_index(path):
            raise RefereeError(
                f"{path} is cut short before its index, and none of it can be refereed without that. "
                "Copy it again, or if the recording itself broke off, mend it with an MP4 repair tool."
            )
        if is_cut_short(path):
            raise RefereeError(f"{path} is cut short before its first picture. Copy it again.")
        raise not_a_video
    _check_size(path, int(capture.get(cv2.CAP_PROP_FRAME_WIDTH)), int(capture.get(cv2.CAP_PROP_FRAME_HEIGHT)))
    return capture


def _check_size(path: Path, width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise RefereeError(f"{path} is {width} × {height}, and the limit is 8K. Export it at a smaller size.")


def _is_text(head: bytes) -> bool:
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        return True
    return not head.startswith(b"YUV4MPEG") and all(byte >= 32 or byte in b"\t\n\r\f\x1b" for byte in head)
