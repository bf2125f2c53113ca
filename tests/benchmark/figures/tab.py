"""The referee in a tab of Chromium: its download, its start, a film as a video, and a film played live."""

import json
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import numpy as np
import psutil
from playwright.sync_api import Page, Playwright, expect, sync_playwright

from datasets.films import Film, Script
from referee.io.video import VideoFile
from referee.tab.build import build
from tests.benchmark.figure import Figure, Skipped
from tests.benchmark.processes import REFEREE, cost_of
from tests.support.browser import button, find_chromium
from tests.support.devices import FAKE_CAMERA_RATE
from tests.support.films import calls
from tests.support.shared import MEASURING_DATA
from tests.support.site import (
    PAGE,
    StaticHost,
    hosting,
    insist_on_camera,
    keep_offline,
    started,
    state_of,
    tablet,
)
from tests.support.streams import as_jpeg

# The fake camera keeps no exact time, so each frame has its number in stripes along its top two rows.
_BITS, _STRIPE = 12, 16
_TIMING = f"""async () => {{
  window.filmTime = async () => {{
    const [frame, rect] = [new VideoFrame(document.querySelector("video")), {{ width: 256, height: 2 }}];
    const greys = new Uint8Array(frame.allocationSize({{ rect }}));
    await frame.copyTo(greys, {{ rect }}).finally(() => frame.close());
    const bits = Array.from({{ length: {_BITS} }}, (_, bit) => (greys[(bit + 0.5) * {_STRIPE}] > 125) << bit);
    return bits.reduce((a, b) => a + b) / {FAKE_CAMERA_RATE};
  }};
  window.called = [];
  ({PAGE}).onState(({{ turns }}) => turns.forEach((_, n) => (called[n] ??= filmTime())));
}}"""


def measure() -> Iterator[Figure]:
    if not find_chromium():
        raise Skipped("chromium is not installed")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(site := Path(scratch, "site"))
        with hosting(site) as host:
            yield from figures(playwright, host, Path(scratch))


def figures(playwright: Playwright, host: StaticHost, scratch: Path) -> Iterator[Figure]:
    film, truth, kind = _film(scratch)
    with tablet(playwright, scratch / "profile") as browser:
        page = started(browser.new_page(), host.url)
        first = sum(size for path, size in host.sent if not path.endswith((".mp4", "paper.pack")))
        keep_offline(page)
        whole = f"all, to work offline: {sum(size for _, size in host.sent) / 1e6:.1f} MB"
        yield Figure("Tab: download before the first turn", first / 1e6, "MB", whole, 25, 12)
        page.wait_for_timeout(3000)
    with tablet(playwright, scratch / "profile") as browser:
        page = browser.new_page()
        page.wait_for_timeout(5000)  # for the browser's own start
        began, used = time.monotonic(), _cpu()
        started(page, host.url)
        cpu = f"{_cpu() - used:.1f} s of CPU"
        yield Figure("Tab: start, once cached", time.monotonic() - began, "s", cpu, 10, 4)
        yield from _as_video(page, film, truth, kind)
    camera = _camera_file(film, scratch / "camera.mjpeg")
    for share in 1, 0.5:
        with tablet(playwright, scratch / "profile", camera) as browser:
            yield from _live(browser.new_page(), host, truth, kind, share)


def _as_video(page: Page, film: Path, truth: dict, kind: str) -> Iterator[Figure]:
    native = cost_of(*REFEREE, "replay", film, "--json").cpu_seconds
    used, worker = _cpu(), _worker_cpu()
    with page.expect_file_chooser() as choosing:
        button(page, "Referee a video").click()
    choosing.value.set_files(film)
    expect(button(page, "Pause")).to_be_disabled(timeout=600_000)
    assert calls(state_of(page)["turns"]) == calls(truth["turns"])
    for what, cpu in ("the referee's thread", _worker_cpu() - worker), ("the whole browser", _cpu() - used):
        name = f"Tab: CPU for a {kind} film as a video, {what}, against `referee replay`"
        yield Figure(name, cpu / native, "×", f"{cpu:.1f} s against {native:.1f} s")


def _live(page: Page, host: StaticHost, truth: dict, kind: str, share: float) -> Iterator[Figure]:
    started(page, host.url).evaluate(_TIMING)
    insist_on_camera(page)
    megabytes = []
    with _slowed(share):
        while page.evaluate("filmTime().catch(() => 0)") < truth["seconds"]:
            page.wait_for_timeout(1000)
            megabytes.append(_renderer().memory_info().rss / 1e6)
    turns, times = state_of(page)["turns"], page.evaluate("Promise.all(called)")
    right = sum(call in calls(truth["turns"]) for call in calls(turns))
    name, floor = f"Tab: a {kind} film live, at {share:.0%} of the CPU", share == 1
    mistakes = len(truth["turns"]) + len(turns) - 2 * right
    yield Figure(f"{name}, turns missed or wrong", mistakes, "", f"{right} right", 0 if floor else None, 0)
    delays = [max(0, t - max(turn["clear"] for turn in truth["turns"] if turn["from"] < t)) for t in times]
    yield Figure(
        f"{name}, median delay", median(delays), "s", f"worst {max(delays):.2f} s", 1 if floor else None, 0.5
    )
    if floor:
        thirds = (median(megabytes[n * len(megabytes) // 3 :][: len(megabytes) // 3]) for n in range(3))
        by_thirds = "medians by thirds: " + ", ".join(f"{third:.0f}" for third in thirds)
        by_thirds += f"; private to it at the end: {_renderer().memory_full_info().uss / 1e6:.0f} MB"
        yield Figure(
            "Tab: peak memory of its process in that game", max(megabytes), "MB", by_thirds, 500, 300
        )


def _camera_file(film: Path, path: Path) -> Path:
    """It ends on a still table, so that the film does not start again."""
    with path.open("wb") as file:
        number = 0
        for frame in VideoFile(film).frames(between=True):
            while number <= round(frame.t * FAKE_CAMERA_RATE):
                number += bool(file.write(_numbered(frame.image, number)))
        file.writelines(_numbered(frame.image, number + n) for n in range(5 * FAKE_CAMERA_RATE))
    return path


def _numbered(image: np.ndarray, number: int) -> bytes:
    image[:2, : _BITS * _STRIPE] = np.repeat(90 + 70 * (number >> np.arange(_BITS) & 1), _STRIPE)[:, None]
    return as_jpeg(image)


def _film(scratch: Path) -> tuple[Path, dict, str]:
    if (shared := MEASURING_DATA / "films" / "plain.mp4").exists():
        return shared, json.loads(shared.with_suffix(".json").read_bytes()), "composite"
    film = Film(Script(seed=1))
    return film.write(scratch / "game.mp4"), film.truth, "generated"


def _browser() -> list[psutil.Process]:
    return [child for child in psutil.Process().children(recursive=True) if "chrom" in child.name()]


def _renderer() -> psutil.Process:
    return max(_browser(), key=lambda process: process.memory_info().rss)


def _cpu() -> float:
    return sum(sum(process.cpu_times()[:2]) for process in _browser())


def _worker_cpu() -> float:
    """The busiest thread is the worker."""
    return max(thread.user_time + thread.system_time for thread in _renderer().threads())


@contextmanager
def _slowed(share: float) -> Iterator[None]:
    """The tab's process runs for only a share of every 20 ms."""
    done, process = threading.Event(), _renderer()

    def throttle() -> None:
        with suppress(psutil.Error):
            while share < 1 and not done.wait(0.02 * share):
                process.suspend()
                time.sleep(0.02 * (1 - share))
                process.resume()

    (thread := threading.Thread(target=throttle)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()
