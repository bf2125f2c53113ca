"""How long a call takes from being made to being painted in Chromium."""

import random
import threading
import time
from collections.abc import Iterator
from statistics import median

from referee.runtime.table import Table
from tests.benchmark.figure import Figure, Skipped
from tests.benchmark.games import short_game
from tests.support.browser import LAPTOP, chromium, find_chromium, lay, new_match, serving, show_picture
from tests.support.matches import state_of

CALLS = 20
PICTURES_A_SECOND = 10
# A task queued from inside an animation frame runs once that frame has been painted.
NEXT_PAINT = """() => void (window.painted = new Promise((resolve) => {
  const watch = new MutationObserver(() => {
    watch.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
  });
  watch.observe(document.getElementById("call"), { childList: true });
}))"""


def measure() -> Iterator[Figure]:
    if find_chromium() is None:
        raise Skipped("Chromium is not installed")
    match, chance, delays = new_match(game="war"), random.Random(0), []
    with serving(match, port=0) as server, chromium() as browser:
        threading.Thread(target=_show_pictures, args=(match,), daemon=True).start()
        page = browser.new_page(viewport=LAPTOP)
        page.goto(server.url)
        page.wait_for_selector("canvas[width]")
        for _ in range(CALLS):
            page.evaluate(NEXT_PAINT)
            time.sleep(chance.uniform(0.2, 0.4))
            made = time.time()
            lay(match, *chance.sample(state_of(match)["game"]["ranks"], 2))
            delays.append(page.evaluate("painted") - made * 1000)
        match.stopped.set()
    slowest = f"slowest of {CALLS}: {max(delays):.0f} ms"
    yield Figure("From a call to the screen, median", median(delays), "ms", slowest, floor=100, goal=50)


def _show_pictures(match: Table) -> None:
    """The live picture shares the server and the browser with the call, so it runs meanwhile."""
    image, t = short_game().picture(0), 0.0
    while not match.stopped.wait(1 / PICTURES_A_SECOND):
        t += 1 / PICTURES_A_SECOND
        show_picture(match, image, t)
