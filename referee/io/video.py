"""Frames from a video file, decoded on a thread of their own while the last ones are being read."""

import errno
import math
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from referee.errors import RefereeError
from referee.io.decoding import JOIN_S, FileDecoder, av
from referee.io.frame import MOST_PIXELS, Frame, SteadySize
from referee.io.pacing import LOOKS_PER_SECOND, Pacer, frame_rate
from referee.messages.phrase import Phrase
from referee.storage import first_bytes

# Reading comes in bursts, so the decoder works ahead. Its frames wait as YUV, which is half the size.
_FRAMES_AHEAD, _PIXELS_AHEAD = 6, 12_000_000
_USUAL_RATE = 30.0
_TEXT_CODECS = ("ansi", "bintext", "xbin", "idf")  # FFmpeg would film a text file as it scrolls
_PHOTO_BRANDS = ("heic", "heix", "mif1", "avif")
_RAW_MJPEG = (".mjpg", ".mjpeg")
_Decoded = tuple[float, av.VideoFrame, bool]  # its time, and whether it is picked
T = TypeVar("T")


class VideoFile:
    """A recording, to be read once. Opening raises RefereeError if it cannot be used."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.warnings: list[Phrase] = []  # complete once the frames have run out
        self._decoder = _open(self.path)
        # The file's own claim: good for a progress bar, never for timing.
        self.seconds = self._decoder.seconds if 0 < self._decoder.seconds < 86_400 else None
        stated = float(self._decoder.stream.guessed_rate or 0)
        self._stated_rate = stated if 0 < stated <= 240 else _USUAL_RATE
        self._times: deque[float] = deque(maxlen=1000)

    @property
    def rate(self) -> float:
        """Frames a second, measured from those decoded so far. Before that, what the file states."""
        return round(frame_rate(self._times.copy()) or self._stated_rate, 3)

    def frames(
        self, per_second: float = LOOKS_PER_SECOND, between: bool = False, start: float = 0.0
    ) -> Generator[Frame, None, None]:
        """About `per_second` frames for each second, the same ones every time.

        With `between`, the others come too, marked as such, for writing a smooth video. The way to
        `start` is stepped through, since seeking is unreliable in phone and browser recordings.
        """
        size, codec = SteadySize(), self._decoder.stream.codec_context
        count = min(_FRAMES_AHEAD, 1 + _PIXELS_AHEAD // max(1, codec.width * codec.height))
        with closing(self._decoder), ThreadPoolExecutor(1, "decoder") as one, ThreadPoolExecutor(1) as other:
            converted = (
                [Frame(t, size.fit(self._decoder.image(frame)), not picked) for t, frame, picked in batch]
                for batch in _ahead(self._decode(Pacer(per_second), between, start), count, one)
            )
            for frames in _ahead(converted, 1, other):
                yield from frames

    def _decode(self, pacer: Pacer, between: bool, start: float) -> Iterator[list[_Decoded]]:
        """One frame at a time, or none for each before `start`, so that the caller can give up on the way."""
        for t, decoded in self._timed():
            picked = pacer.picks(t)
            if t < start:
                yield []
            elif picked or between:
                yield [(t, decoded, picked)]
        if not self._times:
            raise RefereeError(Phrase("video.undecodable", file=self.path))
        if self._decoder.cut_short:
            self.warnings.append(Phrase("video.cut_short", file=self.path, t=self._times[-1]))

    def _timed(self) -> Iterator[tuple[float, av.VideoFrame]]:
        """Each frame with its time, which starts at 0 and never goes back."""
        t, offset, step = -math.inf, 0.0, 1 / self._stated_rate
        for decoded in self._decoder.frames():
            stamp = self._decoder.timestamp(decoded)
            if t == -math.inf:
                offset, t = -(stamp or 0), 0.0
            elif stamp is None:
                t += step
            else:
                if stamp + offset < t - JOIN_S:
                    offset = t + step - stamp
                t = max(t, stamp + offset)
            if self._decoder.damaged and not self.warnings:
                self.warnings.append(Phrase("video.damaged", file=self.path, t=t))
            self._times.append(t)
            yield round(t, 3), decoded


def _ahead(batches: Iterator[list[T]], count: int, thread: ThreadPoolExecutor) -> Iterator[list[T]]:
    coming = deque(thread.submit(next, batches, None) for _ in range(count))
    while (batch := coming.popleft().result()) is not None:
        coming.append(thread.submit(next, batches, None))
        yield batch


def _open(path: Path) -> FileDecoder:
    is_mp4 = first_bytes(path)[4:8] == b"ftyp"
    try:
        decoder = FileDecoder(path)
    except av.FFmpegError as error:
        fault = "no_start" if isinstance(error, EOFError) or error.errno == errno.EIO else "not_a_video"
        fault = "no_index" if is_mp4 and not isinstance(error, LookupError) else fault
        raise RefereeError(Phrase(f"video.{fault}", file=path)) from error
    codec, container = decoder.stream.codec_context, decoder.container
    is_still = container.format.name.endswith(("image2", "_pipe")) and path.suffix.lower() not in _RAW_MJPEG
    if is_still or container.metadata.get("major_brand") in _PHOTO_BRANDS:
        problem = Phrase("video.photo", file=path)
    elif codec.name in _TEXT_CODECS:
        problem = Phrase("video.not_a_video", file=path)
    elif codec.width * codec.height > MOST_PIXELS:
        problem = Phrase("video.too_large", file=path, width=codec.width, height=codec.height)
    else:
        return decoder
    decoder.close()
    raise RefereeError(problem)
