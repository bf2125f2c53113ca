"""The page as the camera, in a Chromium whose camera plays a film."""

import re
from contextlib import closing

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from referee.cli.main import main
from referee.errors import RefereeError
from referee.messages.phrase import verbatim
from referee.runtime import live
from tests.support.accessibility import check
from tests.support.browser import LAPTOP, button, lay, new_match, serving, use
from tests.support.classes import refereeing
from tests.support.commands import Running
from tests.support.devices import Relay, device
from tests.support.films import calls
from tests.support.streams import MjpegServer, as_jpeg, wait_for

# A camera that the test paints, and whose tracks it can end as a locked screen does.
PAINTED_CAMERA = """
  window.table = Object.assign(document.createElement("canvas"), { width: 600, height: 340 });
  window.things = [];
  setInterval(() => {
    const pen = table.getContext("2d");
    const noise = [`rgb(${Math.random() * 255} 0 0)`, 0, 0, 4, 4];
    for (const [colour, ...box] of [["#486", 0, 0, 999, 999], ...things, noise]) {
      pen.fillStyle = colour;
      pen.fillRect(...box);
    }
  }, 50);
  navigator.mediaDevices.getUserMedia = async () => {
    if (window.locked) throw new DOMException("", "NotReadableError");
    return (window.stream = table.captureStream());
  };
"""


@pytest.fixture
def home():
    with refereeing(new_match(camera="browser")) as match, serving(match, port=0) as server:
        yield match, server


def is_watching(match):
    return match.state.status.kind not in ("starting", "camera_lost")


def until(page, condition):
    """The browser's events are handled only while Playwright waits."""
    wait_for(lambda: page.wait_for_timeout(30) or condition())


def test_a_film_before_the_browser_s_camera_is_called_with_no_tap(filming_browser, film):
    with Running("--camera", "browser") as running, device(filming_browser) as page:
        page.goto(running.page())
        expect(page.locator("#call")).to_contain_text("takes")
        running.event("turn", 2)
        assert calls(running.events)[:2] == calls(film.truth["turns"])
        assert page.locator("#live canvas").evaluate("canvas => canvas.width") == 1280


def test_the_referee_s_picture_follows_the_camera_s_tile_by_tile(browser, home):
    match, server = home
    with device(browser) as page:
        page.add_init_script(PAINTED_CAMERA)
        sizes = []
        page.on("request", lambda sent: "camera/picture" in sent.url and sizes.append("after=" in sent.url))
        page.goto(server.url)
        until(page, lambda: match.view)
        for x, y in ((70, 70), (500, 250), (250, 10)):
            page.evaluate("([x, y]) => { things = [['#fff', x, y, 100, 90]] }", [x, y])
            expected = np.full((340, 600, 3), (0x66, 0x88, 0x44), np.uint8)
            expected[y : y + 90, x : x + 100] = 255
            until(page, lambda e=expected: (cv2.absdiff(match.view.frame.image, e).max(2) > 45).sum() < 60)
        assert sizes.count(False) < sizes.count(True)


def test_it_recovers_from_a_locked_screen_a_turn_a_reload_and_bad_wifi_with_the_game_kept(browser, home):
    match, server = home
    with device(browser) as page, closing(Relay(server.port)) as relay:

        def recovers(fault, mend):
            fault()
            until(page, lambda: match.state.status.kind == "camera_lost")
            mend()
            until(page, lambda: is_watching(match))

        page.add_init_script(PAINTED_CAMERA)
        page.goto(f"http://127.0.0.1:{relay.port}/")
        until(page, lambda: is_watching(match))
        lay(match, "7 8", "6 9")
        recovers(
            lambda: page.evaluate("locked = true; stream.getTracks()[0].stop()"),
            lambda: page.evaluate("locked = false"),
        )
        recovers(lambda: setattr(relay, "stalled", True), lambda: setattr(relay, "stalled", False))
        relay.delay = 0.05
        recovers(lambda: (setattr(relay, "down", True), relay.drop()), lambda: setattr(relay, "down", False))
        relay.delay = 0
        page.evaluate("Object.assign(table, { width: 340, height: 600 })")
        until(page, lambda: match.view.frame.image.shape[:2] == (600, 340))
        page.reload()
        until(page, lambda: match.view.frame.image.shape[:2] == (340, 600))
        expect(page.locator("#call")).to_have_text("Ada takes 4 cards.")


def test_a_phone_takes_over_and_the_laptop_never_takes_the_camera_back_unasked(
    filming_browser, home, own_network
):
    match, server = home
    with device(filming_browser, viewport=LAPTOP) as laptop, device(filming_browser) as phone:
        laptop.goto(server.url)
        until(laptop, lambda: is_watching(match))
        first = match.browser.name
        use(laptop, "Use a phone")
        expect(laptop.locator(".qr")).not_to_have_js_property("naturalWidth", 0)
        check(laptop)
        phone.goto(laptop.locator("dialog code").inner_text())
        phone.get_by_role("button", name="It is the camera").click()
        expect(laptop.locator("dialog")).to_contain_text("A device has joined")
        until(phone, lambda: match.browser.name != first and match.state.held)
        check(phone)
        button(phone, "Play, as a camera only").click()
        expect(phone.locator("#panels")).to_be_hidden()
        button(phone, "Show the game here too").click()
        button(phone, "Grown-ups").click()
        expect(phone.locator("dialog")).not_to_contain_text(re.compile("Reports|Quit"))
        expect(laptop.locator("video")).to_have_js_property("srcObject", None)
        phone.close()
        until(laptop, lambda: match.state.status.kind == "camera_lost")
        laptop.reload()
        expect(button(laptop, "Use this device's camera")).to_be_visible()
        assert laptop.locator("video").count() == 0 and not match.state.held


def test_a_phone_replaces_a_stream_as_the_camera(browser, own_network):
    cloth = as_jpeg(np.full((360, 640, 3), 120, np.uint8))
    with (
        MjpegServer([cloth]) as stream,
        refereeing(new_match(camera=stream.url)) as match,
        serving(match, port=0) as server,
        device(browser) as page,
    ):
        page.add_init_script(PAINTED_CAMERA)
        page.goto(server.url)
        use(page, "Check the camera")
        button(page, "Use this device's camera").click()
        until(page, lambda: match.view and match.view.frame.image.shape[1] == 600)
        match.command({"do": "settings", "settings": {"camera": stream.url}})
        expect(page.locator("video")).to_have_js_property("srcObject", None)
        until(page, lambda: match.view.frame.image.shape[1] == 640)


def test_if_nobody_arrives_the_other_address_and_the_usual_causes_are_offered(
    page, own_tab, show, own_network
):
    page.clock.install()
    show(new_match())
    use(page, "Use a phone")
    expect(page.locator("dialog code")).to_contain_text("https://127.0.0.1:")
    page.clock.fast_forward(30_000)
    expect(page.locator("dialog")).to_contain_text(re.compile("Guest and school Wi-Fi.*firewall"))
    button(page, "Try this computer's next address").click()
    expect(page.locator("dialog code")).to_contain_text("https://127.0.0.2:")


def test_with_the_camera_refused_the_page_says_why_and_the_cards_can_be_tapped_in(filming_browser, home):
    _, server = home
    with device(filming_browser, allows_camera=False) as page:
        page.goto(server.url)
        expect(page.locator("#camera-choices")).to_contain_text("may not use the camera")
        check(page)
        button(page, "Tap the cards in").click()
        page.keyboard.type("7869")
        button(page, "Score this turn").click()
        expect(page.locator("#call")).to_have_text("Ada takes 4 cards.")


@pytest.fixture
def no_webcam(monkeypatch):
    def refuse(source):
        raise RefereeError(verbatim("There is no camera."))

    monkeypatch.setattr(live, "Camera", refuse)


@pytest.mark.parametrize("flags", ["--camera 0", "--json", "--no-browser"])
def test_a_camera_that_cannot_be_used_is_still_a_failure_for_a_script(no_webcam, flags):
    assert main([*flags.split(), "--port", "0"]) == 1


def test_with_no_webcam_the_page_opens_and_its_camera_is_used(no_webcam, monkeypatch, capsys):
    monkeypatch.setattr(live.LiveCamera, "frames", lambda *_, **__: iter(()))
    assert main(["--port", "0"]) == 0
    said = capsys.readouterr().err
    assert (
        "Using the browser's camera this time. There is no camera." in said and "The table page is at" in said
    )
