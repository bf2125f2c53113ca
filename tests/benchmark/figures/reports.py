"""How long a report takes as the journals pile up."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tests.benchmark.figure import Figure
from tests.support.journals import whole_game

CHILDREN = 30


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        few, many = Path(scratch, "few"), Path(scratch, "many")
        _fill(few, 1_000)
        _fill(many, 10_000)
        # The short runs go on both sides of the long one, so that a change of load tells on both.
        before = [_report_seconds(few, 1_000) for _ in range(2)]
        longer = _report_seconds(many, 10_000)
        seconds = statistics.mean(before + [_report_seconds(few, 1_000) for _ in range(2)])
    yield Figure("Report over 1,000 games, CPU", seconds, "s", floor=1)
    yield Figure("Report over 10,000 games, against 1,000", longer / seconds, "×", floor=10)


def _fill(folder: Path, games: int) -> None:
    """A class's games over a school year, each played to the end with every answer typed."""
    played = [
        whole_game(seed, f"Child {seed % CHILDREN}", f"Child {(seed + 7) % CHILDREN}") for seed in range(200)
    ]
    journals = [(game.history.id.encode(), game.save(folder, day)) for day, game in enumerate(played)]
    for game_id, path in journals:
        content = path.read_bytes()
        for copy in range(1, games // len(journals)):
            new_id = b"%04x" % copy + game_id[4:]
            path.with_stem(new_id.decode()).write_bytes(content.replace(game_id, new_id))


def _report_seconds(folder: Path, games: int) -> float:
    """The CPU time of the whole command, Python's start included."""
    before = os.times()
    command = [sys.executable, "-m", "referee", "report", "--data", str(folder)]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    after = os.times()
    assert b"over %d games" % games in printed
    return after.children_user + after.children_system - before.children_user - before.children_system
