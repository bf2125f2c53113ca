"""Chromium, and a match to look at in it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from referee.io.frame import Frame
from referee.messages.inputs import CameraStatus, Look
from referee.messages.observation import Observation
from referee.messages.phrase import verbatim
from referee.placement import Profile
from referee.runtime.table import Table
from referee.ui.page import serve
from tests.support.matches import new_table

LAPTOP = {"width": 1280, "height": 680}
PHONE = {"width": 375, "height": 700}
PATIENCE_MS = 60_000


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def launching(camera_file: Path | None = None, microphone_file: Path | None = None) -> dict[str, Any]:
    """Chromium's options. Imitating a graphics card costs more than drawing without one."""
    flags = ["--disable-gpu", "--disable-software-rasterizer", "--no-proxy-server"]
    for kind, file in ("video", camera_file), ("audio", microphone_file):
        if file:
            flags += ["--use-fake-device-for-media-stream", f"--use-file-for-fake-{kind}-capture={file}"]
    return {"executable_path": find_chromium(), "args": flags}


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launching())


def faults_of(page: Page) -> list[str]:
    """A list that grows if the page throws, or breaks the policy that keeps it off the internet."""
    faults: list[str] = []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    return faults


def button(page: Page | Locator, name: str) -> Locator:
    """The button of that name. An open dialog covers those behind it."""
    if isinstance(page, Page):
        page = page.locator("body, dialog[open]").last
    return page.get_by_role("button", name=name, exact=True)


def dialog(page: Page, title: str) -> Locator:
    """Some open only when the referee has answered, and till then a button behind may have the same name."""
    return page.get_by_role("dialog", name=title)


def use(page: Page, tool: str) -> None:
    """Presses a tool in the menu that holds it."""
    button(page, "Help" if tool in ("Chart", "Dots", "Caught one!") else "Grown-ups").click()
    page.locator("dialog[open]").get_by_role("button", name=tool, exact=True).click()


def new_match(**options: Any) -> Table:
    """It takes settings, and `remembered` and `saving`."""
    return new_table(**{"names": ["Ada", "Ben"], "camera": "0", **options})


def serving(match: Table, **options: Any):
    return serve(match, match.keeper, **options)


def camera_trouble(match: Table, words: str | None) -> None:
    match.send(CameraStatus(words and verbatim(words)))


def show_picture(match: Table, image, t: float = 0.0) -> None:
    """A frame in which nothing is read."""
    match.see(Frame(t, image), Look(Observation(t), image.shape[1::-1]), match.profile or Profile())


def lay(match: Table, *hands: str) -> None:
    """Play a turn without a camera: `lay(match, "7 8", "6 9")`."""
    seats = [player.seat for player in match.state.players if player.turning]
    match.command({"do": "enter", "hands": dict(zip(seats, map(str.split, hands), strict=True))})
