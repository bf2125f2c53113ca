"""The ways of waiting for the children."""

from playwright.sync_api import expect

from referee.score.facts import facts_met
from tests.support.browser import button, lay, new_match
from tests.support.matches import history_of, state_of
from tests.support.streams import wait_for


def test_thinking_hides_the_call_and_a_long_wait_brings_the_dots(own_tab, page, show):
    match = new_match(answers="think")
    page.clock.install()
    show(match)
    lay(match, "7 8", "6 9")
    expect(page.locator(".sum")).to_have_text(["7 × 8 = ?", "6 × 9 = ?"])
    page.clock.fast_forward(15_000)
    button(page.locator("#learn"), "Ada").click()
    expect(page.locator(".dots figcaption")).to_have_text(["7 rows of 8"])
    assert "56" not in page.locator("body").inner_text()

    button(page.locator("#panel-right"), "Didn't know it").click()
    page.keyboard.press("Space")
    expect(page.locator("#call")).to_have_text("Ada takes 4 cards.")
    expect(page.locator(".dots")).to_have_count(0)
    assert [(fact.hinted, fact.unknown) for (fact,) in facts_met(history_of(match)).values()] == [
        (True, False),
        (False, True),
    ]


def test_each_child_types_in_turn_on_the_keypad_or_the_keyboard(page, show):
    match = new_match(answers="type")
    lay(match, "7 8", "6 9")
    show(match)
    for key in ("5", "7", "Rub out", "4"):
        button(page, key).click()
    expect(page.locator("#panel-left .product")).to_have_text("54")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_have_text("Not 54, Ada. Try once more.")
    page.keyboard.type("56\n")
    expect(page.locator("#call")).to_contain_text("Ben, what is 6 times 9?")
    button(page, "I don't know").click()
    expect(page.locator("#call")).to_contain_text("Ada takes 4 cards.")
    assert [answer.given for answer in history_of(match).turns[0].entry.answers] == [54, 56]


def test_a_racer_buzzes_with_a_key_or_with_their_half_of_the_screen(page, show):
    match = new_match(game="speed")
    lay(match, "7", "8")
    show(match)
    page.keyboard.press("l")
    expect(page.locator("#call")).to_contain_text("Ben, what is 7 times 8?")
    page.keyboard.type("54\n")
    expect(page.locator("#call")).to_contain_text("Ada, what is 7 times 8?")
    page.keyboard.type("56\n")
    expect(page.locator("#call")).to_contain_text("Ada takes 2 cards.")

    lay(match, "6", "9")
    expect(button(page, "Buzz! Ben")).to_be_visible()
    page.mouse.click(700, 100)
    button(page, "Said it: show me").click()
    expect(page.locator("#panel-right .product")).to_have_text("54")
    page.keyboard.press("y")
    expect(page.locator("#call")).to_contain_text("Ben takes 2 cards.")


def test_solo_keeps_two_piles(page, show):
    match = new_match(game="solo", names=["Ada"])
    show(match)
    for hand, verdict in (("7 8", "Right"), ("6 7", "Wrong"), ("2 2", "Right")):
        lay(match, hand)
        expect(page.locator("#call")).to_contain_text("what is {} times {}?".format(*hand.split()))
        page.keyboard.press("Space")
        button(page, verdict).click()
        if verdict == "Wrong":
            button(page, "Got it").click()
            expect(page.locator(".mend")).to_have_count(0)
        wait_for(lambda: state_of(match)["question"] is None)
    expect(page.locator(".pile")).to_have_text(["4 right", "2 again"])


def test_the_last_child_s_verdict_shows_at_a_war_and_at_the_ending(page, show):
    match = new_match(answers="type", up_to=2)
    show(match)
    for hands, answers, call in ((("A 2", "2 A"), "22", "WAR!"), (("2 2", "A A"), "41", "Ada wins")):
        lay(match, *hands)
        for value in answers:
            match.command({"do": "answer", "value": int(value)})
        expect(page.locator("#call")).to_contain_text(call)
        expect(page.locator(".verdict")).to_have_text("Right, Ben!")
