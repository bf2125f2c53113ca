"""A phone or network camera, by its address."""

import http.client
import os
import socket
import ssl
import threading
import time
import urllib.error
import urllib.request
from contextlib import suppress
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from referee.errors import RefereeError, UsageError
from referee.io.address import without_secrets
from referee.io.feed import Feed
from referee.io.mjpeg import MjpegFeed
from referee.messages.phrase import Phrase

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")
_ANSWER_SECONDS = 5  # for all of an HTTP answer's headers
_PICTURE_SECONDS = 8  # for a whole picture; H.264 may need several to reach a keyframe
_SILENCE_SECONDS = 4


def open_stream(address: str) -> Feed:
    """Wait for the first picture, or raise RefereeError. No message or chained exception holds a password."""
    name, parts = without_secrets(address), _split(address)
    feed = _open_mjpeg(parts, name) if parts.scheme.startswith("http") else None
    start = time.monotonic()
    if feed := feed or _open_with_ffmpeg(address, parts):
        if feed.advance():
            return feed
        feed.close()
    if (waited := time.monotonic() - start) >= _SILENCE_SECONDS:
        raise RefereeError(Phrase("camera.stream.no_picture", name=name, count=int(waited)))
    raise RefereeError(Phrase("camera.stream.no_video", name=name))


def _open_mjpeg(parts: SplitResult, name: str) -> Feed | None:
    """None if the address sends some other kind of video."""
    response = _request(parts, name)
    kind = response.headers.get_content_type()
    if kind.startswith("multipart/"):
        return MjpegFeed(response, _PICTURE_SECONDS)
    response.close()
    if kind == "text/html":  # an app's front page, or what DroidCam sends in place of a stream that is taken
        key = "camera.stream.busy" if parts.path.strip("/") else "camera.stream.web_page"
        raise RefereeError(Phrase(key, name=name))
    if kind.startswith("image/"):
        raise RefereeError(Phrase("camera.stream.one_picture", name=name))
    return None


def _open_with_ffmpeg(address: str, parts: SplitResult) -> Feed | None:
    from referee.io.decoding import StreamFeed, av  # PyAV is large, and live play seldom needs it

    exempt = os.environ.get("no_proxy", "")
    if "http_proxy" in os.environ and parts.hostname not in exempt.split(","):
        os.environ["no_proxy"] = f"{parts.hostname},{exempt}"  # or FFmpeg would fetch the pictures through it
    try:
        return StreamFeed(address, _PICTURE_SECONDS, _SILENCE_SECONDS)
    except av.FFmpegError:
        return None


def _split(address: str) -> SplitResult:
    try:
        parts = urlsplit(address)
        usable = parts.scheme in SCHEMES and bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise UsageError(Phrase("camera.stream.not_an_address"))
    return parts


class _SameHostOnly(urllib.request.HTTPRedirectHandler):
    """Follows a redirect only to the machine that the user named."""

    def redirect_request(self, req, fp, code, msg, headers, newurl):  # type: ignore[no-untyped-def]
        if urlsplit(newurl).hostname != urlsplit(req.full_url).hostname:
            return None
        return super().redirect_request(req, fp, code, msg, headers, newurl)


class _Deadline(urllib.request.HTTPHandler, urllib.request.HTTPSHandler):
    """Hangs up when `timer` runs out. A socket's own timeout starts again at each byte that arrives."""

    def __init__(self) -> None:
        super().__init__()
        self.timer, self.passed = threading.Timer(_ANSWER_SECONDS, self._hang_up), False
        self.timer.daemon = True
        self._connection: http.client.HTTPConnection | None = None

    def do_open(self, http_class: Any, req: Any, **options: Any) -> http.client.HTTPResponse:
        def connect(*arguments: Any, **more: Any) -> http.client.HTTPConnection:
            if self.passed:
                raise TimeoutError
            self._connection = connection = http_class(*arguments, **more)
            return connection

        return super().do_open(connect, req, **options)

    def _hang_up(self) -> None:
        self.passed = True
        if connected := self._connection and self._connection.sock:
            with suppress(OSError):
                connected.shutdown(socket.SHUT_RDWR)


def _request(parts: SplitResult, name: str) -> http.client.HTTPResponse:
    public = parts._replace(netloc=parts.netloc.rpartition("@")[2])
    passwords = urllib.request.HTTPPasswordMgrWithPriorAuth()
    if parts.username:
        passwords.add_password(None, public.netloc, unquote(parts.username), unquote(parts.password or ""))
    deadline = _Deadline()
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}),  # pictures of the table never go through a proxy
        urllib.request.HTTPBasicAuthHandler(passwords),
        urllib.request.HTTPDigestAuthHandler(passwords),
        _SameHostOnly,
        deadline,
    )
    deadline.timer.start()
    try:
        response = opener.open(public.geturl(), timeout=_SILENCE_SECONDS)
        if not deadline.passed:
            return response
        response.close()
    except urllib.error.HTTPError as error:
        error.close()
        if error.code in (401, 403):
            problem = Phrase("camera.stream.wants_password", name=name, scheme=parts.scheme)
        else:
            problem = Phrase("camera.stream.http_error", name=name, code=error.code)
    except (OSError, ValueError, http.client.HTTPException) as error:
        problem = Phrase("camera.stream.unreachable", name=name)
        if isinstance(getattr(error, "reason", None), ssl.SSLError):  # phone apps sign their own certificates
            problem = Phrase("camera.stream.untrusted", name=name)
    finally:
        deadline.timer.cancel()
    if deadline.passed:
        problem = Phrase("camera.stream.slow_answer", name=name, count=_ANSWER_SECONDS)
    raise RefereeError(problem)
