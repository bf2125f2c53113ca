"""Frames from a video file, decoded on a thread of their own while the last ones are being read."""

import errno
import math
import queue
import threading
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from referee.errors import RefereeError
from referee.io.files import first_bytes
from referee.io.frame import MOST_PIXELS, Frame, SteadySize
from referee.io.pacing import LOOKS_PER_SECOND, Pacer, frame_rate

if TYPE_CHECKING:
    from referee.io.decoding import Decoded, FileDecoder

_FRAMES_AHEAD = 2
_USUAL_RATE = 30.0
_TEXT_CODECS = ("ansi", "bintext", "xbin", "idf")  # FFmpeg would film a text file as it scrolls
_PHOTO_BRANDS = ("heic", "heix", "mif1", "avif")


class VideoFile:
    """A recording, to be read once. Opening raises RefereeError if it cannot be used."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.warnings: list[str] = []  # complete once the frames have run out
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
        ready: queue.Queue[Frame | Exception | None] = queue.Queue(_FRAMES_AHEAD)
        stop = threading.Event()

        def decode() -> None:
            try:
                with closing(self._decoder):
                    for frame in self._decode(Pacer(per_second), between, start):
                        if frame is not None:
                            ready.put(frame)
                        if stop.is_set():
                            return
                ready.put(None)
            except Exception as error:
                ready.put(error)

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
        size = SteadySize()
        for t, decoded in self._timed():
            picked = pacer.picks(t)
            if t < start:
                yield None
            elif picked or between:
                yield Frame(t, size.fit(self._decoder.image(decoded)), between=not picked)
        if not self._times:
            raise RefereeError(
                f"No picture in {self.path} can be decoded. Copy it again, or export it as MP4."
            )
        if self._decoder.cut_short:
            last = self._times[-1]
            self.warnings.append(
                f"{self.path} is cut short (truncated), so only its first {last:.1f} s were refereed."
            )

    def _timed(self) -> Iterator[tuple[float, "Decoded"]]:
        """Each frame with its time, which starts at 0 and never goes back."""
        t, offset, step = -math.inf, 0.0, 1 / self._stated_rate
        for decoded in self._decoder.frames():
            stamp = self._decoder.timestamp(decoded)
            if t == -math.inf:
                offset, t = -(stamp or 0), 0.0
            elif stamp is None:
                t += step
            else:
                if stamp + offset < t - 1:  # two recordings joined end to end
                    offset = t + step - stamp
                t = max(t, stamp + offset)
            if self._decoder.damaged and not self.warnings:
                self.warnings.append(f"{self.path} is damaged near {t:.1f} s. Some frames were skipped.")
            self._times.append(t)
            yield round(t, 3), decoded


def _open(path: Path) -> "FileDecoder":
    from referee.io.decoding import DecodingError, FileDecoder

    is_mp4 = first_bytes(path)[4:8] == b"ftyp"
    not_a_video = f"{path} is not a video. Name an MP4, MOV, WebM, MKV or AVI file."
    try:
        decoder = FileDecoder(path)
    except DecodingError as error:
        if is_mp4 and not isinstance(error, LookupError):
            raise RefereeError(
                f"{path} is cut short before its index, and none of it can be refereed without that. "
                "Copy it again, or if the recording itself broke off, mend it with an MP4 repair tool."
            ) from error
        if isinstance(error, EOFError) or error.errno == errno.EIO:
            raise RefereeError(f"{path} is cut short before its first picture. Copy it again.") from error
        raise RefereeError(not_a_video) from error
    codec, container = decoder.stream.codec_context, decoder.container
    is_picture = container.format.name.endswith(("image2", "_pipe")) and path.suffix.lower() not in (
        ".mjpg",
        ".mjpeg",
    )
    if is_picture or container.metadata.get("major_brand") in _PHOTO_BRANDS:
        problem = f"{path} is a photo, not a video. Try `referee read` on it."
    elif codec.name in _TEXT_CODECS:
        problem = not_a_video
    elif codec.width * codec.height > MOST_PIXELS:
        problem = (
            f"{path} is {codec.width} × {codec.height}, and the limit is 8K. Export it at a smaller size."
        )
    else:
        return decoder
    decoder.close()
    raise RefereeError(problem)
