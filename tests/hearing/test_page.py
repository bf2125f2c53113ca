"""Listening as a family meets it, in Chromium with a file for its microphone."""

import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from datasets.voices.room import write_wave
from referee.errors import RefereeError
from referee.hearing import model
from referee.runtime.speech_model import SpeechModel
from tests.support.accessibility import check
from tests.support.browser import (
    LAPTOP,
    PATIENCE_MS,
    button,
    faults_of,
    find_chromium,
    launching,
    lay,
    new_match,
    serving,
)
from tests.support.matches import history_of
from tests.support.speech import needs_model, spoken

pytestmark = needs_model

# It keeps every track that the page opens, and lets the test say when the referee's voice is speaking.
SPY = """
window.tracks = [];
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wanted) => {
  const stream = await open(wanted);
  tracks.push(...stream.getTracks());
  return stream;
};
Object.defineProperty(speechSynthesis, "speaking", { get: () => Boolean(window.speaking) });
Math.random = () => 0.01;
"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """Its microphone hears "fifty-six" again and again."""
    if find_chromium() is None:
        pytest.skip("chromium is not installed")
    expect.set_options(timeout=PATIENCE_MS)
    wave = write_wave(tmp_path_factory.mktemp("microphone") / "said.wav", spoken(1.2, "fifty six", 1.3))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launching(microphone_file=wave))


@contextmanager
def shown(browser, match, permissions=("microphone",)):
    options = {"viewport": LAPTOP, "reduced_motion": "reduce", "permissions": permissions}
    with serving(match, port=0) as server, browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE_MS)
        faults = faults_of(page := context.new_page())
        page.add_init_script(SPY)
        page.goto(server.url)
        yield page
        assert not faults


def open_tracks(page):
    return page.evaluate("tracks.filter((track) => track.readyState === 'live').length")


def test_a_turn_by_ear_with_the_microphone_open_only_while_it_is_asked(browser):
    match = new_match(answers="listen")
    with shown(browser, match) as page:
        light = page.locator("#microphone .listening")
        expect(button(page, "Check the microphone")).to_be_visible()
        assert page.evaluate("tracks.length") == 0
        page.evaluate("window.speaking = true")
        lay(match, "7 8", "6 9")
        expect(light).to_be_visible()
        page.wait_for_timeout(4000)
        assert not history_of(match).turns[-1].entry.answers and open_tracks(page) == 1
        page.evaluate("window.speaking = false")
        expect(page.locator("#hearing")).to_contain_text("I heard Ada say 56.")
        expect(page.locator("main")).to_contain_text("I heard 56. Please mark it with a tap.")
        expect(light).to_be_hidden()
        assert open_tracks(page) == 0
        assert [(answer.seat, answer.right) for answer in history_of(match).turns[-1].entry.answers] == [
            ("left", True)
        ]
        check(page)
        button(page, "No, it was wrong").click()
        expect(page.locator("#hearing")).to_be_empty()
        assert match.state.players[0].reward.stars == 0


def test_with_no_microphone_it_says_so_and_the_taps_still_work(browser):
    match = new_match(answers="listen")
    with shown(browser, match, permissions=()) as page:
        lay(match, "7 8", "6 9")
        expect(page.locator("#offer")).to_contain_text("no microphone")
        expect(page.locator("#microphone")).to_be_empty()
        button(page, "Right").click()
        expect(page.locator("main")).to_contain_text("Ben, what is 6 times 9?")


def test_the_check_is_honest_about_what_it_heard(browser):
    with shown(browser, new_match(answers="listen")) as page:
        button(page, "Check the microphone").click()
        button(page, "Start").first.click()
        results = page.locator(".hearing-checks li").first
        expect(results).to_contain_text("will not work well")
        expect(results.locator(".light")).to_have_text(["6: I heard 56", "14: I heard 56", "56"])
        assert open_tracks(page) == 0
        check(page)


def test_the_page_asks_before_it_fetches_and_shows_how_it_goes(browser, monkeypatch):
    fetches, failing = [], threading.Event()

    def fetch(progress):
        fetches.append(progress(0.4))
        failing.wait(60)
        raise RefereeError("The hub is out of reach.")

    monkeypatch.delenv(model.FOLDER_VARIABLE)
    monkeypatch.setattr(model, "fetch", fetch)
    monkeypatch.setattr("referee.runtime.ear.SPEECH_MODEL", SpeechModel())
    match = new_match()
    with shown(browser, match) as page:
        button(page, "The referee listens").click()
        expect(page.locator("#hearing")).to_contain_text("67 MB")
        assert not fetches
        button(page, "Fetch it").click()
        expect(page.locator("#hearing progress")).to_have_attribute("value", "40")
        failing.set()
        expect(page.locator("#offer")).to_contain_text("out of reach. Say the answers aloud")
        button(page, "Not now").click()
        expect(page.locator("#hearing")).to_be_empty()
        assert match.settings.answers == "aloud"
