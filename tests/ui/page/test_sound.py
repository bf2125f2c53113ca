"""Headless Chromium has no voices, so these tests give it some that write down what they say."""

import json

import pytest
from playwright.sync_api import expect

from referee.score.following import Followed
from referee.table.update import Update, Wait
from tests.support.browser import button, camera_trouble, lay, new_match, use
from tests.support.streams import wait_for

pytestmark = pytest.mark.usefixtures("own_tab")

NETWORK_VOICE = {"name": "far", "lang": "en-US", "localService": False, "default": True}
LOCAL_VOICE = {"name": "near", "lang": "en-GB", "localService": True}
VOICES = """
window.heard = [];
window.queue = [];
let tapped = %s;
addEventListener("click", () => (tapped = true), true);
Object.defineProperty(navigator, "userActivation", { get: () => ({ hasBeenActive: tapped }) });
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => %s,
  cancel: () => (queue.length = 0),
  speak(utterance) {
    if (!tapped) return utterance.onerror({ error: "not-allowed" });
    queue.push(utterance.text);
    heard.push(`${utterance.voice.name}: ${utterance.text}`);
    utterance.onstart();
  },
} });
"""


def give_voices(page, *voices, allowed=True):
    page.add_init_script(VOICES % (json.dumps(allowed), json.dumps(voices)))


def hear(page, words):
    return wait_for(lambda: next((line for line in page.evaluate("heard.slice(-1)") if words in line), None))


def test_a_whole_game_can_be_followed_by_ear(page, show):
    match = new_match()
    give_voices(page, NETWORK_VOICE, LOCAL_VOICE)
    page.clock.install()
    show(match)
    hear(page, "Take out the Kings")
    lay(match, "3 8", "4 6")
    assert hear(page, "War!") == "near: Ada, 3 times 8 is 24. Ben, 4 times 6 is 24. War!"

    match.send(Followed(Update(0.0, wait=Wait("cards", (("right", 1),))), {}))
    expect(page.locator("#status")).to_contain_text("second card")
    page.clock.fast_forward(5000)
    hear(page, "Waiting for Ben's second card.")
    camera_trouble(match, "The camera has gone.")
    hear(page, "The camera has gone.")
    camera_trouble(match, None)

    match.command({"do": "settings", "settings": {"answers": "type"}})
    lay(match, "7 8", "6 9")
    assert hear(page, "what is") == "near: Ada, what is 7 times 8?"
    page.keyboard.type("56\n")
    assert hear(page, "Right") == "near: Right, Ada! Ben, what is 6 times 9?"
    page.keyboard.type("54\n")
    hear(page, "Ada takes 8 cards.")
    match.command({"do": "finish"})
    hear(page, "Ada wins")
    assert len(page.evaluate("queue")) == 1  # nothing older is left to be said late


def test_blocked_speech_asks_for_a_tap_and_mute_is_kept(page, show):
    match = new_match()
    give_voices(page, LOCAL_VOICE, allowed=False)
    show(match)
    lay(match, "7 8", "6 9")
    expect(page.locator("#call")).to_contain_text("Ada takes")
    button(page, "Tap for sound").click()
    hear(page, "Ada takes 4 cards.")
    use(page, "Chart")
    page.get_by_label("6 times 7 is 42").click()
    hear(page, "6 times 7 is 42.")

    button(page, "Mute").click()
    page.reload()
    page.locator("#title").click()
    lay(match, "2 2", "6 9")
    expect(page.locator("#call")).to_contain_text("Ben takes")
    expect(button(page, "Unmute")).to_be_visible()
    assert page.evaluate("heard") == []


def test_with_only_a_network_voice_it_stays_quiet_and_awake(page, show):
    match = new_match()
    give_voices(page, NETWORK_VOICE)
    page.add_init_script("navigator.wakeLock.request = async (kind) => void (window.kept = kind)")
    show(match)
    lay(match, "7 8", "6 9")
    expect(page.locator("#call")).to_contain_text("Ada takes")
    assert page.evaluate("heard") == []
    expect(page.locator("#tools .label")).to_have_text(["Grown-ups"])
    assert page.evaluate("kept") == "screen"


def test_a_tablet_with_no_wake_lock_plays_a_silent_film_instead(page, show):
    page.add_init_script("delete Navigator.prototype.wakeLock")
    show(new_match())
    page.locator("#title").click()
    expect(page.locator("video")).to_have_js_property("paused", False)
