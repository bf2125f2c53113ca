"""Every kind of screen, on a laptop and on a phone: nothing serious from axe-core, and nothing spilling."""

import re

from playwright.sync_api import expect

from referee.store.journal_format import journal_folder
from tests.support.accessibility import check
from tests.support.browser import button, camera_trouble, lay, new_match
from tests.support.journals import whole_game

LONG_NAME = "Maximiliana-Josephine Featherstonehaugh"


def test_the_states_of_a_game(page, show):
    match = new_match(names=["Ada", LONG_NAME], answers="type")
    show(match)
    steps = [
        (lambda: None, "Ready"),
        (lambda: (lay(match, "3 8", "4 6"), match.command({"do": "answer", "value": 1})), "Not 1"),
        (
            lambda: (match.command({"do": "reveal"}), camera_trouble(match, "No camera.")),
            "at stake",
        ),
        (lambda: (lay(match, "2 2", "Q Q"), match.command({"do": "reveal"})), "takes 8"),
        (lambda: match.command({"do": "finish"}), "wins"),
    ]
    for step, words in steps:
        step()
        expect(page.locator("#call")).to_contain_text(words)
        check(page)


def test_four_players_sit_as_a_compass_and_their_sums_fit(page, show):
    match = new_match(game="three-cards", names=["Ada", "Ben", "Chidi", LONG_NAME], answers="think")
    lay(match, "Q Q Q", "2 3 4", "A A A", "J J 10")
    show(match)
    check(page)
    page.keyboard.press("Space")
    page.keyboard.press("d")
    expect(page.locator("#panel-left .product")).to_have_text("1728")
    check(page)
    boxes = [panel.bounding_box() for panel in page.locator(".panel").all()]
    left, top, right, bottom = (complex(b["x"] + b["width"] / 2, b["y"] + b["height"] / 2) for b in boxes)
    assert left.real < top.real < right.real
    assert top.imag < left.imag < bottom.imag


def test_the_chart_and_the_dialogs(page, show):
    whole_game(1, "Ada", "Ben").save(journal_folder())
    match = new_match()
    lay(match, "7 8", "6 9")
    show(match)
    page.keyboard.press("x")
    check(page)
    page.keyboard.press("x")
    for way in (
        "Help",
        "Grown-ups/Turns",
        "Grown-ups/Enter a turn",
        "Grown-ups/Set up",
        "Grown-ups/Levels",
        "Grown-ups/Language and effects",
        "Grown-ups",
        "Grown-ups/Next group",
        "Grown-ups/Print",
        "Grown-ups/Reports/Ada",
    ):
        for name in way.split("/"):
            button(page, name).click()
            expect(page.locator("dialog[open]").last).to_have_attribute("aria-label", re.compile(f"^{name}"))
        check(page)
        while page.locator("dialog[open]").count():
            page.keyboard.press("Escape")


def test_it_moves_only_for_those_who_want_motion(page, show):
    match = new_match()
    lay(match, "3 8", "4 6")
    show(match)
    expect(page.locator(".banner")).to_have_css("animation-name", "none")
    page.emulate_media(reduced_motion="no-preference")
    expect(page.locator(".banner")).to_have_css("animation-name", "rumble")
