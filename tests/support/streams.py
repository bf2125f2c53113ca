"""A phone's camera app, on loopback."""

import base64
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import TypeVar

import cv2
import numpy as np

from referee.io.frame import Frame

T = TypeVar("T")


def wait_for(condition: Callable[[], T], seconds: float = 60) -> T:
    """The first true value of `condition`. The limit is there only so that a failure ends."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return value


def as_jpeg(image: np.ndarray) -> bytes:
    return Frame(0, image).jpeg


class MjpegServer:
    """Plays pictures at `rate` a second from the first connection on, then holds the last one.

    Like a real camera it has one timeline, which goes on while nobody is connected, and no two of its
    pictures are the same to the byte. Tests steer it by setting attributes while it runs.
    """

    def __init__(self, pictures: Sequence[bytes], rate: float = 10, login: str | None = None) -> None:
        self.pictures = pictures
        self.position = 0  # the picture on show; set it to jump
        self.hold_at: int | None = None  # play no further than this picture
        self.stalled = False  # keep connections open, but send nothing
        self.unplugged = False  # drop connections, new ones too
        self.frozen = False  # repeat the same bytes
        self.black = False
        self.connections = 0
        self.started: float | None = None  # time.monotonic() at the first connection
        self._rate, self._login = rate, login
        self._tick = threading.Condition()
        self._stopped = threading.Event()
        self._jpeg = b""
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.port = self._server.server_port
        self.url = f"http://{f'{login}@' if login else ''}127.0.0.1:{self.port}/video"

    @property
    def finished(self) -> bool:
        return self.position >= len(self.pictures) - 1

    def __enter__(self) -> "MjpegServer":
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        threading.Thread(target=self._play, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._server.shutdown()
        self._server.server_close()

    def _play(self) -> None:
        due, count = time.monotonic(), 0
        while not self._stopped.wait(due - time.monotonic()):
            due = max(
                due + 1 / self._rate, time.monotonic()
            )  # a busy machine slows the film, and skips nothing
            if self.started is None:
                continue
            count += 1
            with self._tick:
                if not (self.frozen and self._jpeg):
                    self._jpeg = self._stamped(count)
                self._tick.notify_all()
            if not self.finished and (self.hold_at is None or self.position < self.hold_at):
                self.position += 1

    def _stamped(self, count: int) -> bytes:
        jpeg = self.pictures[min(self.position, len(self.pictures) - 1)]
        if self.black:
            jpeg = as_jpeg(np.zeros_like(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)))
        comment = b"\xff\xfe\x00\x0a%08d" % count
        return jpeg[:2] + comment + jpeg[2:]

    def _stream_to(self, request: BaseHTTPRequestHandler) -> None:
        if self.unplugged:
            return
        if (
            self._login
            and request.headers["Authorization"] != f"Basic {base64.b64encode(self._login.encode()).decode()}"
        ):
            request.wfile.write(
                b'HTTP/1.0 401 Unauthorized\r\nWWW-Authenticate: Basic realm="camera"\r\n\r\n'
            )
            return
        request.wfile.write(
            b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n"
        )
        self.connections += 1
        self.started = self.started or time.monotonic()
        while not (self._stopped.is_set() or self.unplugged):
            with self._tick:
                ticked, jpeg = self._tick.wait(1), self._jpeg
            if ticked and not self.stalled:
                head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
                request.wfile.write(head + jpeg + b"\r\n")

    def _handler(self) -> type[BaseHTTPRequestHandler]:
        stream_to = self._stream_to

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                with suppress(OSError):
                    stream_to(self)

        return Handler
