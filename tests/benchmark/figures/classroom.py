"""Many tables at once, each sent one film as a browser sends it, and each with its screen's sockets open."""

import asyncio
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle
from os import environ
from threading import Thread

import aiohttp
from yarl import URL

from referee.io.frame import Frame
from referee.io.video import VideoFile
from referee.storage import HOME_VARIABLE
from tests.benchmark.figure import Figure, Skipped
from tests.benchmark.games import short_game
from tests.benchmark.processes import REFEREE, peak_megabytes, running
from tests.benchmark.uploads import Sent, as_a_browser_sends
from tests.support.browser import find_chromium
from tests.support.films import calls
from tests.support.shared import MEASURING_DATA

_HEADER_BYTES = 900  # of a request and its packets, beside the JPEG
_STAGGER = 0.37  # seconds between two tables' starts


def measure() -> Iterator[Figure]:
    if not find_chromium():
        raise Skipped("sending as the page does needs chromium on PATH")
    film = MEASURING_DATA / "films" / "plain.mp4"
    if film.exists():
        truth = json.loads(film.with_suffix(".json").read_bytes())
        frames, turns = lambda: VideoFile(film).frames(), truth["turns"]  # a file is read only once
    else:
        frames, turns = short_game().frames, short_game().truth["turns"]
    at_rest = [frame for frame in frames() if 0.3 < frame.t - turns[0]["clear"] < 0.9]
    sent = as_a_browser_sends(frames())
    still = as_a_browser_sends(Frame(n / 10, frame.image) for n, frame in zip(range(100), cycle(at_rest)))
    yield Figure("Upload from a table in play", _megabits(sent), "Mbit/s", floor=4, goal=1.5)
    yield Figure(
        "Upload from a still table", _megabits(still[len(still) // 2 :]), "Mbit/s", floor=1, goal=0.2
    )
    for tables in (6, 12):
        yield from _class_of(tables, sent, turns)


def _megabits(sent: list[Sent]) -> float:
    return sum(len(each.jpeg) + _HEADER_BYTES for each in sent[1:]) * 8e-6 / (sent[-1].t - sent[0].t)


def _class_of(tables: int, sent: list[Sent], turns: list[dict]) -> Iterator[Figure]:
    command = *REFEREE, "class", "--tables", str(tables), "--json", "--no-browser", "--port", "0"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with (
        tempfile.TemporaryDirectory() as home,
        running(*command, **pipes, env=environ | {HOME_VARIABLE: home}) as process,
    ):
        urls = [table["url"] for table in json.loads(process.stdout.readline())["tables"]]

        Thread(target=process.stdout.read, daemon=True).start()  # or a full pipe would stop its terminal

        async def play_all() -> list[list[tuple[float, dict]]]:
            return await asyncio.gather(*(_play(url, sent, n * _STAGGER) for n, url in enumerate(urls)))

        process.cpu_percent()
        shown = asyncio.run(play_all())
        cores, megabytes = process.cpu_percent() / 100, peak_megabytes(process)
    right = [table for table in shown if calls([turn for _, turn in table]) == calls(turns)]
    delays = [at - turn["clear"] for table in right for (at, _), turn in zip(table, turns, strict=True)]
    name, needed = f"A class of {tables} tables", tables == 6
    beside = f"{len(turns)} turns each, on {cores:.2f} cores"
    yield Figure(
        f"{name}: tables with any turn wrong", tables - len(right), "", beside, 0 if needed else None, 0
    )
    if delays:
        name = f"{name}: from the hands leaving to the call on its screen"
        yield Figure(f"{name}, median", statistics.median(delays), "s", "", 0.8 if needed else None, 0.4)
        yield Figure(f"{name}, worst", max(delays), "s", "", 2.5 if needed else None, 1)
    yield Figure(
        f"A class of {tables} tables: peak memory", megabytes, "MB", "", *((700, 400) if needed else ())
    )


async def _play(url: str, sent: list[Sent], wait: float) -> list[tuple[float, dict]]:
    """Each turn, with the film's time when the screen got it. A slow answer makes later pictures late."""
    page, shown = URL(url).with_query(None), []
    options = {"cookie_jar": aiohttp.CookieJar(unsafe=True), "headers": {"Origin": str(page.origin())}}
    async with aiohttp.ClientSession(**options) as session:
        await session.get(url)
        start = time.monotonic() + wait + 1

        async def follow_state() -> None:
            async for message in await session.ws_connect(page / "state"):
                shown.extend(
                    (time.monotonic() - start, turn) for turn in message.json()["turns"][len(shown) :]
                )

        async def follow_outlines() -> None:
            socket = await session.ws_connect(page / "picture")
            while True:
                await socket.send_str("outlines")
                await socket.receive()

        screen = [asyncio.create_task(follow()) for follow in (follow_state, follow_outlines)]
        for each in sent:
            await asyncio.sleep(start + each.t - time.monotonic())
            about = {key: str(value) for key, value in each.about.items()}
            async with session.post(page / "camera/picture", params=about, data=each.jpeg) as answer:
                assert await answer.json() == {"wanted": "tiles"}
        await asyncio.sleep(1)
        for task in screen:
            task.cancel()
    return shown
