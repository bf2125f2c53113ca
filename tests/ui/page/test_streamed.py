"""Synthetic films, through the real command and the real models, to the page."""

import json

import cv2
from playwright.sync_api import expect

from datasets.films import Film, Script
from referee.placement import load_profile
from referee.storage import data_folder
from tests.support.accessibility import check
from tests.support.browser import LAPTOP, button, use
from tests.support.commands import Running
from tests.support.films import RATE, StreamedTable
from tests.support.streams import MjpegServer, as_jpeg, wait_for


def film_of(*turns, linger=0.5):
    hands = [[hand.split() for hand in turn] for turn in turns]
    return Film(Script(seed=2, hands=hands, pace=2, linger=linger, fps=RATE, size=(960, 540)))


def test_a_streamed_game_with_a_war_a_correction_an_undo_typed_answers_and_the_ending(page):
    camera = StreamedTable(film_of(("3 A", "2 2"), ("2 3", "3 2"), ("3 A", "A A")))  # all of --up-to 3
    call, scores = page.locator("#call"), page.locator(".pile strong")

    with camera, Running("--camera", camera.url, "--players", "Ada,Ben", "--up-to", "3") as referee:
        page.goto(referee.page())
        expect(page.locator("#live canvas")).to_have_attribute("width", "960")
        camera.lay_next_turn()
        expect(call).to_have_text("Ben takes 4 cards.")
        expect(page.locator(".product")).to_have_text(["3", "4"])

        button(page, "Ada's Ace: change it").click()
        button(page, "3").click()
        expect(call).to_have_text("Ada takes 4 cards.")
        expect(page.locator("dialog")).to_have_count(0)
        button(page, "Undo").click()
        expect(scores).to_have_text(["0", "4"])

        camera.lay_next_turn()
        expect(call).to_contain_text("WAR!")
        expect(call).to_contain_text("4 cards at stake")

        use(page, "Set up")
        page.get_by_role("combobox", name="Answers").select_option(label="We type our answers")
        button(page, "Save").click()
        expect(page.locator("dialog")).to_have_count(0)
        camera.lay_next_turn()
        for name, answer in (("Ada", "3"), ("Ben", "1")):
            expect(call).to_contain_text(f"{name}, what is")
            page.keyboard.type(f"{answer}\n")
        expect(call).to_contain_text("Ada wins, 8 to 4!")

        use(page, "That call was wrong")
        button(page, "Nobody had played yet").click()
        expect(page.locator("dialog code")).to_contain_text(str(data_folder()))
        (clip,) = data_folder().glob("clips/*.mp4")
        trace = json.loads(clip.with_suffix(".json").read_text())
        assert (trace["right"], trace["wrong"]) == ({}, referee.of_kind("turn")[-1]["hands"])
        button(page, "OK").click()
        expect(call).to_contain_text("WAR!")
        expect(page.locator("dialog")).to_have_count(0)
        button(page, "Undo").click()
        button(page, "Play again").click()
        expect(call).to_contain_text("Ready when you are")

        use(page, "Quit")
        button(page.get_by_role("alertdialog"), "Quit").click()
        expect(page.get_by_role("alert")).to_contain_text("The referee has stopped")
    assert [turn["winner"] for turn in referee.of_kind("turn")] == ["right", None, "left"]
    assert [event["what"] for event in referee.of_kind("correction")][-2:] == ["remove", "undo"]


def test_the_camera_is_checked_overridden_and_changed_on_the_page(page):
    film = film_of(("7 8", "6 9"))
    table = film.picture(film.truth["turns"][0]["clear"])
    camera = MjpegServer([as_jpeg(table // 6), as_jpeg(table)], RATE)
    camera.hold_at = 0
    phone = MjpegServer([as_jpeg(cv2.resize(table, (640, 360)))], RATE)

    with camera, phone, Running("--camera", camera.url) as referee:
        page.goto(referee.page())
        use(page, "Check the camera")
        advice, canvas = page.locator("dialog .stack[role=status]"), page.locator("dialog canvas")
        expect(advice).to_contain_text("dark")
        expect(page.locator(".camera img")).to_be_visible()
        check(page)
        page.set_viewport_size(LAPTOP)
        camera.hold_at = None
        expect(advice).to_contain_text("It reads 4 cards.")
        expect(advice).not_to_contain_text("dark")

        box = canvas.bounding_box()
        page.mouse.move(box["x"] + 10, box["y"] + 10)
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] + 20)
        page.mouse.up()
        expect(advice).to_contain_text("It reads 2 cards.")
        button(page, "Whole picture").click()
        expect(page.locator(".area")).to_have_count(0)

        button(page, "Tap the seats").click()
        for x in (0.25, 0.75):
            page.mouse.click(box["x"] + box["width"] * x, box["y"] + box["height"] / 2)
        expect(button(page, "Automatic seats")).to_be_visible()
        assert [round(x, 2) for x, _ in load_profile("my table").seats.values()] == [0.25, 0.75]

        page.get_by_text("Play area, edge by edge").click()
        check(page)

        page.get_by_role("combobox", name="Rotate").select_option(label="A quarter right")
        expect(canvas).to_have_attribute("height", "960")
        page.get_by_label("Or a network camera's address").fill(phone.url)
        button(page, "Use it").click()
        expect(canvas).to_have_attribute("height", "640")


def test_a_recording_is_paused_and_wound_to_a_turn(page, tmp_path):
    film_of(("7 8", "6 9"), ("2 3", "5 4"), linger=2).write(tmp_path / "game.avi")
    with Running("replay", tmp_path / "game.avi", "--show") as referee:
        page.goto(referee.page())
        button(page, "Pause").click()
        expect(button(page, "Play")).to_be_visible()
        for number, call in ((2, "Right takes 4 cards."), (1, "Left takes 4 cards.")):
            page.get_by_role("button", name=f"Jump to turn {number}").click()
            expect(page.locator("#call")).to_have_text(call)
        button(page, "Play").click()
        wait_for(lambda: "Right takes" in page.locator("#call").inner_text())
