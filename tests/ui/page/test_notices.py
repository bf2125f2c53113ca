"""What the referee asks and tells: each is on the screen for as long as it is so, and has its remedy."""

import pytest
from playwright.sync_api import expect

from referee.messages.phrase import verbatim
from tests.support.accessibility import check
from tests.support.browser import button
from tests.support.fingers import OUT_OF_REACH, PHONES
from tests.support.streams import wait_for
from tests.support.table_top import BOTTOM, TOP
from tests.support.watched import WatchedTable


@pytest.fixture
def table(show):
    """Ada at the top and Ben at the bottom, after a turn that Ben took."""
    table = WatchedTable()
    table.turn("2 3", "4 5")
    show(table.game.table)
    return table


def test_a_turn_played_unseen_is_asked_about_and_goes_in_its_place(page, table):
    with table.unplugged():
        table.turn("7 8", "A 2")
    table.wait(1)
    table.turn("6 6", "9 9")
    page.reload()
    expect(page.locator(".notice")).to_contain_text("Did you play a turn that is not in the score?")
    check(page)
    button(page, "Yes, enter it").click()
    page.keyboard.type("78a2\n")
    expect(page.locator(".notice")).to_contain_text("Did you play another turn")
    button(page, "Yes, enter it").click()
    button(page, "We don't remember the cards").click()
    expect(page.locator("dialog")).to_have_count(0)
    button(page, "No").click()
    expect(page.locator(".notice")).to_have_count(0)
    assert [turn["winner"] for turn in table.game.state["turns"]] == ["bottom", "top", None, "bottom"]


def test_an_unseen_turn_is_not_entered_on_two_screens(page, table):
    with table.unplugged():
        table.turn("7 8", "A 2")
    button(page, "Yes, enter it").click()
    table.game.do("outage", hands={"top": ["7", "8"], "bottom": ["A", "2"]})
    expect(page.locator(".toast")).to_contain_text("answered on another screen")
    expect(page.locator("dialog")).to_have_count(0)


def test_dismissed_and_outdated_notices_stay_gone(page, table):
    match = table.game.table
    for words, topic in (("First.", None), ("Second.", "resumed"), ("Third.", None)):
        match.notify(verbatim(words), topic)
    expect(page.locator(".notice p")).to_have_text(["Third.", "Second."])
    button(page, "OK").first.click()
    expect(page.locator(".notice p")).to_have_text(["Second.", "First."])
    table.turn("6 6", "9 9")
    page.reload()
    expect(page.locator(".notice p")).to_have_text(["First."])


def test_the_hint_about_the_wrong_deck_comes_back(page, table):
    for turn in (("6 6", "9 9"), ("7 7", "8 8")):
        table.show_other_deck()
        expect(page.locator(".notice")).to_contain_text("These look like printed cards")
        expect(button(page, "Choose the deck")).to_be_visible()
        table.turn(*turn)
        expect(page.locator(".notice")).to_have_count(0)


def test_cards_that_cannot_be_read_bring_the_offer_to_learn_them(page, table):
    table.lay("7 8 6 9", TOP + BOTTOM, legible=False, chance=0.2)
    table.wait(3)
    expect(page.locator(".notice")).to_contain_text("I can see cards, but I can't read them.")
    button(page, "Learn my deck").click()
    expect(page.get_by_label("A name for the deck")).to_be_visible()


def test_an_unsure_six_or_nine_is_asked_with_two_big_buttons(page, table):
    table.lay("7 8 5", TOP + BOTTOM[:1])
    table.lay("6", BOTTOM[1:], legible=False, chance=0.5, rival="9")
    table.wait(6)
    expect(page.locator("#status p")).to_have_text("Is Ben's card 6 or 9? Tell me which.")
    expect(page.locator("#status .card")).to_have_text(["6", "9"])
    check(page)
    for width, height in PHONES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OUT_OF_REACH, "#status button") == []
        assert button(page, "9").bounding_box()["width"] >= 44
    button(page, "9").click()
    wait_for(lambda: table.wait(0.1) or len(table.game.state["turns"]) == 2)
    expect(page.locator(".product")).to_have_text(["56", "45"])


def test_a_camera_on_the_other_side_lets_the_players_change_sides(page, table):
    table.turn_the_picture_over(known=False)
    table.wait(1)
    before = [player.place for player in table.game.table.state.players]
    button(page, "We are the other way round").click()
    wait_for(lambda: [player.place for player in table.game.table.state.players] == before[::-1])
    table.turn("9 9", "A A")
    expect(page.locator("#call")).to_have_text("Ada takes 4 cards.")
