"""Phones and tablets: Chromium with a film for its camera, a sender without a browser, and bad Wi-Fi."""

import http.client
import json
import socket
import ssl
import threading
import time
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlencode, urlsplit

from tests.support.browser import PATIENCE_MS, PHONE, faults_of
from tests.support.streams import as_jpeg

FAKE_CAMERA_RATE = 30  # Chromium plays an MJPEG file at this rate, over and over


def write_camera_file(path, jpegs, rate):
    path.write_bytes(b"".join(jpeg * (FAKE_CAMERA_RATE // rate) for jpeg in jpegs))
    return path


@contextmanager
def device(browser, allows_camera=True, viewport=PHONE):
    """A tab with cookies of its own, whose user goes past the certificate's warning."""
    options = {"viewport": viewport, "reduced_motion": "reduce", "ignore_https_errors": True}
    with browser.new_context(permissions=["camera"] if allows_camera else [], **options) as context:
        context.set_default_timeout(PATIENCE_MS)
        faults = faults_of(page := context.new_page())
        yield page
        assert not faults


class Screen:
    """What a browser would ask, from the address that it was given. It trusts any certificate."""

    def __init__(self, url):
        self._url, self._cookie = urlsplit(url), ""
        self.root = self._url.path
        if self._url.query:
            self._cookie = self.ask(f"?{self._url.query}").headers.get("Set-Cookie", "").split(";")[0]

    def ask(self, path, body=None, **headers):
        """A path with no slash before it is under the page's own."""
        scheme, host = self._url.scheme, self._url.netloc
        trusting = {"context": ssl._create_unverified_context()} if scheme == "https" else {}
        kind = http.client.HTTPSConnection if trusting else http.client.HTTPConnection
        headers |= {
            "Cookie": self._cookie,
            "Origin": f"{scheme}://{host}",
            "Content-Type": "application/json",
        }
        with closing(kind(host, timeout=30, **trusting)) as connection:
            path = path if path.startswith("/") else self.root + path
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            response.body = response.read()
            return response

    def post(self, path, **data):
        return self.ask(path, json.dumps(data).encode())

    def answer(self, path, **data):
        response = self.post(path, **data)
        assert response.status == 200, response.body
        return json.loads(response.body)

    def enter(self, left, right):
        self.answer("command", do="enter", hands={"left": left.split(), "right": right.split()})

    def upload(self, image, **about):
        """A whole picture."""
        height, width = image.shape[:2]
        now = time.time_ns() // 1000
        usual = {"sender": "a", "number": now, "width": width, "height": height, "checksum": now}
        return self.ask(f"camera/picture?{urlencode(usual | about)}", as_jpeg(image))


class Relay:
    """Passes connections on to a port of this machine. Tests steer it by setting attributes while it runs."""

    def __init__(self, port):
        self.delay, self.stalled, self.down = 0.0, False, False
        self._target, self._listener, self._ends = port, socket.create_server(("127.0.0.1", 0)), []
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def drop(self):
        while self._ends:
            with suppress(OSError), self._ends.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._ends.append(self._listener)
        self.stalled = False
        self.drop()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                if self.down:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self._target))
                self._ends += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 20):
                time.sleep(self.delay)
                while self.stalled:
                    time.sleep(0.02)
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
