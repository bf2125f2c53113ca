"""How soon the command is of use."""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from tests.benchmark.figure import Figure
from tests.benchmark.games import RATE, short_game
from tests.benchmark.processes import REFEREE, cost_of, live_game
from tests.support.streams import MjpegServer, as_jpeg, wait_for


def measure() -> Iterator[Figure]:
    beside = f"bare Python: {_seconds(sys.executable, '-c', ''):.2f} s"
    yield Figure("`referee --help`", _seconds(*REFEREE, "--help"), "s", beside, floor=0.3, goal=0.15)
    libraries = _seconds(sys.executable, "-c", "import cv2, onnxruntime, aiohttp.web")
    beside = f"importing the libraries: {libraries:.2f} s"
    first = median(_seconds_to_first_frame() for _ in range(3))
    yield Figure("From the command to the first live frame read", first, "s", beside, floor=2, goal=1)


def _seconds(*command: str) -> float:
    return median(cost_of(*command).seconds for _ in range(3))


def _seconds_to_first_frame() -> float:
    """The first frame reaches the file when the second is recorded, once the loop has finished with it."""
    jpeg = as_jpeg(short_game().picture(0))
    with tempfile.TemporaryDirectory() as folder, MjpegServer([jpeg], RATE) as server:
        start, recording = time.perf_counter(), Path(folder, "game.mp4")
        with live_game(server, "--record", str(recording)):
            wait_for(lambda: recording.exists() and recording.stat().st_size > len(jpeg))
            return time.perf_counter() - start
