"""Refereeing recordings, against only decoding them."""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from datasets.films import Film, Script
from tests.benchmark.figure import Figure
from tests.benchmark.games import RATE
from tests.benchmark.processes import REFEREE, cost_of
from tests.support.shared import MEASURING_DATA

_DECODE = "import cv2, sys\nvideo = cv2.VideoCapture(sys.argv[1])\nwhile video.read()[0]: pass"


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        films, kind = sorted((MEASURING_DATA / "films").glob("*.mp4")), "composite"
        if not films:
            films, kind = [Film(Script(fps=RATE)).write(Path(folder, "game.mp4"))], "generated"
        pairs = [
            (
                cost_of(*REFEREE, "replay", film, "--json", *_options(film)),
                cost_of(sys.executable, "-c", _DECODE, film),
            )
            for film in films
        ]
    name = f"Replay of {len(films)} {kind} film{'s' * (len(films) > 1)} against decoding"
    for measured, label, limits in ("seconds", "time", (5, 2)), ("cpu_seconds", "CPU time", ()):
        ours, theirs = (sum(getattr(cost, measured) for cost in costs) for costs in zip(*pairs, strict=True))
        yield Figure(f"{name}, {label}", ours / theirs, "×", f"{ours:.1f} s against {theirs:.1f} s", *limits)
    ours, theirs = (max(cost.megabytes for cost in costs) for costs in zip(*pairs, strict=True))
    yield Figure("Peak memory, replay at 720p", ours, "MB", f"decoding: {theirs:.0f} MB", floor=400, goal=200)


def _options(film: Path) -> list[str]:
    return json.loads(film.with_suffix(".json").read_bytes())["args"]
