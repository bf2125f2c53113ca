"""A phone or network camera, by its address."""

import http.client
import os
import re
import ssl
import urllib.error
import urllib.request
from urllib.parse import SplitResult, unquote, urlsplit

import cv2

from referee.errors import RefereeError, UsageError
from referee.io.feed import CaptureFeed, Feed
from referee.io.mjpeg import MjpegFeed
from referee.io.video import open_with_ffmpeg

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")
_OPEN_SECONDS = 8
_READ_SECONDS = 4


def without_secrets(address: str) -> str:
    """Only the scheme, host and port: cameras take passwords in the path and the query too."""
    scheme, _, rest = address.partition("://")
    if "@" in rest:
        before, _, rest = rest.rpartition("@")
        if re.search(r"[/?#]", before):  # either side of this "@" may be a password
            return f"{scheme}://…" if scheme.isalpha() else "that address"
    host = re.match(r"(\[[^\]]*\]|[\w.-]*)(:\d+(?=$|[/?#]))?", rest)
    return f"{scheme}://{host[0]}" if host and host[0] and scheme.isalpha() else "that address"


def open_stream(address: str) -> Feed:
    """Connect, or raise RefereeError. No message or chained exception holds a password."""
    name, parts = without_secrets(address), _split(address)
    if parts.scheme.startswith("http"):
        response = _request(parts, name)
        kind = response.headers.get_content_type()
        if kind.startswith("multipart/"):
            return MjpegFeed(response)
        response.close()
        if kind == "text/html" or kind.startswith("image/"):
            what = "a web page" if kind == "text/html" else "one picture"
            raise RefereeError(
                f"{name} sent {what}, not video. Use its stream's address, often ending in /video."
            )
    timeouts = (
        cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
        1000 * _OPEN_SECONDS,
        cv2.CAP_PROP_READ_TIMEOUT_MSEC,
        1000 * _READ_SECONDS,
    )
    _bypass_proxy(parts.hostname or "")
    capture = open_with_ffmpeg(address, *timeouts, threads=1)  # each further thread holds a frame back
    if not capture.isOpened():
        raise RefereeError(
            f"No video came from {name}. Check the address and password, and that the camera is on."
        )
    return CaptureFeed(capture, tries=1)


def _bypass_proxy(host: str) -> None:
    """FFmpeg would send for the table's pictures through `http_proxy`, and only the environment stops it."""
    exempt = os.environ.get("no_proxy", "")
    if "http_proxy" in os.environ and host not in exempt.split(","):
        os.environ["no_proxy"] = f"{host},{exempt}"


def _split(address: str) -> SplitResult:
    try:
        parts = urlsplit(address)
        usable = parts.scheme in SCHEMES and bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise UsageError(
            "--camera takes a number from `referee cameras`, or an address starting with http:// or rtsp:// "
            "(in a password, / is %2F, ? is %3F and # is %23). For a file, use `referee replay`."
        )
    return parts


class _SameHostOnly(urllib.request.HTTPRedirectHandler):
    """Follows a redirect only to the machine that the user named."""

    def redirect_request(self, req, fp, code, msg, headers, newurl):  # type: ignore[no-untyped-def]
        if urlsplit(newurl).hostname != urlsplit(req.full_url).hostname:
            return None
        return super().redirect_request(req, fp, code, msg, headers, newurl)


def _request(parts: SplitResult, name: str) -> http.client.HTTPResponse:
    public = parts._replace(netloc=parts.netloc.rpartition("@")[2])
    passwords = urllib.request.HTTPPasswordMgrWithPriorAuth()
    if parts.username:
        passwords.add_password(None, public.netloc, unquote(parts.username), unquote(parts.password or ""))
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}),  # pictures of the table never go through a proxy
        urllib.request.HTTPBasicAuthHandler(passwords),
        urllib.request.HTTPDigestAuthHandler(passwords),
        _SameHostOnly,
    )
    try:
        return opener.open(public.geturl(), timeout=_READ_SECONDS)
    except urllib.error.HTTPError as error:
        error.close()
        if error.code in (401, 403):
            problem = (
                f"{name} wants a name and password. Give the right ones as {parts.scheme}://NAME:PASSWORD@…"
            )
        else:
            problem = (
                f"{name} answered with HTTP {error.code}. Check the stream's address in the camera's app."
            )
    except (OSError, ValueError, http.client.HTTPException) as error:
        problem = f"Cannot reach {name}. Check the address, and that the camera is on and on this network."
        if isinstance(getattr(error, "reason", None), ssl.SSLError):  # phone apps sign their own certificates
            problem = f"{name} offers no HTTPS that this computer trusts. Use the camera's http:// address."
    raise RefereeError(problem)
