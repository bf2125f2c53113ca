"""What the page offers to print, and its reports."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from referee.game import Options
from referee.printing import rules_pdf
from referee.report import load_records
from referee.store.journal_format import journal_folder
from referee.text import ENGLISH
from tests.report.practising import game, save, table_of
from tests.support.accessibility import check
from tests.support.browser import button, dialog, lay, new_match, serving, use
from tests.support.devices import Screen
from tests.support.journals import ScriptedGame
from tests.support.matches import state_of
from tests.support.pdfs import page_texts


def download(page, name):
    with page.expect_download() as started:
        page.locator("dialog").last.get_by_role("link", name=name).click()
    return started.value.path()


def words_in(path):
    return " ".join(page_texts(path.read_bytes()))


def test_cards_rules_and_chart_are_printed_as_chosen(page, show):
    show(new_match(game="speed"))
    use(page, "Print")
    assert len(PdfDocument(download(page, "Number cards"))) == 4
    page.get_by_role("combobox", name="Cards", exact=True).select_option(label="1 to 3")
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
    use(page, "Facts to practise")
    expect(page.locator("dialog")).to_contain_text("Tap your name")
    expect(page.locator(".facts")).to_have_count(0)
    button(page, "Ada").click()
    expect(page.locator(".facts strong")).to_have_text(["7 × 8 = 56"])


def test_facts_to_practise_keep_a_waiting_answer_hidden(page, show):
    match = new_match(answers="type")
    lay(match, "A 9", "7 8")
    match.command({"do": "answer", "value": 8})
    show(match)

    def facts_of_ada():
        use(page, "Facts to practise")
        button(dialog(page, "Facts to practise"), "Ada").click()
        return page.locator(".facts strong")

    expect(facts_of_ada()).to_have_count(0)
    page.keyboard.press("Escape")
    for value in (9, 56):
        match.command({"do": "answer", "value": value})
    expect(facts_of_ada()).to_have_text(["1 × 9 = 9"])


def test_the_heat_map_and_its_sheets(page, show):
    name = "Zoë & <b>co</b>"
    game = ScriptedGame(name, "Ben", answers="type").turn((7, 8), (2, 3))
    game.answer("left", 54).answer("left", 56).answer("right", 6).save(journal_folder())
    show(new_match())
    use(page, "Reports")
    button(page, name).click()
    wrong = page.locator('.heat [data-level="wrong"]')
    expect(wrong).to_have_count(2)
    assert [cell.get_attribute("title") for cell in wrong.all()] == ["7 × 8: wrong", "8 × 7: wrong"]
    assert name in words_in(download(page, "Practice sheet"))
    assert name in words_in(download(page, "This report"))
    spreadsheet = download(page, "Spreadsheet").read_text(encoding="utf-8-sig")
    assert name in spreadsheet
    assert "Ben" not in spreadsheet


@pytest.mark.parametrize("game", ["multiplication", "war"])
def test_the_rules_are_for_the_cards_that_are_printed(page, show, game):
    show(new_match(game=game))
    use(page, "Print")
    in_play = words_in(download(page, "Rules"))
    page.get_by_role("combobox", name="Cards", exact=True).select_option(label="1 to 5")
    expected = rules_pdf(Options(deck="printed", up_to=5), players=2)
    assert download(page, "Rules").read_bytes() == expected
    page.get_by_role("combobox", name="Rules for").select_option(label="The deck in play")
    assert words_in(download(page, "Rules")) == in_play


def open_reports(page, show, *games):
    for day, names in enumerate(games):
        ScriptedGame(*names).turn((7, 8), (2, 3)).save(journal_folder(), day)
    show(new_match(saving=True))
    use(page, "Reports")
    return page.locator("dialog").first.locator(".bars li")


def test_a_class_is_sent_home_and_a_mastered_table_has_its_certificate(page, show):
    save(journal_folder(), *(game("Zoë", table_of(7, seconds)) for seconds in (None, 2, 2)))
    open_reports(page, show)
    assert len(PdfDocument(download(page, "Reports to send home"))) == 2
    assert len(download(page, "Every answer").read_text("utf-8-sig").splitlines()) == 1 + 27
    button(page, "Zoë").click()
    expect(page.locator("dialog").last).to_contain_text("9 facts have been learnt")
    expect(page.locator('.heat [data-level="mastered"]')).to_have_count(17)
    check(page)
    assert "mastered the 7 times" in words_in(download(page, "Certificate"))
    for query, status in (("name=Ben&table=7", 409), ("name=Al&table=7", 409), ("name=Ben", 400)):
        refused = page.request.get(urljoin(page.url, f"download/certificate.pdf?{query}"))
        assert refused.status == status and "Zo" not in refused.text()


def test_the_familys_other_screen_gets_a_certificate_but_no_reports(own_network):
    save(journal_folder(), *(game("Zoë", table_of(7)) for _ in range(2)))
    with serving(new_match(), port=0, share=True) as server:
        guest = Screen(server.share_url)
        paths = ("certificate.pdf?name=Zo%C3%AB&table=7", "send-home.pdf", "answers.csv")
        assert [guest.ask(f"download/{path}").status for path in paths] == [200, 403, 403]


def test_tomorrow_is_a_button_that_asks_before_a_game_is_lost(page, show):
    game("Zoë", [(7, 8, None), (6, 7, None)]).save(journal_folder())
    lay(match := new_match(), "7 8", "2 3")
    show(match)
    use(page, "Reports")
    expect(page.locator("dialog").last).not_to_contain_text("--")
    button(page, "Tomorrow: the 7 times table").click()
    button(page, "Cancel").click()
    assert len(state_of(match)["turns"]) == 1
    button(page, "Tomorrow: the 7 times table").click()
    page.get_by_role("alertdialog").get_by_role("button", name=ENGLISH("page.leave.yes")).click()
    expect(page.locator("dialog")).to_have_count(0)
    settings = match.settings
    assert (settings.game, settings.table, settings.answers) == ("table", 7, "aloud")
    assert settings.names == ("Ada", "Ben")


def test_a_child_s_downloads_bear_their_name(page, show):
    files = {"李明": "李明", "प्रिया": "प्रिया", '../Zoë "K"': "Zoë-K", "?!": ""}
    open_reports(page, show, list(files)[:2], list(files)[2:])
    for name, part in files.items():
        button(page, name).click()
        for link, file in (("This report", "report{}.pdf"), ("Spreadsheet", "facts{}.csv")):
            with page.expect_download() as started:
                page.locator("dialog").last.get_by_role("link", name=link).click()
            assert started.value.suggested_filename == file.format(part and f"-{part}")
        page.keyboard.press("Escape")


def rename(page, name, to):
    button(page, name).click()
    button(page, "Rename or merge").click()
    page.get_by_label("New name").fill(to)
    button(page, "Save").click()


def test_a_child_is_renamed_and_two_are_merged_after_a_question(page, show):
    rows = open_reports(page, show, ("Adda", "Ben"), ("Ada", "Cy"))
    rename(page, "Cy", "Cyrus")
    expect(rows).to_have_text(["Ada1 game", "Adda1 game", "Ben1 game", "Cyrus1 game"])
    rename(page, "Adda", "ADA")
    expect(page.get_by_role("alertdialog")).to_contain_text("Are Adda and Ada the same child?")
    button(page, "Cancel").click()
    check(page)
    assert len(load_records().children) == 4
    button(page, "Save").click()
    button(page, "Yes, merge them").click()
    expect(rows).to_have_text(["Ada2 games", "Ben1 game", "Cyrus1 game"])


def test_a_saved_game_is_given_back_to_its_real_players(page, show):
    rows = open_reports(page, show, ("Cy", "Di"), ("Cy", "Ed"))
    button(page, "Saved games").click()
    expect(page.locator(".saved-games button")).to_have_count(2)
    check(page)
    page.locator(".saved-games button", has_text="Di").click()
    page.get_by_role("combobox", name="Left").fill("Ada")
    page.get_by_role("combobox", name="Right").fill("Ben")
    button(page, "Save").click()
    expect(page.locator(".saved-games")).to_contain_text("Ben")
    button(page, "Close").click()
    expect(rows).to_have_text(["Ada1 game", "Ben1 game", "Cy1 game", "Ed1 game"])
