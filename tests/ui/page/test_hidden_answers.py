"""The answer stays hidden until it is given, and only help that a child saw is recorded."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, lay, new_match, use
from tests.support.fingers import commands_sent

pytestmark = pytest.mark.usefixtures("own_tab")


def helped(commands):
    return [command["seat"] for command in commands if command["do"] == "hint"]


def test_dots_come_one_child_at_a_time_until_the_call_is_shown(page, show):
    sent, match = commands_sent(page), new_match(answers="think")
    page.clock.install()
    lay(match, "7 8", "2 3")
    show(match)
    page.clock.fast_forward(15_000)
    expect(page.locator("#learn")).to_contain_text("Stuck?")
    use(page, "Dots")
    expect(page.locator(".dots figure")).to_have_count(0)

    button(page.locator("#learn"), "Ben").click()
    expect(page.locator(".dots figcaption")).to_have_text(["2 rows of 3"])
    assert "56" not in page.locator("body").inner_text()
    page.keyboard.press("Space")
    expect(page.locator(".dots figcaption")).to_have_text(["7 rows of 8: 50 more", "2 rows of 3"])
    assert helped(sent) == ["right"]


def test_help_behind_a_dialog_is_not_recorded_and_help_in_sight_is(page, show):
    sent, match = commands_sent(page), new_match(answers="type")
    page.clock.install()
    lay(match, "7 8", "6 9")
    show(match)
    use(page, "Turns")
    page.clock.fast_forward(15_000)
    page.keyboard.press("Escape")
    page.keyboard.type("56\n")
    expect(page.locator("#call")).to_contain_text("Ben, what is")
    page.clock.fast_forward(15_000)
    expect(page.locator(".dots figcaption")).to_have_text(["6 rows of 9"])
    page.keyboard.type("54\n")
    expect(page.locator("#call")).to_contain_text("Ada takes")
    assert helped(sent) == ["right"]


def test_the_chart_on_another_screen_helps_only_who_answers_there(page, show):
    match = new_match(answers="type")
    lay(match, "7 8", "6 9")
    server, other = show(match), page.context.new_page()
    sent_here, sent_there = commands_sent(page), commands_sent(other)
    other.clock.install()
    other.goto(server.url)
    expect(other.locator(".keypad")).to_be_visible()
    other.keyboard.press("x")
    other.clock.run_for(1000)
    page.keyboard.type("56\n")
    expect(other.locator("#call")).to_contain_text("Ben, what is")
    other.keyboard.type("54\n")
    expect(page.locator("#call")).to_contain_text("Ada takes")
    assert (helped(sent_here), helped(sent_there)) == ([], ["right"])


def test_no_turn_can_be_entered_while_a_tie_is_hidden(page, show):
    match = new_match(names=["Ada", "Ben", "Cy"], answers="think")
    lay(match, "3 8", "4 6", "2 2")
    show(match)
    page.keyboard.type("e ")
    expect(page.locator("#call")).to_contain_text("WAR!")
    expect(page.locator("dialog")).to_have_count(0)
    use(page, "Enter a turn")
    expect(page.locator("dialog")).to_contain_text("Score this turn")


@pytest.mark.parametrize(
    ("game", "names", "hands"), [("solo", ["Ada"], ["7 8"]), ("speed", ["Ada", "Ben"], "78")]
)
def test_an_answer_said_aloud_is_shown_by_space_which_presses_nothing_else(page, show, game, names, hands):
    sent, match = commands_sent(page), new_match(game=game, names=names, answers="think")
    lay(match, *hands)
    show(match)
    page.keyboard.press("a")
    expect(button(page, "Right")).to_be_visible()
    button(page, "Help").click()
    page.wait_for_timeout(500)  # a key that has just changed its meaning is not heard for a moment
    page.keyboard.press("Space")
    expect(page.locator("#call")).to_contain_text("7 times 8 is 56")
    page.keyboard.press("Space")
    button(page, "Right").click()
    expect(page.locator(".verdict")).to_have_text("Right, Ada!")
    expect(page.locator("dialog")).to_have_count(0)
    assert [command["do"] for command in sent][-2:] == ["reveal", "judge"]
