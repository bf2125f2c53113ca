"""A streamed game on one core that a busy loop shares."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import mean

from tests.benchmark.figure import Figure, Skipped
from tests.benchmark.games import RATE, short_game, short_game_jpegs
from tests.benchmark.processes import live_game, running
from tests.support.films import calls
from tests.support.streams import MjpegServer, wait_for


def measure() -> Iterator[Figure]:
    if not hasattr(os, "sched_setaffinity"):
        raise Skipped("holding a process to one core needs Linux")
    truth, name = short_game().truth["turns"], "On one core with a busy loop"
    with MjpegServer(short_game_jpegs(), RATE) as server:
        server.hold_at = 0
        with (
            _on_one_core(),
            running(sys.executable, "-c", "while True: pass", stderr=subprocess.DEVNULL),
            live_game(server) as game,
        ):
            wait_for(lambda: game.page)
            server.hold_at = None
            wait_for(lambda: server.finished, 300)
    heard, right = calls([event for _, event in game.turns]), calls(truth)
    wrong = sum(a != b for a, b in zip(heard, right, strict=False)) + abs(len(heard) - len(right))
    yield Figure(f"{name}: turns that differ", wrong, "", f"{len(right)} turns played", floor=0)
    if not wrong:
        delays = [
            position / RATE - turn["clear"] for (position, _), turn in zip(game.turns, truth, strict=True)
        ]
        half, beside = len(delays) // 2, f"delays: {', '.join(f'{delay:.1f}' for delay in delays)} s"
        growth = mean(delays[half:]) - mean(delays[:half])
        yield Figure(f"{name}: growth of the delay, first half to second", growth, "s", beside, floor=0.3)


@contextmanager
def _on_one_core() -> Iterator[None]:
    """Holds this thread, and whatever it starts, to one core."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
