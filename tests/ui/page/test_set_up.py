"""Set up does what its button says, and loses nothing on the way."""

import re

import numpy as np
from playwright.sync_api import expect

from referee.io.frame import Frame
from referee.messages.phrase import verbatim
from referee.runtime.loop import Loop
from referee.store.remembered import Remembered
from tests.support.browser import button, lay, new_match, use
from tests.support.matches import state_of

GOLD = "rgb(255, 201, 51)"


def test_what_is_chosen_on_the_page_is_remembered(page, show):
    show(new_match(names=[], remembered=Remembered(print)))
    button(page, "Let us work it out first").click()
    expect(button(page, "Let us work it out first")).to_have_attribute("aria-pressed", "true")
    use(page, "Set up")
    page.get_by_label("Game").select_option(label="Table of the day")
    page.get_by_role("combobox", name="Table of the day").select_option("9")
    page.get_by_label("Deck").select_option(label="Printed number cards")
    page.get_by_label("Players").select_option("3")
    page.get_by_label("At the top").fill("Chidi")
    button(page, "Save").click()
    expect(page.locator(".who")).to_have_text(["Left", "Chidi", "Right"])

    kept = Remembered(print).settings
    assert (kept.options.game, kept.options.table, kept.deck, kept.answers) == (
        "table",
        9,
        "printed",
        "think",
    )
    assert kept.names == ("", "Chidi", "")


def test_choosing_the_printed_deck_drops_the_advice_and_the_picture_cards(page, show):
    match = new_match(pictures=10)
    loop = Loop(match)
    match.notify(verbatim("These look like printed cards."), "other_deck")
    show(match)
    expect(page.locator(".notice")).to_have_count(1)
    button(page, "Choose the deck").click()
    page.get_by_label("Deck").select_option(label="Printed number cards")
    expect(page.get_by_label("Picture cards")).to_have_count(0)
    button(page, "Save").click()
    expect(page.locator("dialog")).to_have_count(0)
    list(loop.run([Frame(0, np.zeros((360, 640, 3), np.uint8))]))
    expect(page.locator(".notice")).to_have_count(0)
    assert (match.settings.deck, match.settings.pictures) == ("printed", None)


def test_every_game_can_be_chosen_after_every_other(page, show):
    match = new_match()
    show(match)
    for game in state_of(match)["games"][::-1]:
        page.keyboard.press("s")
        page.get_by_role("combobox", name=re.compile("^Game")).select_option(label=game["title"])
        button(page, "Save").click()
        expect(page.locator("dialog")).to_have_count(0)
        assert match.settings.game == game["name"]


def test_the_chosen_answer_mode_is_the_gold_one(page, show):
    show(new_match())
    for mode in ("We type our answers", "Show the answers"):
        button(page, mode).click()
        expect(button(page, mode)).to_have_css("background-color", GOLD)
        for other in page.locator(".choice[aria-pressed=false]").all():
            expect(other).not_to_have_css("background-color", GOLD)


def test_arrowing_through_the_games_and_back_changes_nothing(page, show):
    match = new_match(names=["Ada", "Ben", "Cy"], answers="think", think=5, up_to=9)
    lay(match, "7 8", "6 9", "2 3")
    before = match.settings
    show(match)
    use(page, "Set up")
    page.get_by_role("combobox", name=re.compile("^Game")).focus()
    for key in ("ArrowDown", "ArrowUp"):
        for _ in match.state.games:
            page.keyboard.press(key)
    expect(page.get_by_label("On the right")).to_have_value("Cy")
    button(page, "Save").click()
    expect(page.locator("dialog")).to_have_count(0)
    assert (match.settings, len(match.state.turns)) == (before, 1)


def test_the_button_says_when_it_will_start_a_new_game_and_then_does(page, show):
    match = new_match(names=[], saving=True)
    show(match)
    use(page, "Set up")
    page.get_by_label("Players").select_option("2")  # as many as are playing, so the game could go on
    expect(button(page, "Save")).to_be_visible()
    lay(match, "7 8", "6 9")
    expect(page.locator("dialog")).to_contain_text("This game is kept.")
    button(page, "Save and start a new game").click()
    expect(page.locator("#call")).to_contain_text("Ready when you are")


def test_a_deck_that_was_just_learned_is_listed(page, show):
    match = new_match()
    show(match)
    use(page, "Set up")
    match.deck_learned("Zoë's cards")
    expect(page.get_by_label("Deck").locator("option").last).to_have_text("Zoë's cards")
