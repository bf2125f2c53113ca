"""A record belongs to the child who played it."""

import pytest
from playwright.sync_api import expect

from referee.store.journal import latest_copies
from referee.store.remembered import Remembered
from tests.support.accessibility import check
from tests.support.browser import button, lay, new_match, use


def played(finished=True, **options):
    match = new_match(saving=True, **options)
    lay(match, "7 8", "6 9")
    if finished:
        match.command({"do": "finish"})
    return match


def owners(match):
    match.keeper.flush()
    return sorted(game.log.given_names for game in latest_copies())


def type_names(page, left, right):
    page.get_by_label("On the left").fill(left)
    page.get_by_label("On the right").fill(right)


def answer(page, words):
    page.get_by_role("alertdialog").get_by_role("button", name=words).click()


@pytest.mark.parametrize("way", ["set up", "set up with another game", "name on the ending"])
def test_new_players_get_a_new_game_and_leave_the_old_one_to_its_owners(page, show, way):
    match = played()
    show(match)
    button(page, "Ada").click() if way == "name on the ending" else use(page, "Set up")
    if way == "set up with another game":
        page.get_by_label("Highest card").select_option("5")
    type_names(page, "Cy", "Di")
    page.keyboard.press("Enter")
    answer(page, "New players")
    expect(page.locator("#call")).to_contain_text("Ready when you are")
    expect(page.locator(".who")).to_have_text(["Cy", "Di"])
    expect(page.locator("dialog, .toast")).to_have_count(0)
    lay(match, "2 3", "4 5")
    assert owners(match) == [("Ada", "Ben"), ("Cy", "Di")]


def test_a_mended_name_keeps_the_game_and_can_be_changed_back(page, show):
    match = played()
    show(match)
    button(page, "Ada").click()
    type_names(page, "Adah", "Ben")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alertdialog")).to_contain_text("What Ada played in this game goes under Adah.")
    check(page)
    button(page, "Cancel").click()
    expect(page.get_by_label("On the left")).to_have_value("Adah")
    assert owners(match) == [("Ada", "Ben")]

    button(page, "Save").click()
    answer(page, "Mend the name")
    expect(page.locator("#call")).to_contain_text("Adah wins")
    assert owners(match) == [("Adah", "Ben")]
    button(page.locator(".toast"), "Change back to Ada and Ben").click()
    expect(page.locator("#call")).to_contain_text("Ada wins")
    assert owners(match) == [("Ada", "Ben")]

    page.reload()
    use(page, "Set up")
    button(page, "Change back to Adah and Ben").click()
    expect(page.locator("#call")).to_contain_text("Adah wins")


def test_a_name_is_mended_in_the_game_that_set_up_leaves(page, show):
    match = played(finished=False)
    show(match)
    use(page, "Set up")
    page.get_by_label("Highest card").select_option("5")
    type_names(page, "Adah", "Ben")
    button(page, "Save and start a new game").click()
    answer(page, "Mend the name")
    expect(page.locator("#call")).to_contain_text("Ready when you are")
    assert (owners(match), match.settings.names) == ([("Adah", "Ben")], ("Adah", "Ben"))


def test_counting_the_players_afresh_takes_no_name_off_a_game(page, show):
    match = played()
    show(match)
    use(page, "Set up")
    page.get_by_label("Players").select_option(label="Count us (no names)")
    button(page, "Save and start a new game").click()
    expect(page.locator(".who")).to_have_text(["Left", "Right"])
    assert owners(match) == [("Ada", "Ben")]


def test_set_up_does_not_undo_a_name_that_another_screen_mended(page, show):
    match = played(finished=False)
    show(match)
    use(page, "Set up")
    match.command({"do": "names", "names": ["Adah", "Ben"]})
    expect(page.locator(".who")).to_have_text(["Adah", "Ben"])
    page.get_by_role("combobox", name="Answers").select_option(label="We type our answers")
    button(page, "Save").click()
    expect(page.locator("dialog")).to_have_count(0)
    assert (owners(match), match.settings.answers) == ([("Adah", "Ben")], "type")


def test_a_tap_on_the_picture_asks_before_it_swaps_two_records(page, show):
    match = played(finished=False)
    lay(match, "2 3", "4 5")
    show(match)
    button(page, "Ada: swap names").click()
    button(page, "Cancel").click()
    button(page, "Ada: swap names").click()
    assert owners(match) == [("Ada", "Ben")]
    button(page, "Swap them").click()
    expect(page.locator(".who")).to_have_text(["Ben", "Ada"])


def test_next_group_drops_no_name(page, show):
    match = played(remembered=Remembered(print))
    show(match)
    button(page, "Next group").click()
    button(page, "Ada").click()
    button(page, "Start their game").click()
    expect(page.locator(".toast")).to_contain_text("at least 2 players")
    for name in ("Cy", "Di", "Eve"):
        page.get_by_label("Someone new").fill(name)
        page.keyboard.press("Enter")
    button(page, "Ben").click()
    expect(page.locator(".toast")).to_contain_text("4 players at most")
    button(page, "Di").click()
    page.get_by_label("Someone new").fill("Flo")
    button(page, "Start their game").click()
    expect(page.locator(".who")).to_have_text(["Ada", "Cy", "Eve", "Flo"])
    assert owners(match) == [("Ada", "Ben")]
