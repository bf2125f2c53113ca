"""No control appears or moves under a child's finger."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, lay, new_match
from tests.support.fingers import OUT_OF_REACH, PHONES, Finger, commands_sent, middle, stop_clock

pytestmark = pytest.mark.usefixtures("own_tab")


def names(commands):
    return [command["do"] for command in commands]


@pytest.mark.parametrize("size", PHONES)
def test_a_buzz_and_a_late_tap_press_nothing_that_comes_up_beneath(page, show, size):
    finger, sent, match = Finger(page, *size), commands_sent(page), new_match(game="speed")
    lay(match, "7", "8")
    show(match)
    finger.pause()
    assert page.evaluate(OUT_OF_REACH, ".buzzer") == []
    finger.down(middle(button(page, "Buzz! Ada")))
    expect(page.locator("#call")).to_contain_text("Ada, what is")
    for_ada = [middle(button(page, name)) for name in ("I don't know", "Said it: show me", "3")]
    finger.pause()
    finger.up()

    match.command({"do": "unknown", "seat": "left"})
    expect(page.locator("#call")).to_contain_text("Ben, what is")
    for late in for_ada[:2]:
        finger.tap(late)
    finger.press(button(page, "5"))
    for key in ("6", "OK"):  # as fast as can be
        finger.tap(middle(button(page, key)))
    expect(page.locator("#call")).to_contain_text("Ben takes 2 cards.")

    lay(match, "6", "9")
    finger.tap(middle(button(page, "Buzz! Ada")))
    expect(page.locator("#call")).to_contain_text("Ada, what is")
    for late in for_ada:
        finger.tap(late)
    finger.press(button(page, "5"))
    expect(page.locator("#panel-left .product")).to_have_text("5")
    assert names(sent) == ["buzz", "answer", "buzz"]
    expect(page.locator("dialog")).to_have_count(0)


@pytest.mark.parametrize("size", PHONES)
def test_the_keypad_is_in_reach_and_stays_put(page, show, size):
    finger, match = Finger(page, *size), new_match(answers="type")
    lay(match, "7 8", "6 9")
    show(match)
    five = pytest.approx(finger.press(button(page, "5")), abs=2)  # a key sinks a little when pressed
    page.clock.run_for(11_000)
    expect(page.locator(".dots")).to_be_in_viewport(ratio=1)
    expect(page.locator("#panel-left .product")).to_be_in_viewport(ratio=1)
    assert middle(button(page, "5")) == five
    assert page.evaluate(OUT_OF_REACH, "#ask button") == []

    finger.press(button(page, "OK"))
    expect(page.locator(".verdict")).to_contain_text("Try once more")
    for name in ("Help", "More help", "Chart"):
        finger.press(button(page, name))
    expect(page.locator(".chart")).to_be_visible()
    page.clock.run_for(1000)
    assert middle(button(page, "5")) == five
    assert page.evaluate(OUT_OF_REACH, "#ask button") == []


@pytest.mark.parametrize("size", PHONES)
def test_a_double_tap_marks_one_child(page, show, size):
    finger, sent, match = Finger(page, *size), commands_sent(page), new_match(answers="type")
    lay(match, "7 8", "6 9")
    show(match)
    place = finger.press(button(page, "I don't know"))
    expect(page.locator(".mend")).to_contain_text("7 × 8 = 56")
    finger.tap(place)
    place = finger.press(button(page, "Got it"))
    expect(page.locator("#call")).to_contain_text("Ben, what is")
    finger.tap(place)
    finger.press(button(page, "5"))
    for key in ("4", "OK"):
        finger.tap(middle(button(page, key)))
    expect(page.locator("#call")).to_contain_text("Ada takes 4 cards.")
    assert [(command["do"], command.get("seat")) for command in sent] == [
        ("unknown", "left"),
        ("move_on", None),
        ("answer", "right"),
    ]


def test_a_double_tap_presses_nothing_in_or_behind_a_dialog(page, show):
    finger, sent, match = Finger(page, 390, 720), commands_sent(page), new_match()
    lay(match, "7 8", "6 9")
    show(match)
    undo = middle(button(page, "Undo"))
    finger.press(button(page, "Ben's 9: change it"))
    finger.tap(middle(button(page, "2")))
    finger.press(button(page, "10"))
    expect(page.locator("dialog")).to_have_count(0)
    finger.tap(undo)
    for name in ("Grown-ups", "Hold"):
        finger.press(button(page, name))
    expect(button(page, "Resume")).to_be_visible()
    assert [(command["do"], command.get("rank")) for command in sent] == [("change", "10"), ("hold", None)]


@pytest.mark.parametrize("way", ["key", "focus", "mouse"])
def test_a_second_key_or_click_does_not_judge_the_other_child(page, show, way):
    stop_clock(page)
    sent, match = commands_sent(page), new_match(game="speed", answers="think")
    lay(match, "7", "8")
    show(match)
    page.keyboard.press("a")
    place = middle(button(page, "Wrong"))
    page.clock.run_for(600)
    page.keyboard.press("Tab")
    button(page, "Wrong").focus()
    wrong = {
        "key": lambda: page.keyboard.press("n"),
        "focus": lambda: page.keyboard.press("Enter"),
        "mouse": lambda: page.mouse.click(**place),
    }[way]
    wrong()
    expect(page.locator("#call")).to_contain_text("Ben, what is")
    wrong()
    page.clock.run_for(600)
    page.keyboard.press("y")
    expect(page.locator("#call")).to_contain_text("Ben takes 2 cards.")
    assert [(command["seat"], command.get("right")) for command in sent[1:]] == [
        ("left", False),
        ("right", True),
    ]
