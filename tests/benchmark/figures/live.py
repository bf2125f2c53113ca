"""The cost of live play with the page open, on top of receiving and decoding the pictures."""

import subprocess
import sys
from collections.abc import Iterator

from playwright.sync_api import sync_playwright

from tests.benchmark.figure import Figure, Skipped
from tests.benchmark.games import RATE, short_game, short_game_jpegs
from tests.benchmark.processes import live_game, peak_megabytes, running
from tests.support.browser import find_chromium
from tests.support.streams import MjpegServer, wait_for

_WINDOW = 5  # seconds
# The referee decodes only the pictures it looks at. That is a harder baseline than decoding them all.
_DECODE = """
import sys
from referee.io.camera import Camera
camera = Camera(sys.argv[1])
while True: camera.read()
"""


def measure() -> Iterator[Figure]:
    chromium = find_chromium()
    if not chromium:
        raise Skipped("opening the page needs chromium on PATH")
    turns, pictures = short_game().truth["turns"], short_game_jpegs()
    at_rest = round((turns[-1]["clear"] + 1.5) * RATE)
    still = pictures[at_rest - RATE // 2 : at_rest] * 2 * (_WINDOW + 5)  # with the sensor's noise
    decoding = _decoding_share(still)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium) as browser,
        MjpegServer(pictures[:at_rest] + still, RATE) as server,
    ):
        server.hold_at = 0
        with live_game(server) as game:
            browser.new_page().goto(game.page)
            server.hold_at = None
            wait_for(lambda: server.position >= turns[0]["from"] * RATE)
            game.process.cpu_percent()
            wait_for(lambda: server.position >= at_rest, 300)
            playing = game.process.cpu_percent()
            resting = game.process.cpu_percent(_WINDOW)
            megabytes = peak_megabytes(game.process)
    assert len(game.turns) == len(turns), f"{len(game.turns)} of {len(turns)} turns were called"
    beside = f"decoding: {decoding:.1f}%"
    name = "Live 720p at 30 frames a second, page open, share of a core over decoding"
    yield Figure(f"{name}: in play", playing - decoding, "%", beside, floor=50, goal=20)
    yield Figure(f"{name}: still table", resting - decoding, "%", beside, floor=15, goal=3)
    yield Figure("Peak memory, live at 720p", megabytes, "MB", floor=400, goal=200)


def _decoding_share(pictures: list[bytes]) -> float:
    with (
        MjpegServer(pictures, RATE) as server,
        running(sys.executable, "-c", _DECODE, server.url, stderr=subprocess.DEVNULL) as decoder,
    ):
        wait_for(lambda: server.position > RATE // 2)
        return decoder.cpu_percent(_WINDOW)
