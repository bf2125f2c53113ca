"""The built site, used as a family would, on a plain host under a sub-path. One tablet goes through all."""

import json
import shutil

import pypdfium2
import pytest
from playwright.sync_api import expect

from referee.report import load_records
from referee.store.games_file import take_in
from referee.tab import build
from referee.text import LANGUAGES, catalogue_of
from tests.support.accessibility import check
from tests.support.browser import LAPTOP, button
from tests.support.devices import write_camera_file
from tests.support.films import calls
from tests.support.shared import FIXTURES, REPOSITORY
from tests.support.site import (
    SUB_PATH,
    hosting,
    insist_on_camera,
    keep_offline,
    post,
    started,
    state_of,
    tablet,
)
from tests.support.streams import as_jpeg

NAMES = ["Ada", "Žofia"]


class Tablet:
    def __init__(self, browser, host):
        self.browser, self.host, self.asked, self.faults = browser, host, [], []
        browser.on("request", lambda request: self.asked.append(request.url))
        browser.on("weberror", lambda error: self.faults.append(error.error.stack))
        browser.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        self.page = started(browser.new_page(), host.url)

    def reopen(self):
        self.page.close()
        self.page = started(self.browser.new_page(), self.host.url)
        return self.page

    def new_game(self, **settings):
        post(self.page, "/command", do="new_game", settings={"names": NAMES, "answers": "show"} | settings)

    def enter(self, left, right):
        post(self.page, "/command", do="enter", hands={"left": left.split(), "right": right.split()})

    def menu(self, label):
        self.page.keyboard.press("o")
        button(self.page, label).click()

    def download(self, link):
        with self.page.expect_download() as saving:
            link.click()
        return saving.value.suggested_filename, saving.value.path().read_bytes()


@pytest.fixture(scope="module")
def hosted(site, tmp_path_factory):
    return shutil.copytree(site, tmp_path_factory.mktemp("hosted") / "site")


@pytest.fixture(scope="module")
def living(playwright, hosted, film, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tablet")
    camera = write_camera_file(folder / "film.mjpeg", [as_jpeg(frame.image) for frame in film.frames()], 10)
    with hosting(hosted) as host, tablet(playwright, folder / "profile", camera) as browser:
        yield Tablet(browser, host)
    camera.unlink()


@pytest.fixture
def ours(living):
    yield living
    faults, living.faults[:] = living.faults.copy(), []
    living.page.set_viewport_size(LAPTOP)
    for _ in range(living.page.locator("dialog[open]").count()):
        living.page.keyboard.press("Escape")
    assert not faults


def test_a_turn_before_the_camera_is_called_and_a_closed_tab_does_not_lose_it(ours, film):
    insist_on_camera(ours.page)
    expect(ours.page.locator("#call")).to_contain_text("takes")
    called = calls(state_of(ours.page)["turns"])
    assert called[0] in calls(film.truth["turns"])
    assert post(ours.page, "/camera/check")["size"] == [1280, 720]
    post(ours.page, "/camera/save", profile={"rotate": 90})
    expect(ours.page.locator("#live canvas")).to_have_attribute("height", "1280")
    post(ours.page, "/command", do="profile", name=None)
    keep_offline(ours.page)
    ours.browser.clear_permissions()  # from here on, cards come by tap
    ours.host.is_down = True
    page = ours.reopen()
    button(page, "Carry on").click()
    expect(page.locator("#call")).to_contain_text("takes")
    assert calls(state_of(page)["turns"])[0] == called[0]


def test_nothing_is_offered_that_a_tab_lacks(ours):
    expect(button(ours.page, "Watch the demo")).to_be_visible()
    check(ours.page)
    ours.page.keyboard.press("o")
    expect(button(ours.page, "Reports")).to_be_visible()
    menu, words = ours.page.inner_text("dialog"), catalogue_of("en", False)
    assert not [key for key in ("lesson", "share", "class", "quit") if words(f"page.menu.{key}") in menu]


def test_answers_earn_stars_and_reach_every_report_and_sheet_offline(ours):
    page = ours.page
    ours.new_game(answers="type")
    ours.enter("7 8", "6 9")
    for seat, product in ("left", 56), ("right", 54):
        post(page, "/command", do="answer", seat=seat, value=product)
    expect(page.locator("#call")).to_contain_text("takes")
    assert all(player["reward"]["stars"] for player in state_of(page)["players"])
    post(page, "/levels/save", name=NAMES[1], level={"tables": [2, 5]})
    ours.menu("Levels")
    expect(page.locator("dialog")).to_contain_text(NAMES[1])
    page.keyboard.press("Escape")
    sheets = {}
    for label in "Reports", "Print":
        ours.menu(label)
        links = page.locator("dialog[open]").last.get_by_role("link")
        expect(links.first).to_be_visible()
        sheets |= dict(map(ours.download, links.all()))
        page.keyboard.press("Escape")
    assert {
        "report.pdf",
        "send-home.pdf",
        "facts.csv",
        "cards.pdf",
        "rules.pdf",
        "chart.pdf",
    } <= sheets.keys()
    assert NAMES[1] in sheets["facts.csv"].decode()
    assert all(len(pypdfium2.PdfDocument(sheet)) for name, sheet in sheets.items() if name.endswith(".pdf"))
    assert "Ada" in pypdfium2.PdfDocument(sheets["report.pdf"])[0].get_textpage().get_text_range()


def test_its_file_opens_in_the_installed_referee_and_it_opens_theirs(ours, tmp_path):
    page = ours.page
    ours.new_game()
    ours.enter("2 3", "4 5")
    ours.menu("Save or open games")
    check(page)
    name, content = ours.download(page.get_by_role("link", name="Save the file"))
    assert take_in(content, name).new == take_in(content, name).known > 0
    assert [child.name for child in load_records().children.values()] == NAMES
    (own := tmp_path / name).write_bytes(content)
    page.locator("dialog input[type=file]").set_input_files([own, FIXTURES / "games-format-1.json"])
    expect(page.locator("dialog")).to_contain_text(f"{name}: no new games.")
    expect(page.locator("dialog")).to_contain_text("games-format-1.json: 1 new game.")


def test_the_demo_is_refereed_with_a_jump_back_and_then_the_game_goes_on(ours):
    page = ours.page
    ours.new_game()
    ours.enter("2 3", "4 5")
    game = state_of(page)["game"]["id"]
    with page.expect_file_chooser() as choosing:
        button(page, "Referee a video").click()
    choosing.value.set_files(REPOSITORY / "LICENSE")
    expect(page.locator(".toast")).to_contain_text("cannot play that file")
    ours.menu("Watch the demo")
    jumps = page.locator(".jumps button")
    expect(jumps.nth(1)).to_be_visible()
    first_two = calls(state_of(page)["turns"])[:2]
    assert [sorted(hands.values()) for hands, *_ in first_two] == [
        [["6", "9"], ["7", "8"]],
        [["3", "8"], ["4", "6"]],
    ]
    jumps.first.click()
    expect(page.locator("#panels")).to_contain_text("56")
    expect(jumps.nth(2)).to_be_visible()
    assert calls(state_of(page)["turns"])[:2] == first_two
    ours.menu("Back to our game")
    expect(page.locator("#playback")).to_be_empty()
    assert state_of(page)["game"]["id"] == game


def test_an_update_and_another_language_come_at_a_reload_which_keeps_the_game(
    ours, hosted, monkeypatch, tmp_path
):
    page, language = ours.page, LANGUAGES[-1]
    ours.new_game()
    ours.enter("2 3", "4 5")
    game = state_of(page)["game"]["id"]
    monkeypatch.setattr(build, "STATIC", shutil.copytree(build.STATIC, tmp_path / "static"))
    (build.STATIC / "news.css").write_text("")
    build.build(hosted)
    (app,) = (path.name for path in hosted.glob("app-*"))
    ours.host.is_down, ours.host.sent[:] = False, []
    page.evaluate("""() => new Promise(async (done) => {
      navigator.serviceWorker.oncontrollerchange = () => done();
      (await navigator.serviceWorker.ready).update();
    })""")
    assert not [path for path, _ in ours.host.sent if path.endswith(".pack")]
    ours.enter("6 7", "8 9")
    ours.host.is_down = True
    ours.browser.add_cookies([{"name": "referee-language", "value": language, "url": ours.host.url}])
    page.reload()
    state = state_of(started(page))
    assert app in page.locator("script").first.get_attribute("src")
    assert (state["game"]["id"], len(state["turns"])) == (game, 2)
    assert post(page, "/levels")["children"][1]["level"]["tables"] == [2, 5]
    expect(button(page, catalogue_of(language, False)("page.bar.more"))).to_be_visible()
    ours.browser.clear_cookies()


def test_a_second_tab_waits_to_be_asked_and_the_first_then_gives_way(ours):
    first, second = ours.page, ours.browser.new_page()
    second.goto(ours.host.url)
    second.get_by_role("button", name="Play here instead").click()
    ours.page = started(second)
    expect(first.locator("#loading")).to_contain_text("open in another tab")
    first.close()


def test_it_asks_for_nothing_but_its_own_files(ours, site):
    assert len(ours.asked) > 100
    assert not [
        url
        for url in ours.asked
        if not url.removeprefix("blob:").startswith(ours.host.url.removesuffix(SUB_PATH))
    ]
    assert not [url for url in ours.asked if "?" in url or "/command" in url]
    assert json.loads((site / "manifest.webmanifest").read_bytes())["display"] == "standalone"
    picture = (
        ours.host.url.replace("127.0.0.1", "localhost") + "elsewhere.png"
    )  # this host, as another origin
    ours.page.evaluate(
        "(src) => new Promise((onerror) => Object.assign(new Image(), { src, onerror }))", picture
    )
    assert "Content Security Policy" in ours.faults.pop()
    assert not [path for path, _ in ours.host.sent if "elsewhere" in path]


def test_a_browser_that_cannot_read_cards_says_so_and_offers_them_by_tap(playwright, site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    next(folder.glob("app-*/libraries/onnxruntime.js")).write_text(
        "export default () => WebAssembly.compile();"
    )
    with hosting(folder) as host, tablet(playwright, tmp_path / "profile") as browser:
        page = started(browser.new_page(), host.url)
        expect(page.locator("#offer")).to_contain_text("too old to read cards")
        expect(button(page, "Tap the cards in")).to_be_visible()
        page.workers[0].evaluate("() => { try { python._api.fatal_error(new Error()); } catch {} }")
        expect(page.locator("#loading")).to_contain_text("Its games are kept")
        older = browser.new_page()
        older.add_init_script("delete window.DecompressionStream")
        older.goto(host.url)
        expect(older.locator("#loading.started")).to_contain_text("iPadOS 16.4")
