"""A recording ten times as long."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from datasets.films import Film, Script
from tests.benchmark.figure import Figure
from tests.benchmark.processes import REFEREE, Cost, cost_of
from tests.support.videos import record_jpegs

# In classic War cards come round again, so the same two turns can be played for ever.
_SCRIPT = Script(seed=1, game="war", hands=[[("8",), ("3",)], [("4",), ("7",)]], fps=10)


def measure() -> Iterator[Figure]:
    jpegs = [frame.jpeg for frame in Film(_SCRIPT).frames()] * 2
    once, ten = _replay(jpegs), _replay(jpegs * 10)
    turns = [sum(event["event"] == "turn" for event in cost.events) for cost in (once, ten)]
    assert turns[0], "no turn was called"
    beside = f"{ten.cpu_seconds:.1f} s for {turns[1]} turns against {once.cpu_seconds:.1f} s for {turns[0]}"
    yield Figure("Recording ten times as long, CPU time", ten.cpu_seconds / once.cpu_seconds, "×", beside, 10)
    beside = f"{ten.megabytes:.0f} MB against {once.megabytes:.0f} MB"
    yield Figure("Recording ten times as long, memory", ten.megabytes / once.megabytes, "×", beside, 1.1)


def _replay(jpegs: list[bytes]) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        path = record_jpegs(Path(folder, "game.mkv"), jpegs, _SCRIPT.fps, _SCRIPT.size)
        return cost_of(*REFEREE, "replay", path, "--json", *_SCRIPT.arguments)
