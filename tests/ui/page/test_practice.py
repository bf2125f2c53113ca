"""Two children of different ages, through the page."""

import pytest
from playwright.sync_api import expect

from referee.messages.pupils import Level
from referee.store.levels import read_levels
from tests.support.accessibility import check
from tests.support.browser import button, dialog, lay, new_match, use
from tests.support.streams import wait_for


def test_an_evening_from_the_first_question_to_the_rematch(page, show):
    match = new_match(saving=True)
    show(match)
    expect(page.locator(".choice[aria-pressed=true]")).to_have_count(0)
    page.locator(".choice", has_text="Best for learning").click()
    button(page, "Set each child's level").click()
    button(dialog(page, "Levels"), "Ben").click()
    button(page, "1, 2, 5 and 10").click()
    wait_for(lambda: read_levels() == {"Ben": Level((1, 2, 5, 10))})
    button(page, "OK").click()
    match.keeper.tutor.flush()

    lay(match, "7 8", "6 9")
    expect(page.locator("#panel-right")).to_contain_text("I'll do this one")
    button(page, "Show the answer").click()
    button(page, "Wrong").click()
    expect(page.locator(".mend")).to_contain_text("5 × 8 is 40, and 2 × 8 is 16")
    expect(page.locator("#call")).to_contain_text("Ada takes 4 cards.")
    check(page)

    lay(match, "3 4", "5 9")
    button(page, "Right").click()
    expect(page.locator("#call")).to_contain_text("Ben, what is")
    button(page, "Wrong").click()
    button(page, "But I said that!").click()
    button(page, "Yes").click()
    expect(page.locator(".stars")).to_have_text(["1", "1"])

    use(page, "Finish now")
    expect(page.locator(".news")).to_contain_text("Ben earned a star!")
    check(page)
    button(page, "Rematch the tricky ones").click()
    expect(page.locator("#panel-left .factors")).to_have_text("7 × 8")
    button(page, "Right").click()
    button(page, "OK").click()
    expect(page.locator("#call")).to_contain_text("It's a draw")


def test_one_child_s_help_does_not_cost_the_next_their_star(page, show):
    match = new_match(game="addition", answers="aloud")
    lay(match, "5 8", "2 3")
    show(match)
    button(page, "Help").click()
    expect(page.locator("#learn")).to_contain_text("8 and 2 make 10")
    assert page.locator(".dots .dot").get_attribute("d").count("M") == 13
    button(page, "Right").click()
    expect(page.locator("#call")).to_contain_text("Ben, what is 2 plus 3?")
    button(page, "Right").click()
    expect(page.locator(".stars")).to_have_text(["0", "1"])


def test_motion_and_chimes_can_be_turned_off(own_tab, page, show):
    page.add_init_script("window.notes = 0; OscillatorNode.prototype.stop = () => notes++")
    page.emulate_media(reduced_motion="no-preference")
    match = new_match()
    show(match)
    use(page, "Language and effects")
    lay(match, "3 8", "4 6")
    expect(page.locator(".banner")).to_have_css("animation-name", "rumble")
    assert page.evaluate("notes") == 3
    for effect in ("Sounds for stars and wins", "Motion"):
        page.get_by_label(effect).uncheck()
    lay(match, "2 6", "3 4")
    expect(page.locator("#call")).to_contain_text("DOUBLE WAR")
    assert page.evaluate("notes") == 3
    page.reload()
    expect(page.locator(".banner")).to_have_css("animation-name", "none")
    expect(page.locator("html")).to_have_css("max-height", "none")
    assert page.locator("body").bounding_box()["width"] == page.viewport_size["width"]


@pytest.mark.parametrize(
    ("language", "voices", "best"),
    [
        ("en", [("Bubbles", "en-US", True), ("Albert", "en-US", True), ("Daniel", "en-GB", True)], "Daniel"),
        ("es", [("a", "eng-US-f000", True), ("b", "spa-ES-f000", False), ("c", "", False)], "b"),
        ("en", [("a", "en_in", False), ("b", "en_us", False)], "b"),
        ("fr", [("a", "en-US", True)], None),
    ],
)
def test_a_voice_is_chosen_from_any_browser_s_list(page, show, language, voices, best):
    show(new_match())
    listed = [
        {"name": name, "lang": tag, "default": usual, "localService": True} for name, tag, usual in voices
    ]
    choose = "async (args) => (await import('/static/js/core/voices.js')).bestVoice(...args)?.name"
    assert page.evaluate(choose, [listed, language]) == best
