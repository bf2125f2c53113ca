"""Writing a video with PyAV."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from referee.errors import UsageError
from referee.io.decoding import av
from referee.io.frame import Frame
from referee.messages.phrase import Phrase, series
from referee.storage import replacing

_TO_WATCH = {".mp4": "libx264", ".mov": "libx264", ".mkv": "libx264", ".webm": "libvpx", ".avi": "mjpeg"}
_INDEX_FIRST = {"movflags": "faststart"}  # so that a browser can play before it has the whole file
_MILLISECOND = Fraction(1, 1000)
_LONGEST_AVI_GAP = 60_000  # slots; FFmpeg refuses more
_BT601 = {"colorspace": "smpte170m", "color_range": "tv"}  # OpenCV's YUV; browsers would assume BT.709
_CODECS = {
    "mjpeg": ("yuvj420p", {}),
    "libx264": ("yuv420p", {"preset": "ultrafast", "tune": "zerolatency", "crf": "23", **_BT601}),
    "libvpx": ("yuv420p", {"deadline": "realtime", "cpu-used": "8", "crf": "10", "b": "4M", **_BT601}),
}


class Encoder:
    """One video stream, in the kind of file that the path's suffix names. Failures raise OSError."""

    def __init__(self, path: Path, codec: Any, rate: float, options: dict[str, str]) -> None:
        self._container = av.open(f"file:{path}", "w", container_options=options)
        is_avi = self._container.format.name == "avi"
        pixels, settings = _CODECS[codec]
        exact_rate = Fraction(rate).limit_denominator(1001)
        self._stream: av.VideoStream = self._container.add_stream(codec, exact_rate, options=dict(settings))
        # AVI has no timestamps, only evenly spaced slots, which FFmpeg leaves empty between our frames.
        self._tick = 1 / exact_rate if is_avi else _MILLISECOND
        self._longest_gap = _LONGEST_AVI_GAP if is_avi else 2**31
        self._duration = max(1, round(1 / exact_rate / self._tick))
        self._stream.time_base = self._stream.codec_context.time_base = self._tick
        self._stream.codec_context.pix_fmt = pixels
        self._stream.codec_context.thread_count = 1  # libvpx's threads spin, and refereeing needs the cores
        self._origin: int | None = None
        self._previous = -1

    def add(self, frame: Frame) -> None:
        """In MJPEG the frame's own JPEG is stored as it is, which costs almost nothing."""
        image, is_jpeg = frame.image, self._stream.codec_context.name == "mjpeg"
        height, width = image.shape[:2]
        if not is_jpeg and (height % 2 or width % 2):  # yuv420p needs even sides
            image = cv2.copyMakeBorder(image, 0, height % 2, 0, width % 2, cv2.BORDER_REPLICATE)
        if self._origin is None:
            self._stream.codec_context.height, self._stream.codec_context.width = image.shape[:2]
        if (timestamp := self._timestamp(frame.t)) is None:
            return
        if is_jpeg:
            packet = av.Packet(frame.jpeg)
            packet.stream, packet.time_base, packet.is_keyframe = self._stream, self._tick, True
            packet.pts = packet.dts = timestamp
            self._mux([packet])
        else:
            planes: np.ndarray = cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420)
            picture = av.VideoFrame.from_ndarray(planes, "yuv420p")
            picture.pts, picture.time_base = timestamp, self._tick
            self._mux(self._stream.encode(picture))

    def close(self) -> None:
        with self._container:
            if self._origin is not None:
                self._mux(self._stream.encode(None))

    def _timestamp(self, t: float) -> int | None:
        """Ticks since the first frame, or None if the frame before has taken that tick."""
        milliseconds = round(t * 1000)
        if self._origin is None:
            self._origin = milliseconds
        ticks = int((milliseconds - self._origin) * _MILLISECOND / self._tick + Fraction(1, 2))
        if ticks <= self._previous:
            return None
        self._previous = min(ticks, self._previous + self._longest_gap)
        return self._previous

    def _mux(self, packets: list[av.Packet]) -> None:
        for packet in packets:
            packet.duration = self._duration
            self._container.mux(packet)


@contextmanager
def video_writer(path: Path, rate: float = 30.0) -> Iterator[Callable[[float, np.ndarray], None]]:
    """Yields a function of a time in seconds and its picture. The file appears if the block ends well."""
    if (codec := _TO_WATCH.get(path.suffix.lower())) is None:
        raise UsageError(Phrase("video.cannot_write", file=path, suffixes=series(_TO_WATCH)))
    options = _INDEX_FIRST if path.suffix.lower() in (".mp4", ".mov") else {}  # PyAV 19 warns of any unused
    with replacing(path) as spare, closing(Encoder(spare, codec, rate, options)) as encoder:
        yield lambda t, image: encoder.add(Frame(t, image))
