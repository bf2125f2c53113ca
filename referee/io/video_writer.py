"""Writing a video for people to watch."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from referee.errors import UsageError
from referee.io.encoding import Encoder
from referee.messages.phrase import Phrase, series
from referee.storage import replacing

_CODECS = {".mp4": "libx264", ".mov": "libx264", ".mkv": "libx264", ".webm": "libvpx", ".avi": "mjpeg"}
_INDEX_FIRST = {"movflags": "faststart"}  # so that a browser can play before it has the whole file


@contextmanager
def video_writer(path: Path, rate: float = 30.0) -> Iterator[Callable[[float, np.ndarray], None]]:
    """Yields a function of a time in seconds and its picture. The file appears if the block ends well."""
    if (codec := _CODECS.get(path.suffix.lower())) is None:
        raise UsageError(Phrase("video.cannot_write", file=path, suffixes=series(_CODECS)))
    with replacing(path) as spare, closing(Encoder(spare, codec, rate, _INDEX_FIRST)) as encoder:
        yield encoder.add_image
