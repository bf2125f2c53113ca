"""What the page offers to print, and its reports."""

from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from referee.store.journal_format import journal_folder
from tests.support.browser import button, lay, new_match
from tests.support.journals import ScriptedGame


def download(page, name):
    with page.expect_download() as started:
        page.locator("dialog").last.get_by_role("link", name=name).click()
    return started.value.path()


def words_in(path):
    return " ".join(sheet.get_textpage().get_text_range() for sheet in PdfDocument(path))


def test_cards_rules_and_chart_are_printed_as_chosen(page, show):
    show(new_match(game="speed"))
    button(page, "More").click()
    button(page, "Print").click()
    assert len(PdfDocument(download(page, "Number cards"))) == 4
    page.get_by_role("combobox", name="Cards").select_option(label="1 to 3")
    page.get_by_label("Card backs").check()
    assert len(PdfDocument(download(page, "Number cards"))) == 2
    assert "Speed" in words_in(download(page, "Rules"))
    assert "144" in words_in(download(page, "chart"))


def test_a_child_s_facts_show_only_on_request(page, show):
    match = new_match(answers="type")
    lay(match, "7 8", "2 3")
    for value in (54, 56, 6):
        match.command({"do": "answer", "value": value})
    match.command({"do": "finish"})
    show(match)
    button(page, "Facts to practise").click()
    expect(page.locator("dialog")).to_contain_text("Tap your name")
    expect(page.locator(".facts")).to_have_count(0)
    button(page, "Ada").click()
    expect(page.locator(".facts strong")).to_have_text(["7 × 8 = 56"])


def test_the_heat_map_and_its_sheets(page, show):
    name = "Zoë & <b>co</b>"
    game = ScriptedGame(name, "Ben", answers="type").turn((7, 8), (2, 3))
    game.answer("left", 54).answer("left", 56).answer("right", 6).save(journal_folder())
    show(new_match())
    button(page, "More").click()
    button(page, "Reports").click()
    button(page, name).click()
    wrong = page.locator('.heat [data-level="wrong"]')
    expect(wrong).to_have_count(2)
    assert [cell.get_attribute("title") for cell in wrong.all()] == ["7 × 8: wrong", "8 × 7: wrong"]
    assert name in words_in(download(page, "Practice sheet"))
    assert name in words_in(download(page, "This report"))
    spreadsheet = download(page, "Spreadsheet").read_text(encoding="utf-8-sig")
    assert name in spreadsheet
    assert "Ben" not in spreadsheet
