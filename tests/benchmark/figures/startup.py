"""How soon the command is of use."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from referee.io.photos import save_photo
from tests.benchmark.figure import Figure
from tests.benchmark.games import short_game
from tests.benchmark.processes import REFEREE, cost_of


def measure() -> Iterator[Figure]:
    python = _seconds(sys.executable, "-c", "")
    yield Figure(
        "`referee --help`", _seconds(*REFEREE, "--help"), "s", f"bare Python: {python:.2f} s", 0.3, 0.15
    )
    libraries = _seconds(sys.executable, "-c", "import cv2, onnxruntime")
    with tempfile.TemporaryDirectory() as folder:
        photo = Path(folder, "table.jpg")
        save_photo(photo, short_game().picture(short_game().truth["turns"][0]["clear"]))
        reading = _seconds(*REFEREE, "read", photo, "--json")
    yield Figure(
        "From the command to a photo read", reading, "s", f"importing the libraries: {libraries:.2f} s", 2, 1
    )


def _seconds(*command: str | Path) -> float:
    return median(cost_of(*command).seconds for _ in range(3))
