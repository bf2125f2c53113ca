"""A live camera that keeps only its newest picture, says when it fails, and comes back by itself."""

import re
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial

import cv2

from referee.errors import RefereeError
from referee.io.address import without_secrets
from referee.io.feed import Feed, Picture
from referee.io.frame import Frame, SteadySize, decode_jpeg
from referee.io.health import Health, Trouble
from referee.io.pacing import LOOKS_PER_SECOND, Pacer
from referee.io.streams import open_stream
from referee.io.webcams import open_webcam

_RETRY_SECONDS = 0.5
_REOPEN_SECONDS = 5.0  # between attempts to revive a webcam that is black or frozen


class Camera(AbstractContextManager["Camera"]):
    """A webcam by its number, or a stream by its address.

    Make it on the main thread, where macOS asks for permission; that raises RefereeError if it cannot be
    opened. One thread, any thread, may then read it. Later failures never raise: they show in `trouble`.
    """

    def __init__(self, source: int | str = 0, per_second: float = LOOKS_PER_SECOND) -> None:
        number = re.fullmatch(r"(?:/dev/video)?([0-9]{1,4})", str(source).strip())
        self._is_webcam = number is not None
        self.name = f"camera {number[1]}" if number else without_secrets(str(source))  # safe to show
        self._open: Callable[[], Feed] = (
            partial(open_webcam, int(number[1])) if number else partial(open_stream, str(source).strip())
        )
        feed = self._open()
        self._start = self._opened = time.monotonic()
        self._pacer, self._size, self._health = Pacer(per_second), SteadySize(), Health()
        self._arrived = threading.Condition()
        self._newest: tuple[float, Picture] | None = None
        self._last_arrival = 0.0
        self._closed, self._reopen = threading.Event(), threading.Event()
        self._receiver = threading.Thread(target=self._receive, args=(feed,), name="camera", daemon=True)
        self._receiver.start()

    @property
    def now(self) -> float:
        """Seconds since the camera was opened, on the same clock as each frame's `t`."""
        return round(time.monotonic() - self._start, 3)

    @property
    def trouble(self) -> Trouble | None:
        """What is wrong at this moment, if anything."""
        return self._health.trouble(self.now, self._last_arrival)

    def read(self, timeout: float = 0.25) -> Frame | None:
        """The newest frame not yet read. None if no usable one came in time: look at `trouble`."""
        with self._arrived:
            self._arrived.wait_for(lambda: self._newest is not None or self._closed.is_set(), timeout)
            newest, self._newest = self._newest, None
        frame = self._decode(*newest) if newest else None
        usable = frame is not None and self._health.accepts(frame)
        # Reopening may revive a black or frozen webcam. It would not change what a stream sends.
        if self._is_webcam and self.trouble and time.monotonic() - self._opened > _REOPEN_SECONDS:
            self._reopen.set()
        return frame if usable else None

    def close(self) -> None:
        """Let the camera go. Any thread may call it."""
        self._closed.set()
        with self._arrived:
            self._arrived.notify_all()
        self._receiver.join(timeout=1)

    def __exit__(self, *_: object) -> None:
        self.close()

    def _decode(self, t: float, picture: Picture) -> Frame | None:
        if not isinstance(picture, bytes):
            return Frame(t, self._size.fit(picture))
        if (image := decode_jpeg(picture)) is None:
            return None
        fitted = self._size.fit(image)
        return Frame(t, fitted, source_jpeg=picture if fitted is image else None)

    def _receive(self, first: Feed) -> None:
        self._drain(first)
        while not self._closed.wait(_RETRY_SECONDS):
            with suppress(RefereeError, cv2.error):
                self._drain(self._open())

    def _drain(self, feed: Feed) -> None:
        """Take every picture as it comes, or they would queue up in the driver behind a slow reader."""
        self._opened = time.monotonic()
        self._reopen.clear()
        with suppress(cv2.error):
            while not (self._closed.is_set() or self._reopen.is_set()):
                t = self.now
                if self._pacer.picks(t) and (picture := feed.picture()) is not None:
                    with self._arrived:
                        self._newest, self._last_arrival = (t, picture), t
                        self._arrived.notify()
                if not feed.advance():
                    break
        feed.close()
