"""Learn my deck: nothing confirmed is lost, and the deck can be used at once."""

import pytest
from playwright.sync_api import expect

from referee.learning import Lesson, deck_names
from referee.ranks import PRINTED
from tests.support.browser import PATIENCE_MS, button, new_match, show_picture, use
from tests.support.odd_cards import flower_deck, on_cloth, one_set, word_deck


@pytest.fixture
def match():
    match = new_match()
    show_picture(match, one_set(word_deck(), PRINTED[:6]))
    return match


def start(page, kind="Numbers, from 1", highest="6"):
    page.get_by_label("A name for the deck").fill("words")
    page.get_by_role("combobox", name="Its cards are").select_option(label=kind)
    page.get_by_role("combobox", name="The highest card").select_option(label=highest)
    button(page, "Start").click()


def take_a_set(page):
    button(page, "They are laid out").click()
    button(page, "Yes, all right").click()
    expect(page.locator("dialog")).to_contain_text("1 set of “words” taken")


def test_a_confirmed_set_outlasts_escape_a_reload_and_a_second_screen(browser, page, show, match):
    server = show(match)
    with browser.new_context() as other:
        other.set_default_timeout(PATIENCE_MS)
        second = other.new_page()
        second.goto(server.url)
        for screen in (second, page):
            use(screen, "Learn my deck")
            expect(button(screen, "Start")).to_be_visible()
        start(page)
        take_a_set(page)
        start(second, highest="12")
        expect(second.locator("dialog")).to_contain_text("1 set of “words” taken")

        for screen in (page, second):
            button(screen, "They are laid out").click()
            expect(screen.locator(".still")).to_be_visible()
        button(page, "Yes, all right").click()
        expect(page.locator(".toast")).to_contain_text("no longer the newest")

    page.keyboard.press("Escape")
    page.reload()
    use(page, "Learn my deck")
    button(page, "Start again").click()
    button(page, "Cancel").click()
    button(page, "Learn now").click()
    expect(page.locator("dialog")).to_contain_text("Learned 6 cards.")

    page.keyboard.press("Escape")
    use(page, "Set up")
    expect(page.get_by_role("combobox", name="Deck")).to_contain_text("words")


@pytest.mark.parametrize(("highest", "last"), [("Queen", "10 J Q."), ("10", "9 10.")])
def test_a_suit_may_stop_short_of_the_king(page, show, match, highest, last):
    show(match)
    use(page, "Learn my deck")
    start(page, "Playing cards, from the Ace", highest)
    expect(page.locator("dialog")).to_contain_text(last)


def test_a_card_is_tapped_out_and_in_and_the_game_gets_only_the_cards_taught(page, show, match):
    show(match)
    use(page, "Learn my deck")
    start(page)
    button(page, "They are laid out").click()

    def tap(x, y):
        shown = (still := page.locator(".still")).get_attribute("src")
        box = still.bounding_box()
        still.click(position={"x": x / 1280 * box["width"], "y": y / 720 * box["height"]})
        expect(still).not_to_have_attribute("src", shown)

    tap(640, 156)
    tap(800, 156)
    expect(page.locator("dialog")).to_contain_text("5 cards can be seen")
    tap(650, 170)
    tap(790, 140)
    button(page, "Yes, all right").click()
    button(page, "Learn now").click()
    button(page, "Play with this deck").click()
    expect(page.locator("dialog")).to_have_count(0)
    assert (match.settings.deck, match.state.game.ranks) == ("words", PRINTED[:6])


def test_the_camera_check_reads_with_the_deck_as_it_was_learned_again(page, show, match):
    first = Lesson("words", "printed", PRINTED[:6])
    first.accept(first.look(one_set(flower_deck(), PRINTED[:6])))
    first.finish()
    match.command({"do": "settings", "settings": {"deck": "words"}})
    pair = on_cloth([word_deck().face(rank, 0).image for rank in ("3", "5")])
    show_picture(match, pair)
    show(match)
    with page.expect_response("**/camera/check") as checked:
        use(page, "Check the camera")
    assert checked.value.json()["read"] == 0
    page.keyboard.press("Escape")

    show_picture(match, one_set(word_deck(), PRINTED[:6]))
    use(page, "Learn my deck")
    start(page)
    take_a_set(page)
    button(page, "Learn now").click()
    button(page, "Replace it").click()
    expect(page.get_by_role("dialog")).to_contain_text("Learned 6 cards.")
    page.keyboard.press("Escape")
    show_picture(match, pair)
    use(page, "Check the camera")
    expect(page.locator("dialog")).to_contain_text("It reads 2 cards.")
    assert deck_names() == ["words"]
