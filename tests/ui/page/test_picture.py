"""The live picture: who may see it, and the card that is pointed at in it."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

from playwright.sync_api import expect

from datasets.films import Film, Script
from referee.io.frame import Frame
from referee.match.loop import Loop
from referee.ui.page import serve
from referee.vision.sighting import Reading, Sighting
from tests.support.browser import button, new_match

NEIGHBOUR = """async (url) => {
  const opens = (path) => new Promise((resolve) => {
    const socket = new WebSocket(url.replace("http", "ws") + path);
    [socket.onopen, socket.onerror] = [() => resolve(true), () => resolve(false)];
  });
  const body = '{"do": "hold"}';
  await fetch(`${url}command`, { method: "POST", mode: "no-cors", body }).catch(() => {});
  await fetch(`${url}command`, { method: "POST", headers: { "Content-Type": "application/json" }, body }).catch(() => {});
  return [await opens("picture"), await opens("state")];
}"""


class SmudgedEight:
    """A reader that knows where a film's cards lie, and reads all but the 8."""

    def __init__(self, cards):
        self.cards = tuple(
            Sighting(outline, None, {"8": 0.5, "3": 0.4})
            if rank == "8"
            else Sighting(outline, rank, {rank: 0.999})
            for rank, outline in cards
            if rank
        )

    def read(self, image, region=None, mirrored=None):
        return Reading(self.cards)


def test_a_card_that_cannot_be_read_is_pointed_at_and_a_tap_supplies_it(page, show, monkeypatch):
    film = Film(Script(seed=2, hands=[[("7", "8"), ("6", "9")]]))
    at_rest = film.truth["turns"][0]["clear"]
    match, reader, clock = new_match(), SmudgedEight(film.cards(at_rest)), count(0, 0.1)
    monkeypatch.setattr("referee.match.loop.open_deck", lambda deck: (deck, reader))
    loop, image = Loop(match), film.picture(at_rest)

    def watch(frames):
        list(loop.run(Frame(next(clock), image) for _ in range(frames)))

    watch(80)
    show(match)
    expect(page.locator("#status")).to_contain_text("can't read")
    pointer = button(page, "Say which card this is")
    expect(pointer).to_be_visible()
    picture, mark = page.locator("#live canvas").bounding_box(), pointer.bounding_box()
    (smudged,) = (card for card in reader.cards if card.rank is None)
    scale = image.shape[1] / picture["width"]
    assert abs((mark["x"] + mark["width"] / 2 - picture["x"]) * scale - smudged.center[0]) < 10
    assert abs((mark["y"] + mark["height"] / 2 - picture["y"]) * scale - smudged.center[1]) < 10

    pointer.click()
    button(page, "8").click()
    expect(page.locator("dialog")).to_have_count(0)
    watch(20)
    expect(page.locator(".product")).to_have_text(["56", "54"])


def test_another_website_in_the_same_browser_gets_nothing(page, tmp_path):
    match = new_match()
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with serve(match, port=0) as server, ThreadingHTTPServer(("127.0.0.1", 0), handler) as website:
        threading.Thread(target=website.serve_forever, args=(0.05,), daemon=True).start()
        page.goto(f"http://127.0.0.1:{website.server_port}/")
        assert page.evaluate(NEIGHBOUR, server.url) == [False, False]
        assert not match.state()["held"]
        website.shutdown()

        page.goto(server.url)  # the same script works from the page itself
        assert page.evaluate(NEIGHBOUR, server.url) == [True, True]
        assert match.state()["held"]
