"""The calls in a tab that is given every frame of the measuring films, against those of `referee replay`."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from referee.tab.build import build
from tests.benchmark.figure import Figure, Skipped
from tests.benchmark.processes import REFEREE
from tests.support.films import calls
from tests.support.shared import MEASURING_DATA
from tests.support.site import FEED, StaticHost, feeding, hosting, settings_for, started, tablet
from tests.support.webkit import webkit


def measure() -> Iterator[Figure]:
    if not (films := sorted((MEASURING_DATA / "films").glob("*.mp4"))):
        raise Skipped("the measuring set is not beside this checkout")
    with tempfile.TemporaryDirectory() as scratch:
        build(site := Path(scratch, "site"))
        with hosting(site) as host:
            with sync_playwright() as playwright, tablet(playwright, Path(scratch, "profile")) as browser:
                page = started(browser.new_page(), host.url)
                yield _compared("Chromium", films, host, lambda settings: page.evaluate(FEED, settings))
            with webkit() as safari:

                def feed(settings: dict) -> dict:
                    safari.run(f"window.fed = null; ({FEED})(arguments[0]).then((s) => (fed = s))", settings)
                    while not (state := safari.run("return fed")):
                        time.sleep(1)
                    return state

                safari.goto(f"{host.url}#screen")
                safari.wait_for_text("Ready when you are")
                yield _compared("WebKit", films[:2], host, feed)


def _compared(engine: str, films: list[Path], host: StaticHost, feed: Callable[[dict], dict]) -> Figure:
    differing = []
    for film in films:
        options = json.loads(film.with_suffix(".json").read_bytes())["args"]
        events = subprocess.check_output([*REFEREE, "replay", film, "--json", *options]).splitlines()
        with feeding(host, film):
            if calls(feed(settings_for(options))["turns"]) != calls(map(json.loads, events)):
                differing.append(film.stem)
    name = f"Tab: of {len(films)} composite films in {engine}, those whose calls differ from replay's"
    return Figure(name, len(differing), "", " ".join(differing), floor=0)
