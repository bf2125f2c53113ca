"""Writes frames as a video file."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import cast

import av
import numpy as np

from referee.io.frame import Frame

_QUICK, _SMALL = {"preset": "superfast", "crf": "23"}, {"preset": "medium", "crf": "27", "g": "600"}


def encode(
    frames: Iterable[Frame], path: Path, size: tuple[int, int], fps: float, small: bool = False
) -> None:
    """An .avi is MJPEG, and an .mp4 is H.264. `small` takes longer, for a film that is shipped."""
    codec, pixels, options = "libx264", "yuv420p", _SMALL if small else _QUICK
    layout = {"movflags": "faststart"}
    if path.suffix == ".avi":
        codec, pixels, options, layout = "mjpeg", "yuvj420p", {"qmin": "3", "qmax": "3"}, {}
    with av.open(str(path), "w", container_options=layout) as container:
        rate = Fraction(fps).limit_denominator(1001)
        stream = cast(av.VideoStream, container.add_stream(codec, rate, options=dict(options)))
        encoder = stream.codec_context
        encoder.pix_fmt, (encoder.width, encoder.height) = pixels, size
        for picture in _evenly_spaced(frames, fps):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "bgr24")))
        container.mux(stream.encode(None))


def _evenly_spaced(frames: Iterable[Frame], fps: float) -> Iterator[np.ndarray]:
    """Holds the last picture over dropped frames, as a recorder does."""
    written, last = 0, None
    for frame in frames:
        while last is not None and written < round(frame.t * fps):
            yield last
            written += 1
        yield (last := frame.image)
        written += 1
