"""The live picture: who may see it, the card that is pointed at in it, and learning a deck from it."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from unittest.mock import patch

import numpy as np
from playwright.sync_api import expect

from datasets.art.kit import portable_kit
from datasets.art.odd_decks import ODD_DECKS
from datasets.films import Film, Script
from datasets.trials.learning import laid_out
from referee.io.frame import Frame
from referee.messages.detection import Detection, Reading
from referee.placement import Profile
from referee.ranks import RANKS
from referee.runtime.loop import Loop
from tests.support.accessibility import check
from tests.support.browser import button, new_match, serving, show_picture, use
from tests.support.matches import state_of
from tests.support.streams import as_jpeg, wait_for

NEIGHBOUR = """async (url) => {
  const opens = (path) => new Promise((resolve) => {
    const socket = new WebSocket(url.replace("http", "ws") + path);
    [socket.onopen, socket.onerror] = [() => resolve(true), () => resolve(false)];
  });
  const body = '{"do": "hold"}';
  await fetch(`${url}command`, { method: "POST", mode: "no-cors", body }).catch(() => {});
  const headers = { "Content-Type": "application/json" };
  await fetch(`${url}command`, { method: "POST", headers, body }).catch(() => {});
  return [await opens("picture"), await opens("state")];
}"""


class SmudgedEight:
    """A reader that knows where a film's cards lie, and reads all but the 8."""

    def __init__(self, cards):
        self.cards = tuple(
            Detection(outline, None, {"8": 0.5, "3": 0.4})
            if rank == "8"
            else Detection(outline, rank, {rank: 0.999})
            for rank, outline in ((rank, tuple(map(tuple, corners))) for rank, corners in cards)
            if rank
        )

    def read(self, image, region=None, mirrored=None):
        return Reading(self.cards)


def loop_reading(match, reader):
    with patch("referee.runtime.loop.open_deck", lambda deck: (deck, reader)):
        return Loop(match)


def test_a_card_that_cannot_be_read_is_pointed_at_and_a_tap_supplies_it(page, show):
    film = Film(Script(seed=2, hands=[[("7", "8"), ("6", "9")]]))
    at_rest = film.truth["turns"][0]["clear"]
    match, reader, clock = new_match(), SmudgedEight(film.cards(at_rest)), count(0, 0.1)
    loop, image = loop_reading(match, reader), film.picture(at_rest)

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


def test_a_play_area_that_leaves_the_cards_out_is_said_until_it_is_gone(page, show):
    film = Film(Script(seed=2, hands=[[("7", "2"), ("6", "9")]]))
    at_rest = film.truth["turns"][0]["clear"]
    match, image, clock = new_match(), film.picture(at_rest), count(0, 0.25)
    match.profile = Profile("corner", area=(0, 0, 0.1, 0.1))
    loop = loop_reading(match, SmudgedEight(film.cards(at_rest)))
    list(loop.run(Frame(next(clock), image) for _ in range(20)))
    show(match)
    expect(page.locator(".notice")).to_contain_text("outside the play area")
    expect(button(page, "Check the camera")).to_be_visible()
    match.use_profile(None)
    list(loop.run([Frame(next(clock), image)]))
    expect(page.locator(".notice")).to_have_count(0)


def test_four_names_hide_no_card(page, show):
    film = Film(Script(seed=2, players=4, hands=[[("7", "2"), ("6", "9"), ("3", "4"), ("5", "A")]]))
    at_rest = film.truth["turns"][0]["clear"]
    match, cards = new_match(names=["Ada", "Ben", "Cy", "Di"]), SmudgedEight(film.cards(at_rest))
    image, loop = film.picture(at_rest), loop_reading(match, cards)
    list(loop.run(Frame(tenth / 10, image) for tenth in range(40)))
    show(match)
    expect(page.locator("#call")).to_contain_text("takes 8 cards")
    expect(page.locator("#live canvas")).to_have_attribute("width", str(image.shape[1]))
    picture = page.locator("#live canvas").bounding_box()
    scale = picture["width"] / image.shape[1]
    spots = [(picture["x"] + c.center[0] * scale, picture["y"] + c.center[1] * scale) for c in cards.cards]
    on_top = "(spots) => spots.map(([x, y]) => document.elementFromPoint(x, y).closest('.tag')?.textContent)"
    assert page.evaluate(on_top, spots) == [None] * 8


def test_another_website_in_the_same_browser_gets_nothing(page, tmp_path):
    match = new_match()
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with serving(match, port=0) as server, ThreadingHTTPServer(("127.0.0.1", 0), handler) as website:
        threading.Thread(target=website.serve_forever, args=(0.05,), daemon=True).start()
        page.goto(f"http://127.0.0.1:{website.server_port}/")
        assert page.evaluate(NEIGHBOUR, server.url) == [False, False]
        assert not state_of(match)["held"]
        website.shutdown()

        page.goto(server.url)  # the same script works from the page itself
        assert page.evaluate(NEIGHBOUR, server.url) == [True, True]
        assert state_of(match)["held"]


def test_a_deck_is_learned_from_the_camera_and_a_photo(page, show):
    rng, kit = np.random.default_rng(1), portable_kit()
    kind, make = ODD_DECKS["marker"]
    deck, ranks = make(rng, kit), RANKS[kind][:13]
    first, second = (laid_out(rng, kit, deck, ranks, suit).image for suit in range(2))
    match = new_match()
    show_picture(match, first, 0)
    show(match)

    use(page, "Learn my deck")
    page.get_by_label("A name for the deck").fill("Zoë's cards")
    page.get_by_role("combobox", name="Its cards are").select_option(index=list(RANKS).index(kind))
    check(page)
    button(page, "Start").click()
    looks = []
    page.route("**/lesson/look", lambda route: looks.append(route), times=1)
    button(page, "They are laid out").click()
    expect(page.locator("dialog")).to_contain_text("Looking at the cards")
    check(page)
    looks[0].continue_()
    expect(page.locator(".still")).to_be_visible()
    check(page)
    button(page, "Yes, all right").click()
    expect(page.locator("dialog")).to_contain_text("1 set of “Zoë's cards” taken")
    check(page)
    assert state_of(match)["held"]

    chooser = page.locator("input[type=file]")
    chooser.set_input_files({"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"not a photo"})
    expect(page.get_by_role("alert")).to_contain_text("That file is not a photo.")
    chooser.set_input_files({"name": "set.jpg", "mimeType": "image/jpeg", "buffer": as_jpeg(second)})
    button(page, "Yes, all right").click()
    button(page, "Learn now").click()
    button(page, "Play with this deck").click()
    expect(page.locator("dialog")).to_have_count(0)
    assert match.settings.deck == "Zoë's cards"
    wait_for(lambda: not state_of(match)["held"])
