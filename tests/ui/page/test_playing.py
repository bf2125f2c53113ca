"""Calls, corrections and choices, as a family meets them on the page."""

from playwright.sync_api import expect

from referee.messages.inputs import LastGame
from tests.support.browser import button, lay, new_match, serving, use
from tests.support.matches import history_of, state_of


def scores(page):
    return page.locator(".pile strong")


def test_a_whole_turn_is_entered_corrected_and_undone_by_keyboard_alone(page, show):
    show(new_match())
    page.keyboard.type("e786q")
    page.keyboard.press("Enter")
    expect(page.locator(".sum")).to_have_text(["7 × 8 = 56", "6 × 12 = 72"])
    expect(page.locator("#panel-right .icon-crown")).to_be_visible()
    expect(page.locator("dialog")).to_have_count(0)

    while page.evaluate("document.activeElement.ariaLabel") != "Ben's Queen: change it":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.keyboard.press("9")
    expect(page.locator("#call")).to_have_text("Ada takes 4 cards.")
    expect(page.locator("#panel-right .icon-crown")).to_have_count(0)
    expect(page.locator("dialog")).to_have_count(0)

    for key, call in (("u", "Ben takes 4 cards."), ("r", "Ada takes 4 cards.")):
        page.keyboard.press(key)
        expect(page.locator("#call")).to_have_text(call)
    page.keyboard.press("h")
    expect(page.locator("#status")).to_contain_text("On hold")


def test_a_turn_is_never_entered_twice(page, show):
    match = new_match()
    show(match)
    page.keyboard.type("e7869")
    lay(match, "7 8", "6 9")
    expect(page.get_by_role("alert")).to_contain_text("yours was not entered")
    page.keyboard.type("e2345")
    button(page, "Score this turn").evaluate("(button) => [button.click(), button.click()]")
    expect(page.locator("dialog")).to_have_count(0)
    page.keyboard.press("h")
    expect(page.locator("#status")).to_contain_text("On hold")
    assert len(state_of(match)["turns"]) == 2


def test_the_history_is_corrected_and_a_slip_is_caught(page, show):
    match = new_match()
    lay(match, "7 8", "6 9")
    lay(match, "2 3", "A A")
    show(match)
    use(page, "Turns")
    button(page, "Turn 1, Ben's 9: change it").click()
    button(page, "10").click()
    expect(scores(page)).to_have_text(["4", "4"])
    expect(page.locator("dialog")).to_have_count(1)
    button(page, "Change turn 1").click()
    button(page, "Give the cards to Ada").click()
    expect(scores(page)).to_have_text(["8", "0"])
    expect(page.locator("dialog")).to_have_count(1)
    expect(page.locator(".history small")).to_contain_text(["entered by hand", "given by hand"])
    button(page, "Close").click()

    use(page, "Caught one!")
    button(page, "Ben caught Ada").click()
    expect(scores(page)).to_have_text(["4", "4"])


def test_a_draw_gets_a_trophy_each_and_the_next_group_starts(page, show):
    match = new_match()
    lay(match, "7 8", "6 9")
    lay(match, "2 2", "6 9")
    show(match)
    button(page, "Grown-ups").click()
    page.get_by_role("button", name="Finish now").click()
    expect(page.locator(".panel .icon-trophy")).to_have_count(2)
    expect(page.locator("#call")).to_contain_text("draw")

    button(page, "Next group").click()
    button(page, "Ben").click()
    for name in ("Chidi", "Dana"):
        page.get_by_label("Someone new").fill(name)
        page.keyboard.press("Enter")
    button(page, "Start their game").click()
    expect(page.locator(".who")).to_have_text(["Ben", "Chidi", "Dana"])
    expect(page.locator("#call")).to_contain_text("16")


def test_names_show_as_typed_and_swap_with_a_tap(page, show):
    match = new_match(names=[])
    lay(match, "7 8", "6 9")
    show(match)
    markup = "<img src=x onerror=alert(1)>&amp;"
    page.locator("#panel-left .name").click()
    page.get_by_label("On the left").fill(markup)
    page.get_by_label("On the right").fill("Zoë")
    page.keyboard.press("Enter")
    expect(page.locator("#call")).to_have_text(f"{markup} takes 4 cards.")
    expect(page.locator("main img")).to_have_count(0)

    page.get_by_role("button", name="Zoë: swap names").click()
    expect(page.locator(".who")).to_have_text(["Zoë", markup])
    use(page, "Turns")
    expect(page.locator(".history")).to_contain_text("Zoë takes 4 cards.")


def test_a_saved_game_is_offered_and_recording_shows(page, show):
    earlier, match = new_match(), new_match(names=[])
    lay(earlier, "3 8", "4 6")
    match.send(LastGame(history_of(earlier).actions))
    match.update(recording=True)
    show(match)
    expect(page.get_by_text("Recording")).to_be_visible()
    button(page, "Carry on").click()
    expect(page.locator("#call")).to_contain_text("4 cards at stake")


def test_the_chart_and_the_dots_show_why(page, show):
    match = new_match(answers="think")
    lay(match, "7 8", "6 9")
    show(match)
    use(page, "Chart")
    expect(page.locator(".chart td")).to_have_count(144)
    expect(page.locator(".chart .marked")).to_have_count(0)
    page.keyboard.press("Space")
    expect(page.locator(".chart .marked")).to_have_text(["54", "56"])
    page.get_by_label("6 times 6 is 36").click()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".chart caption")).to_have_text("7 × 6 = 42")

    button(page, "Hide the help").click()
    use(page, "Dots")
    expect(page.locator(".dots figcaption")).to_have_text(["7 rows of 8: 2 more", "6 rows of 9"])
    assert [path.get_attribute("d").count("M") for path in page.locator(".dots .dot").all()] == [56, 54]


def test_every_tab_shows_the_same_game_until_the_program_ends(page):
    match = new_match()
    with serving(match, port=0, share=True) as server:
        second = page.context.new_page()
        for tab in (page, second):
            tab.goto(server.url)
        assert "token" not in page.url
        lay(match, "7 8", "6 9")
        page.reload()
        for tab in (page, second):
            expect(tab.locator("#call")).to_have_text("Ada takes 4 cards.")
    for tab in (page, second):
        expect(tab.get_by_role("alert")).to_contain_text("The referee has stopped")
        expect(scores(tab)).to_have_text(["4", "0"])
    second.close()
