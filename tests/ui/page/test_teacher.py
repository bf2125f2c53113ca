"""A lesson, as the teacher and a table see it in Chromium."""

import re
import signal

from playwright.sync_api import expect

from tests.support.accessibility import check
from tests.support.browser import LAPTOP, button, use
from tests.support.classes import running_class
from tests.support.commands import Running
from tests.support.devices import device
from tests.support.films import calls

SHEET = "Oak class\r\nSurname;Forename\r\nKing;Ada\r\nLee;Ben\r\nMoor;<b>Cy\r\nNg;Zoë\r\nOtt;Ed\r\n".encode(
    "cp1252"
)


def test_a_teacher_runs_a_lesson(browser, own_network):
    with (
        running_class() as school,
        device(browser, viewport=LAPTOP) as teacher,
        device(browser, False) as tablet,
    ):
        teacher.goto(school.server.url)
        button(teacher, "Pupils").click()
        teacher.locator("[type=file]").set_input_files(
            {"name": "oak.csv", "mimeType": "text/csv", "buffer": SHEET}
        )
        expect(teacher.locator("textarea")).to_have_value("Ada King\nBen Lee\n<b>Cy Moor\nZoë Ng\nEd Ott")
        button(teacher, "Save").click()
        places = {"Ed Ott": "Absent", "Ada King": "Table 1", "<b>Cy Moor": "Table 1"}
        for name, place in (places | {"Ben Lee": "Table 2", "Zoë Ng": "Table 2"}).items():
            button(teacher, name).click()
            button(teacher, place).click()
            expect(teacher.locator(".groups li", has_text=place).locator("bdi").last).to_have_text(name)
        check(teacher)
        button(teacher, "Done").click()
        button(teacher, "Game").click()
        teacher.get_by_label("Time limit").select_option("10 minutes")
        button(teacher, "Save").click()
        expect(teacher.locator("dialog")).to_have_count(0)
        button(teacher, "Start games").click()
        expect(teacher.locator(".station").first).to_contain_text(
            re.compile("Ada King and <b>Cy Moor.*10:00")
        )

        button(teacher, "Join").click()
        button(teacher, "Let tablets join").click()
        code = teacher.locator(".codes code").first.inner_text()
        check(teacher)
        tablet.goto(teacher.locator("dialog p code").inner_text())
        tablet.get_by_label("Your table's code").fill(code)
        button(tablet, "Join").click()
        button(tablet, "Tap the cards in").click()
        tablet.keyboard.type("7869")
        button(tablet, "Score this turn").click()
        expect(tablet.locator("#call")).to_have_text("Ada King takes 4 cards.")
        button(tablet, "Grown-ups").click()
        expect(button(tablet, "Turns")).to_be_visible()
        expect(tablet.get_by_role("button", name=re.compile("Set up|Levels"))).to_have_count(0)
        tablet.keyboard.press("Escape")
        button(tablet, "Call the teacher").click()
        check(tablet)

        button(teacher, "Close").click()
        expect(teacher.locator(".needs-help")).to_contain_text(
            re.compile("Table 1.*Turn 1.*would like the teacher")
        )
        expect(teacher.locator("#total")).to_contain_text("2 hands")
        check(teacher)
        with teacher.expect_popup() as opened:
            teacher.locator(".needs-help").click()
        button(opened.value, "Undo").click()
        expect(tablet.locator("#call")).to_contain_text("Ready when you are")
        use(opened.value, "Redo")
        assert opened.value.locator("video").count() == 0
        button(teacher, "End games").click()
        button(teacher, "End games").click()
        expect(tablet.locator("#call")).to_contain_text("Ada King wins")
        button(teacher, "Reports").click()
        expect(teacher.locator("dialog .bars li")).to_have_count(2)


def test_a_table_s_address_makes_a_browser_its_camera_and_it_rejoins_after_a_kill(filming_browser, film):
    with device(filming_browser) as tablet:
        with Running("class", "--tables", 2) as first:
            tablet.goto(first.event("ready")["tables"][1]["url"])
            assert first.event("turn")["table"] == 2
            assert calls(first.events)[:1] == calls(film.truth["turns"])[:1]
            first.interrupt(signal.SIGTERM)
        expect(tablet.locator("#status")).to_contain_text("not answering")
        with Running("class", "--tables", 2) as second:
            turn = second.event("turn")
            assert turn["table"] == 2 and turn["turn"] > 1
            expect(tablet.locator("#lights")).to_contain_text(re.compile("Turn [2-9]"))


def test_a_button_turns_one_table_into_a_class(browser):
    with Running("--camera", "browser", "--up-to", 10) as running, device(browser, False, LAPTOP) as page:
        page.goto(running.page())
        use(page, "Run a class")
        page.get_by_label("Tables").select_option("3")
        button(page, "Open the class").click()
        expect(page.locator(".station")).to_have_count(3)
        button(page, "Game").click()
        expect(page.get_by_label("Highest card")).to_have_value("10")
        button(page, "Close").click()
        button(page, "Quit").click()
        button(page, "Quit").click()
        expect(page.get_by_role("alert")).to_contain_text("has stopped")
        running.event("end", 4)
