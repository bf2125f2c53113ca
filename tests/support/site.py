"""The built site on a plain static host, and a browser's tab on it."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import BrowserContext, Page, Playwright

from referee.io.video import VideoFile
from tests.support.browser import LAPTOP, launching

SUB_PATH = "/school/maths/"
PATIENCE_MS = 180_000
_MODULE = "await import(document.querySelector('script').src.replace('tab/loading', '{}'))"
PAGE = _MODULE.format("static/js/core/state")

# As `video.js` does, but with the very frames that the installed referee would pick.
FEED = f"""async (settings) => {{
  const page = {PAGE};
  const {{ fetchFile, spares }} = {_MODULE.format("tab/link")};
  ({_MODULE.format("static/js/core/pictures")}).showPicturesFrom(() => new ImageData(16, 9));
  await page.request("/tab/live");
  await page.request("/command", {{ do: "settings", settings }});
  await page.request("/tab/video", {{ name: "film", seconds: null, demo: false }});
  for (let frame; (frame = await fetchFile("frame", {{ method: "POST" }})).status === 200; ) {{
    const url = page.here(`/tab/video/picture?jumps=0&${{frame.headers.get("About")}}`);
    const answer = await fetch(url, {{ method: "POST", body: new Uint8Array(await frame.arrayBuffer()) }});
    spares.pop();
    if (!answer.ok) throw new Error(await answer.text());
  }}
  await page.request("/tab/video/end");
  while (!page.state.playback?.ended) await new Promise((done) => setTimeout(done, 100));
  return page.state;
}}"""


class StaticHost(ThreadingHTTPServer):
    """It sends no special headers, and compresses nothing."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.sent: list[tuple[str, int]] = []  # each request's path, and the bytes of its answer
        self.is_down, self.frames = False, iter(())

    def handle_error(self, *_: object) -> None:
        pass  # a tab was closed


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        self.server.sent.append((self.path, 0))
        if not self.server.is_down:
            self.path = self.path.replace(SUB_PATH, "/") if self.path.startswith(SUB_PATH) else "/nowhere"
            super().do_GET()

    def copyfile(self, source, target) -> None:
        self.server.sent.append((self.path, target.write(source.read())))

    def do_POST(self) -> None:
        frame = next(self.server.frames, None)
        self.send_response(200 if frame else 204)
        if frame:
            height, width = frame.image.shape[:2]
            self.send_header("About", f"t={frame.t}&width={width}&height={height}")
        self.end_headers()
        self.wfile.write(frame.image.tobytes() if frame else b"")

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def hosting(folder: Path) -> Iterator[StaticHost]:
    with StaticHost(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()


def tablet(
    playwright: Playwright, profile: Path, camera_file: Path | None = None, **options
) -> BrowserContext:
    """A Chromium that keeps its storage in `profile`."""
    options = {"viewport": LAPTOP, "reduced_motion": "reduce", "permissions": ["camera"]} | options
    browser = playwright.chromium.launch_persistent_context(profile, **launching(camera_file), **options)
    browser.set_default_timeout(PATIENCE_MS)
    return browser


def started(page: Page, url: str | None = None) -> Page:
    if url:
        page.goto(url)
    page.locator(".panel, #loading button:visible").first.wait_for(state="attached")
    assert page.locator(".panel").count(), page.inner_text("body")
    page.locator("#loading").wait_for(state="detached")
    return page


def insist_on_camera(page: Page) -> None:
    """A busy test machine may be taken for a device that is too slow."""
    if any(notice["topic"] == "slow" for notice in state_of(page)["notices"]):
        page.evaluate(f"async () => ({_MODULE.format('static/js/camera/device')}).startCamera()")


def state_of(page: Page) -> dict:
    return page.evaluate(f"async () => ({PAGE}).state")


def post(page: Page, path: str, **body: object) -> dict:
    answer = page.evaluate(f"async ([path, body]) => ({PAGE}).request(path, body)", [path, body])
    assert answer is not None, page.inner_text(".toast")
    return answer


def keep_offline(page: Page) -> None:
    """Returns once the whole site is on the device."""
    page.evaluate("async () => { await navigator.serviceWorker.ready; }")


def settings_for(arguments: list[str]) -> dict[str, object]:
    """Those of a film's command line, and the defaults for what another film may have set."""
    pairs = zip(arguments[::2], arguments[1::2], strict=True)
    given = {flag[2:].replace("-", "_"): int(value) if value.isdigit() else value for flag, value in pairs}
    return {
        "game": "multiplication",
        "deck": "standard",
        "players": None,
        "up_to": None,
        "table": None,
    } | given


@contextmanager
def feeding(host: StaticHost, film: Path) -> Iterator[None]:
    with closing(VideoFile(film).frames()) as host.frames:
        yield
