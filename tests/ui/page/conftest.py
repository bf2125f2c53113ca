from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from datasets.films import Film, Mess, Script
from tests.support.browser import LAPTOP, PATIENCE_MS, chromium, faults_of, find_chromium, launching, serving
from tests.support.devices import write_camera_file
from tests.support.streams import as_jpeg

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        pytest.skip("chromium is not installed")
    with chromium() as browser:
        yield browser


@contextmanager
def new_tab(browser):
    with browser.new_context(viewport=LAPTOP, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        yield page, faults_of(page)


@pytest.fixture(scope="session")
def shared_tab(browser):
    """Opening a tab costs more than most tests do."""
    with new_tab(browser) as tab:
        yield tab


@pytest.fixture
def own_tab(browser):
    """For a test that changes the browser's clock or voices, which cannot be undone."""
    with new_tab(browser) as tab:
        yield tab


@pytest.fixture
def page(request):
    page, faults = request.getfixturevalue("own_tab" if "own_tab" in request.fixturenames else "shared_tab")
    faults.clear()
    page.set_viewport_size(LAPTOP)
    page.emulate_media(reduced_motion="reduce")
    yield page
    assert not faults


@pytest.fixture
def show(page):
    """Serves a match and opens it in the tab."""

    def show(match, **options):
        server = stack.enter_context(serving(match, port=0, **options))
        page.goto(server.url)
        expect(page.locator(".panel").first).to_be_visible()
        return server

    with ExitStack() as stack:
        yield show


@pytest.fixture(scope="session")
def film():
    return Film(Script(seed=1, max_turns=2, fps=10, linger=2, mess=frozenset({Mess.NOISE})))


@pytest.fixture(scope="session")
def filming_browser(browser, film, tmp_path_factory):
    """Its camera plays the film, from the start whenever it is opened."""
    jpegs = [as_jpeg(frame.image) for frame in film.frames()]
    file = write_camera_file(tmp_path_factory.mktemp("camera") / "film.mjpeg", jpegs, 10)
    with browser.browser_type.launch(**launching(file)) as filming:
        yield filming
    file.unlink()


@pytest.fixture
def own_network(monkeypatch):
    """Shares on loopback, under two addresses."""
    for module in ("server", "home"):
        monkeypatch.setattr(f"referee.ui.page.{module}.network_addresses", lambda: ["127.0.0.1", "127.0.0.2"])
