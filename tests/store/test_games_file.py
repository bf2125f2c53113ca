"""One file of every saved game, carried from one device to another."""

import json

import pytest

from referee.cli.main import main
from referee.errors import RefereeError
from referee.messages.pupils import Level
from referee.report import load_records
from referee.storage import HOME_VARIABLE
from referee.store.children import give_to
from referee.store.games_file import games_file, take_in
from referee.store.journal import latest_copies
from referee.store.journal_format import journal_folder, journal_paths
from referee.store.levels import read_levels, save_level
from tests.support.browser import lay, new_match, serving
from tests.support.devices import Screen
from tests.support.shared import FIXTURES

FIXTURE = (FIXTURES / "games-format-1.json").read_bytes()


@pytest.fixture
def files(monkeypatch, tmp_path) -> list[bytes]:
    """Another device's games, after its first turn and after its second."""
    match, files = new_match(saving=True), []
    for hands in ("7 8", "6 9"), ("2 3", "4 5"):
        lay(match, *hands)
        match.keeper.flush()
        files.append(games_file())
    match.keeper.close()
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path))
    return files


def test_a_game_handed_in_again_counts_once_and_as_far_as_it_went(files):
    assert [take_in(files[n], "file")[:2] for n in (0, 0, 1, 0, 1)] == [
        (1, 0),
        (0, 1),
        (1, 0),
        (0, 1),
        (0, 1),
    ]
    assert [len(game.log.sheet.entries) for game in latest_copies()] == [2]
    assert len(load_records().games) == 1


def test_a_name_mended_here_stays_when_the_game_is_handed_in_a_turn_longer(files):
    take_in(files[0], "file")
    for names in ("Adda", "Ben"), ("Adaline", "Ben"), ("Adeline", "Ben"):
        give_to(*journal_paths(journal_folder()), names)
    assert [take_in(files[n], "file").new for n in (0, 1, 1, 0)] == [0, 1, 0, 0]
    (game,) = latest_copies()
    assert (len(game.log.sheet.entries), game.log.given_names) == (2, ("Adeline", "Ben"))


@pytest.mark.parametrize(("gone", "left"), [(["Ada"], [(2, ("", "Ben"))]), (["Ada", "Ben"], [])])
def test_a_forgotten_child_does_not_come_back_with_a_copy_of_their_game(files, tmp_path, gone, left):
    levels = {"levels": {"Ada": {"tables": [2]}}}
    shorter, longer = (json.dumps(json.loads(file) | levels).encode() for file in files)
    take_in(shorter, "file")
    for name in gone:
        assert main(["forget", name, "--yes"]) == 0
    assert [take_in(file, "file").new for file in (shorter, longer, longer)] == [0, len(left), 0]
    assert [(len(game.log.sheet.entries), game.log.given_names) for game in latest_copies()] == left
    assert not any(b"Ada" in path.read_bytes() for path in tmp_path.rglob("*.json*"))


def test_a_level_comes_along_unless_the_child_has_one_here():
    save_level("ADA", Level())
    take_in(FIXTURE, "file")
    assert read_levels()["ADA"] == Level() != read_levels()["Ben"]


def test_a_damaged_game_is_counted_and_the_rest_are_taken():
    file = json.loads(FIXTURE)
    file["journals"][:0] = ["{}", file["journals"][0].replace('"format":', '"format":9')]
    assert take_in(json.dumps(file).encode(), "file") == (1, 0, 2)


@pytest.mark.parametrize("content", [b"", b"\xff\xd8", b"[]", FIXTURE[:-9], b'{"version":1,"journals":[]}'])
def test_any_other_file_is_refused_by_name(content):
    with pytest.raises(RefereeError, match=r"photo\.jpg is not a whole file of saved games"):
        take_in(content, "photo.jpg")
    assert not latest_copies()


def test_a_later_version_is_refused_as_such():
    with pytest.raises(RefereeError, match="reads up to 1"):
        take_in(b'{"kind":"referee-games","version":2}', "file")


def test_the_page_opens_a_file_into_the_reports_and_saves_it_again():
    with serving(new_match(saving=True), port=0) as server:
        screen = Screen(server.url)
        assert json.loads(screen.ask("/games/open?name=a.json", FIXTURE).body) == {
            "message": "a.json: 1 new game."
        }
        assert screen.answer("/reports/class")["games"] == 1
        assert (
            json.loads(screen.ask("/download/games.json").body)["journals"] == json.loads(FIXTURE)["journals"]
        )
