"""Writing a video with PyAV. PyAV is slow to load, so import this when needed."""

from fractions import Fraction
from pathlib import Path
from typing import cast

import cv2
import numpy as np

from referee.io.opencv import muted_on_macos

with muted_on_macos():  # it warns that OpenCV holds a second copy of FFmpeg's classes
    import av

_CONTAINERS = {".mp4": "mp4", ".mov": "mov", ".mkv": "matroska", ".webm": "webm", ".avi": "avi"}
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

    def __init__(
        self, path: Path, codec: str, size: tuple[int, int], rate: float, options: dict[str, str]
    ) -> None:
        kind = _CONTAINERS[path.suffix.lower()]
        self._container = av.open(f"file:{path}", "w", kind, container_options=options)
        pixels, settings = _CODECS[codec]
        exact_rate = Fraction(rate).limit_denominator(1001)
        self._stream = cast(
            av.VideoStream, self._container.add_stream(codec, exact_rate, options=dict(settings))
        )
        # AVI has no timestamps, only evenly spaced slots, which FFmpeg leaves empty between our frames.
        self._tick = 1 / exact_rate if kind == "avi" else _MILLISECOND
        self._longest_gap = _LONGEST_AVI_GAP if kind == "avi" else 2**31
        self._duration = max(1, round(1 / exact_rate / self._tick))
        self._stream.time_base = self._stream.codec_context.time_base = self._tick
        self._stream.pix_fmt = pixels
        self._stream.codec_context.thread_count = 1  # libvpx's threads spin, and refereeing needs the cores
        self._stream.width, self._stream.height = size if codec == "mjpeg" else (n + n % 2 for n in size)
        self._origin: int | None = None
        self._previous = -1

    def add_jpeg(self, t: float, jpeg: bytes) -> None:
        """For MJPEG. The picture is stored as it is, which costs almost nothing."""
        if (timestamp := self._timestamp(t)) is not None:
            packet = av.Packet(jpeg)
            packet.stream, packet.time_base, packet.is_keyframe = self._stream, self._tick, True
            packet.pts = packet.dts = timestamp
            self._mux([packet])

    def add_image(self, t: float, image: np.ndarray) -> None:
        if (timestamp := self._timestamp(t)) is not None:
            height, width = image.shape[:2]
            if height % 2 or width % 2:  # yuv420p needs even sides
                image = cv2.copyMakeBorder(image, 0, height % 2, 0, width % 2, cv2.BORDER_REPLICATE)
            planes: np.ndarray = cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420)
            frame = av.VideoFrame.from_ndarray(planes, "yuv420p")
            frame.pts, frame.time_base = timestamp, self._tick
            self._mux(self._stream.encode(frame))

    def close(self) -> None:
        with self._container:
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
