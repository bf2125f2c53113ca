"""Check the camera: its profiles, and what it says of a camera that is wrong or has moved."""

import socket

import numpy as np
import pytest
from playwright.sync_api import expect

from datasets.art.table_top import wood
from datasets.films import Film, Script
from referee.placement import Profile, load_profile, save_profile
from referee.placement.profile import profile_names
from tests.support.accessibility import check
from tests.support.browser import PATIENCE_MS, PHONE, button, new_match, serving, show_picture, use
from tests.support.commands import Running
from tests.support.streams import MjpegServer, as_jpeg, wait_for
from tests.support.tables import one_turn

KITCHEN = Profile("kitchen", mirror=False, area=(0.1, 0.1, 0.9, 0.9))


@pytest.fixture
def match():
    save_profile(KITCHEN)
    match = new_match()
    show_picture(match, one_turn()[0])
    return match


def open_check(page):
    use(page, "Check the camera")
    expect(button(page, "Mark the play area")).to_be_visible()
    page.get_by_text("Saved profiles").click()


def pick(page, label, option):
    page.get_by_role("combobox", name=label).select_option(label=option)


def expect_in_use(page, name):
    expect(page.get_by_role("combobox", name="Profile in use")).to_have_value(name)


def drag(page, start, end):
    box = page.locator("dialog canvas").bounding_box()
    for (x, y), press in ((start, page.mouse.down), (end, page.mouse.up)):
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
        press()


def play(camera, pictures):
    camera.pictures, camera.position = [as_jpeg(picture) for picture in pictures], 0
    wait_for(lambda: camera.finished)


def test_a_change_writes_over_no_profile_unasked(page, show, match):
    save_profile(Profile("my table", rotate=90))
    show(match)
    open_check(page)
    pick(page, "Mirror", "Flip it")
    expect_in_use(page, "my table 2")

    pick(page, "Profile in use", "kitchen")
    expect(page.locator(".area")).to_be_visible()
    pick(page, "Rotate", "Upside down")
    button(page, "Keep it, and make a new one").click()
    expect_in_use(page, "my table 3")
    assert load_profile("kitchen") == KITCHEN and load_profile("my table").rotate == 90

    pick(page, "Profile in use", "kitchen")
    button(page, "Whole picture").click()
    button(page, "Change it").click()
    expect(page.locator(".area")).to_have_count(0)
    assert load_profile("kitchen") == Profile("kitchen", mirror=False)


def test_a_profile_is_replaced_or_deleted_only_after_a_question(page, show, match):
    save_profile(Profile("attic", rotate=180))
    match.use_profile("attic")
    show(match)
    open_check(page)
    button(page, "Rename").click()
    page.get_by_label("New name").fill("KITCHEN")
    button(page, "Save").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("Replace the profile")
    button(page, "Cancel").click()
    assert load_profile("kitchen") == KITCHEN
    button(page, "Save").click()
    button(page, "Replace it").click()
    expect(page.locator("dialog")).to_have_count(1)
    assert profile_names(presets=False) == ["KITCHEN"] and load_profile("kitchen").rotate == 180

    button(page, "Delete").click()
    button(page, "Cancel").click()
    assert profile_names(presets=False)
    button(page, "Delete").click()
    button(page, "Delete it").click()
    expect_in_use(page, "All automatic")
    assert profile_names(presets=False) == [] and match.profile is None


def test_a_sliver_is_refused_and_an_area_that_misses_the_cards_is_pointed_out(page, show, match):
    show(match)
    open_check(page)
    drag(page, (0.4, 0.1), (0.48, 0.9))
    expect(page.locator(".toast")).to_contain_text("too thin")
    assert match.profile is None
    drag(page, (0.01, 0.01), (0.2, 0.2))
    expect(page.locator("dialog")).to_contain_text("outside the play area")
    check(page)


def test_a_finger_on_the_picture_scrolls_until_marking_is_asked_for(browser, match):
    with serving(match, port=0) as server, browser.new_context(viewport=PHONE, has_touch=True) as phone:
        phone.set_default_timeout(PATIENCE_MS)
        page = phone.new_page()
        page.goto(server.url)
        open_check(page)
        screen = phone.new_cdp_session(page)

        def swipe():
            box = page.locator("dialog canvas").bounding_box()
            for step, part in enumerate(np.linspace(0.9, 0.1, 9)):
                point = {
                    "x": box["x"] + (0.2 + part / 2) * box["width"],
                    "y": box["y"] + part * box["height"],
                }
                kind = "touchMove" if step else "touchStart"
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        swipe()
        wait_for(lambda: page.evaluate("document.querySelector('dialog').scrollTop"))
        assert match.profile is None
        button(page, "Mark the play area").click()
        swipe()
        expect(button(page, "Whole picture")).to_be_visible()
        assert match.profile.area == pytest.approx((0.25, 0.1, 0.65, 0.9), abs=0.02)


def test_other_cameras_and_profiles_are_tried_with_nothing_scored_and_a_reload_frees_the_hold(page):
    cards = one_turn()[0]
    empty = MjpegServer([as_jpeg(np.full((360, 640, 3), 120, np.uint8))])
    laid = MjpegServer([as_jpeg(cards)])
    with empty, laid, socket.socket() as closed, Running("--camera", empty.url) as referee:
        closed.bind(("127.0.0.1", 0))
        page.goto(referee.page())
        open_check(page)
        dialog = page.locator("dialog")

        def use(address):
            page.get_by_label("Or a network camera's address").fill(address)
            button(page, "Use it").click()

        use(laid.url)
        expect(dialog).to_contain_text("All good. It reads 4 cards.")
        use(f"http://127.0.0.1:{closed.getsockname()[1]}/video")
        expect(dialog.get_by_role("alert")).to_contain_text(str(closed.getsockname()[1]))
        assert "All good" not in dialog.inner_text()
        button(page, "Keep this camera").click()
        pick(page, "Profile in use", "overhead")
        expect(page.locator(".area")).to_be_visible()
        play(laid, [cards] * 20)
        expect(dialog).to_contain_text("All good")

        page.reload()
        expect(page.locator("#watch")).to_have_attribute("data-kind", "watching")
        film = Film(Script(hands=[[("3", "5"), ("6", "8")]]), table=wood(np.random.default_rng(0), 1280, 720))
        play(laid, [cards] * 20 + [film.picture(0)] * 15 + [film.picture(film.truth["turns"][0]["clear"])])
        assert referee.event("turn")["products"] == {"left": 15, "right": 48}


def test_once_the_camera_has_moved_the_dialog_agrees_with_play(page):
    cards = one_turn()[0]
    save_profile(Profile("corner", area=(0, 0, 0.05, 0.2)), cards)
    with (
        MjpegServer([as_jpeg(cards)]) as camera,
        Running("--camera", camera.url, "--profile", "corner") as referee,
    ):
        page.goto(referee.page())
        expect(page.locator(".notice")).to_contain_text("outside the play area")
        open_check(page)
        expect(page.locator(".area")).to_be_visible()
        camera.pictures = [as_jpeg(np.roll(cards, (40, 60), (0, 1)))]
        expect(page.locator("dialog")).to_contain_text("The camera has moved")
        expect(page.locator("dialog")).to_contain_text("It reads 4 cards.")
        expect(page.locator(".area")).to_have_count(0)
