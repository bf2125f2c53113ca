"""A recording ten times as long."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from referee.io.recorder import Reel
from tests.benchmark.figure import Figure
from tests.benchmark.games import RATE, short_game, short_game_jpegs
from tests.benchmark.processes import REFEREE, Cost, cost_of

_EVERY = 3  # as `--record` keeps it


def measure() -> Iterator[Figure]:
    once, ten = _replay(1), _replay(10)
    turns = [sum(event["event"] == "turn" for event in cost.events) for cost in (once, ten)]
    assert turns[0], "no turn was called"
    beside = f"{ten.cpu_seconds:.1f} s for {turns[1]} turns against {once.cpu_seconds:.1f} s for {turns[0]}"
    yield Figure("Recording ten times as long, CPU time", ten.cpu_seconds / once.cpu_seconds, "×", beside, 10)
    beside = f"{ten.megabytes:.0f} MB against {once.megabytes:.0f} MB"
    yield Figure("Recording ten times as long, memory", ten.megabytes / once.megabytes, "×", beside, 1.1)


def _replay(times: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.mkv")
        with path.open("wb") as file:
            reel = Reel(path.suffix, short_game().script.size)
            for number, jpeg in enumerate(short_game_jpegs()[::_EVERY] * times):
                file.write(reel.next(number * _EVERY / RATE, jpeg))
        return cost_of(*REFEREE, "replay", path, "--json")
