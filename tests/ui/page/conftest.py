from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from referee.ui.page import serve
from tests.support.browser import LAPTOP, PATIENCE_MS, chromium, find_chromium

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        pytest.skip("chromium is not installed")
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A tab. The test fails if the page throws, breaks its content policy or reaches for the internet."""
    context = browser.new_context(viewport=LAPTOP, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE_MS)
    faults = []
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda asked: asked.url.startswith("http://127.0.0.1:") or faults.append(asked.url))
    yield page
    context.close()
    assert not faults


@pytest.fixture
def show(page):
    """Serves a match and opens it in the tab."""

    def show(match, **options):
        server = stack.enter_context(serve(match, port=0, **options))
        page.goto(server.url)
        expect(page.locator(".panel").first).to_be_visible()
        return server

    with ExitStack() as stack:
        yield show
