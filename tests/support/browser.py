"""Chromium, and a match to look at in it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from referee.match.match import Match
from referee.match.settings import Settings

LAPTOP = {"width": 1280, "height": 680}
PHONE = {"width": 375, "height": 700}
PATIENCE_MS = 60_000


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        # Imitating a graphics card costs more than drawing without one.
        flags = ["--disable-gpu", "--disable-software-rasterizer"]
        yield playwright.chromium.launch(executable_path=find_chromium(), args=flags)


def button(page: Page | Locator, name: str) -> Locator:
    """The button of that name. An open dialog covers those behind it."""
    dialogs = page.locator("dialog[open]")
    return (dialogs.last if dialogs.count() else page).get_by_role("button", name=name, exact=True)


def new_match(**settings: Any) -> Match:
    match = Match(Settings().changed({"names": ["Ada", "Ben"], "camera": "0", **settings}))
    match.set_status(None)
    return match


def lay(match: Match, *hands: str) -> None:
    """Play a turn without a camera: `lay(match, "7 8", "6 9")`."""
    seats = [player["seat"] for player in match.state()["players"] if player["turning"]]
    match.command({"do": "enter", "hands": dict(zip(seats, map(str.split, hands), strict=True))})
