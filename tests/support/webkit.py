"""Safari's engine, as WebKitGTK, through its WebDriver. Its camera is WebKit's own test picture."""

import http.client
import json
import os
import signal
import socket
import subprocess
from contextlib import closing, contextmanager, suppress

from tests.support.shared import program
from tests.support.streams import wait_for

_FLAGS = ["--automation", "--enable-media-stream=true", "--enable-mock-capture-devices=true"]
_PRESS = """
  const place = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  const named = (button) => (button.querySelector(".label") ?? button).textContent.startsWith(arguments[0]);
  return [...place.querySelectorAll("button:not([data-unsettled], :disabled)")].find(named);
"""


class WebKit:
    def __init__(self, port):
        self._port, self._session = port, "/session"
        wanted = {"acceptInsecureCerts": True, "webkitgtk:browserOptions": {"args": _FLAGS}}
        self._session += "/" + self._ask("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def goto(self, url):
        self._ask("/url", url=url)

    def run(self, script, *arguments):
        return self._ask("/execute/sync", script=script, args=arguments)

    def press(self, label):
        """As a finger does, once the button has stayed in its place long enough to count."""

        def pressed():
            with suppress(RuntimeError):
                if found := self.run(_PRESS, label):
                    return self._ask(f"/element/{next(iter(found.values()))}/click") is None
            return False

        wait_for(pressed)

    def wait_for_text(self, words):
        wait_for(lambda: words in self.run("return document.body.innerText"))

    def _ask(self, path, **body):
        with closing(http.client.HTTPConnection("127.0.0.1", self._port, timeout=60)) as connection:
            connection.request("POST", self._session + path, json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise RuntimeError(value)
        return value


@contextmanager
def webkit():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [program("xvfb-run"), "--auto-servernum", program("WebKitWebDriver"), f"--port={port}"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    environment = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with subprocess.Popen(command, **quiet, env=environment, start_new_session=True) as driver:
        try:
            wait_for(lambda: _listens(port))
            yield WebKit(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
