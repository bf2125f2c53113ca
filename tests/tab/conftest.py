"""The `check_` files need the built site, and so the internet once. `.ci/check-site` runs them."""

import pytest
from playwright.sync_api import expect, sync_playwright

from datasets.films import Film, Mess, Script
from referee.tab.build import build
from tests.support.browser import find_chromium
from tests.support.site import PATIENCE_MS


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    build(folder := tmp_path_factory.mktemp("site"))
    return folder


@pytest.fixture(scope="session")
def playwright():
    if find_chromium() is None:
        pytest.skip("chromium is not installed")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def film():
    return Film(Script(seed=1, max_turns=2, fps=10, linger=3, mess=frozenset({Mess.NOISE})))
