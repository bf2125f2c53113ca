"""No game is lost by one tap, and nothing meant for one game or turn changes another."""

from playwright.sync_api import expect

from referee.store.journal_format import journal_folder
from tests.support.accessibility import check
from tests.support.browser import button, lay, new_match, use
from tests.support.fingers import commands_sent
from tests.support.journals import ScriptedGame
from tests.support.streams import wait_for
from tests.support.watched import WatchedTable


def test_new_game_and_quit_ask_first_and_say_what_becomes_of_the_game(page, show):
    match = new_match()
    lay(match, "7 8", "6 9")
    sent = commands_sent(page)
    show(match)
    for item in ("New game", "Quit"):
        use(page, item)
        expect(page.get_by_role("alertdialog")).to_contain_text("it will be lost")
        page.keyboard.press("Enter")
        expect(page.locator("dialog")).to_have_count(0)
    assert sent == []

    use(page, "New game")
    button(page, "New game").click()
    expect(page.locator("#call")).to_contain_text("Ready when you are")
    use(page, "Quit")
    button(page, "Quit").click()
    wait_for(match.stopped.is_set)


def test_any_unfinished_game_can_be_carried_on(page, show):
    for day, names in enumerate((("Cy", "Di"), ("Eve", "Flo"))):
        ScriptedGame(*names).turn((2, 3), (4, 5)).save(journal_folder(), day)
    match = new_match(saving=True)
    lay(match, "7 8", "6 9")
    show(match)
    use(page, "Unfinished games")
    games = page.locator(".games button")
    expect(games).to_contain_text(["Eve 0, Flo 4", "Cy 0, Di 4"])
    check(page)
    games.last.click()
    expect(page.locator("#call")).to_have_text("Di takes 4 cards.")

    use(page, "Unfinished games")
    expect(games).to_contain_text(["Ada 4, Ben 0", "Eve 0, Flo 4"])
    games.first.click()
    expect(page.locator("#call")).to_have_text("Ada takes 4 cards.")


def test_the_offer_stands_while_the_children_play_on_and_their_turns_move_over(page, show):
    table = WatchedTable()
    table.play("3 8", "4 6")
    table.restart()
    table.wait(2)
    table.sweep()
    show(table.game.table)
    table.turn("2 2", "5 5")
    page.reload()
    expect(page.locator(".notice")).to_contain_text("The turn played since will go into it.")
    button(page, "Carry on").click()
    expect(page.locator("#call")).to_have_text("Ben takes 8 cards.")
    expect(button(page, "Carry on")).to_have_count(0)


def test_a_card_dialog_left_open_over_the_next_deal_changes_nothing(page, show):
    match = new_match()
    lay(match, "7 8", "6 9")
    show(match)
    button(page, "Ben's 9: change it").click()
    match.command({"do": "new_game"})
    lay(match, "2 3", "4 5")
    expect(page.locator(".toast")).to_contain_text("Another game has begun")
    expect(page.locator("dialog")).to_have_count(0)

    button(page, "Ben's 5: change it").click()
    match.command({"do": "undo"})
    expect(page.locator(".toast")).to_contain_text("That turn has been taken back")
    expect(page.locator("dialog")).to_have_count(0)


def test_a_command_that_is_overtaken_on_its_way_changes_only_what_it_meant(page, show):
    match, on_the_way = new_match(), []
    lay(match, "7 8", "6 9")
    show(match)

    def change_card(rank, to, meanwhile):
        page.route("**/command", lambda route: on_the_way.append(route), times=1)
        button(page, f"Ben's {rank}: change it").click()
        button(page, to).click()
        wait_for(lambda: page.title() and on_the_way)  # the browser is heard only while it is asked
        meanwhile()
        on_the_way.pop().continue_()

    change_card("9", "10", lambda: lay(match, "2 3", "4 5"))
    expect(page.locator("dialog")).to_have_count(0)
    assert [turn.hands["right"] for turn in match.state.turns] == [["6", "10"], ["4", "5"]]

    def next_deal():
        match.command({"do": "new_game"})
        lay(match, "A A", "2 2")
        lay(match, "3 3", "4 4")

    change_card("5", "Queen", next_deal)
    expect(page.locator("dialog")).to_have_count(0)
    assert [turn.hands["right"] for turn in match.state.turns] == [["2", "2"], ["4", "4"]]
