"""Running the product as a user does, and measuring it from outside."""

import json
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.support.streams import MjpegServer, wait_for

REFEREE = (sys.executable, "-m", "referee")


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str

    @property
    def events(self) -> list[dict]:
        return [json.loads(line) for line in self.output.splitlines()]


def cost_of(*command: str | Path) -> Cost:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start, cpu_before = time.perf_counter(), _children_cpu()
        child = psutil.Popen(command, stdout=output, stderr=errors)
        megabytes = 0.0
        while child.poll() is None:
            megabytes = max(megabytes, peak_megabytes(child))
            time.sleep(0.005 if time.perf_counter() - start < 1 else 0.02)
        seconds = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        assert child.returncode == 0, errors.read()
        return Cost(seconds, _children_cpu() - cpu_before, megabytes, output.read())


def peak_megabytes(process: psutil.Process) -> float:
    """The high-water mark on Linux; elsewhere the present size, so ask often."""
    with suppress(OSError, IndexError):
        return (
            int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]) * 1.024e-3
        )
    with suppress(psutil.Error):
        return process.memory_info().rss / 1e6
    return 0.0


def _children_cpu() -> float:
    times = psutil.Process().cpu_times()
    return times.children_user + times.children_system


@contextmanager
def running(*command: str, **options: object) -> Iterator[psutil.Popen]:
    child = psutil.Popen(command, **options)
    try:
        yield child
    finally:
        with suppress(psutil.Error, ValueError):
            child.send_signal(signal.SIGINT)
            child.wait(5)
        if child.poll() is None:
            child.kill()


class LiveGame:
    """What a running `referee --json` has said so far."""

    def __init__(self, process: psutil.Popen, server: MjpegServer) -> None:
        self.process, self._server = process, server
        self.turns: list[tuple[int, dict]] = []  # each with the picture on show when it was heard
        self._messages: list[str] = []
        threading.Thread(target=self._hear_events, daemon=True).start()
        threading.Thread(target=self._messages.extend, args=(process.stderr,), daemon=True).start()

    @property
    def page(self) -> str:
        return wait_for(lambda: re.findall(r"http://127\.0\.0\.1:\d+/(?!\w)", "".join(self._messages)))[0]

    def _hear_events(self) -> None:
        for event in map(json.loads, self.process.stdout):
            if event["event"] == "turn":
                self.turns.append((self._server.position, event))


@contextmanager
def live_game(server: MjpegServer, *arguments: str) -> Iterator[LiveGame]:
    command = *REFEREE, "--camera", server.url, "--json", "--no-browser", "--no-save", *arguments
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with running(*command, **pipes, encoding="utf-8") as process:
        yield LiveGame(process, server)
