"""Motion JPEG over HTTP, which is what phone camera apps send.

Reading it ourselves starts at once, decodes only the pictures that are looked at, and lets the page and
the recorder use them as they came.
"""

import http.client
import re
import time

from referee.io.frame import MOST_PIXELS

_START = b"\xff\xd8\xff"
_END = 0xD9
_MARKER = re.compile(rb"\xff[^\x00\xff\x01\xd0-\xd7]")  # not stuffing, padding or a restart
_SIZE_MARKERS = (0xC0, 0xC1, 0xC2)
_MOST_BYTES = 32_000_000


class MjpegFeed:
    """Finds pictures by their own markers, since cameras often state lengths and boundaries wrongly."""

    def __init__(self, response: http.client.HTTPResponse, seconds: float) -> None:
        """A picture that takes longer than `seconds` to arrive ends the feed."""
        self._response, self._seconds, self._deadline = response, seconds, 0.0
        self._buffer = bytearray()
        self._jpeg: bytes | None = None

    def advance(self) -> bool:
        self._deadline = time.monotonic() + self._seconds
        try:
            self._jpeg = self._next_jpeg()
        except (OSError, EOFError, ValueError, http.client.HTTPException):
            return False
        return True

    def picture(self) -> bytes | None:
        return self._jpeg

    def close(self) -> None:
        self._response.close()

    def _next_jpeg(self) -> bytes | None:
        buffer = self._buffer
        while (start := buffer.find(_START)) < 0:
            self._receive()
        del buffer[:start]
        position, pixels = 2, 0
        while True:
            marker = _MARKER.search(buffer, position)
            if marker is None:
                position = max(position, len(buffer) - 1)
                self._receive()
                continue
            position = marker.end()
            kind = buffer[position - 1]
            if kind == _END:
                jpeg = bytes(buffer[:position])
                del buffer[:position]
                return jpeg if 0 < pixels <= MOST_PIXELS else None
            if kind == _START[1]:  # the next picture began before this one ended
                del buffer[: marker.start()]
                return None
            if kind in _SIZE_MARKERS:
                pixels = self._number_at(position + 3) * self._number_at(position + 5)
            position += self._number_at(position)  # step over the segment, which may hold a thumbnail

    def _number_at(self, position: int) -> int:
        while len(self._buffer) < position + 2:
            self._receive()
        return int.from_bytes(self._buffer[position : position + 2], "big")

    def _receive(self) -> None:
        more = self._response.read1(1 << 18)
        if not more or len(self._buffer) > _MOST_BYTES or time.monotonic() > self._deadline:
            raise EOFError
        self._buffer += more
