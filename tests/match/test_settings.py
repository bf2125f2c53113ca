from pathlib import Path

import pytest

from referee.errors import UsageError
from referee.match.remembered import Remembered
from referee.match.settings import Settings
from tests.support.matches import Played


@pytest.mark.parametrize(
    ("old", "changes", "expected"),
    [
        ({"up_to": 5, "think": 4}, {"game": "war"}, {"up_to": None, "answers": None, "think": None}),
        ({"pictures": 10}, {"deck": "printed"}, {"pictures": None}),
        ({"pictures": 10}, {"up_to": 5}, {"pictures": None}),
        ({"names": ["Ada", "Ben"]}, {"game": "solo"}, {"names": ["Ada"]}),
        ({"names": ["Ada", "Ben"]}, {"players": 3}, {"names": ["Ada", "Ben", ""]}),
        ({"players": 4}, {"game": "speed"}, {"players": None}),
        ({"players": 4}, {"names": [" Zoë  B ", "Ben"]}, {"players": None, "names": ["Zoë B", "Ben"]}),
        ({"think": 4}, {"answers": "type"}, {"think": None}),
    ],
)
def test_an_old_setting_gives_way_to_a_new_one(old, changes, expected):
    assert expected.items() <= Settings().changed(old).changed(changes).to_json().items()


def test_choices_are_remembered_without_that_runs_flags():
    game = Played(remembered=Remembered(pytest.fail), minutes=5)
    game.do("settings", settings={"deck": "printed", "names": ["Ada", "Ben"]})
    game.do("new_game", names=["Cy", "ada"])
    again = Remembered(pytest.fail)
    assert again.settings == Settings().changed({"deck": "printed", "names": ["Cy", "ada"]})
    assert again.names == ["Cy", "ada", "Ben"]
    again.forget_name(lambda name: name == "Cy")
    assert "Cy" not in again.path.read_text()


def test_a_camera_is_remembered_unless_its_address_may_hold_a_password():
    remembered = Remembered(pytest.fail)
    game = Played(remembered=remembered, camera="0")
    game.do("settings", settings={"camera": "http://127.0.0.1:9/video"})
    assert Remembered(pytest.fail).settings.camera == "http://127.0.0.1:9/video"
    game.do("settings", settings={"camera": "http://me:secret@127.0.0.1:9/video"})
    game.do("settings", settings=game.state["settings"])
    assert "secret" in game.match.settings.camera
    assert "secret" not in remembered.path.read_text() + str(game.state)


def test_format_1_is_read():
    remembered = Remembered(pytest.fail)
    remembered.path.parent.mkdir(parents=True)
    remembered.path.write_bytes((Path(__file__).parents[1] / "fixtures/settings-format-1.json").read_bytes())
    remembered = Remembered(pytest.fail)
    chosen = {"game": "table", "table": 7, "names": ["Ada", "Ben"], "answers": "type", "camera": "1"}
    assert (remembered.settings, remembered.profile) == (Settings().changed(chosen), "kitchen")


@pytest.mark.parametrize(
    "content", ["{", '{"version": 2}', '{"version": 1, "names": [], "settings": {"up_to": 99}}']
)
def test_a_damaged_file_is_named_and_left_as_it_is(content):
    path, warnings = Remembered(pytest.fail).path, []
    path.parent.mkdir(parents=True)
    path.write_text(content)
    Played(remembered=Remembered(warnings.append)).do("settings", settings={"up_to": 5})
    assert [str(path) in warning for warning in warnings] == [True]
    assert path.read_text() == content


@pytest.mark.parametrize(
    "names",
    [["Ada", " ADA"], ["Mary Ann", "MaryAnn"], ["Ada", "\x1b[2J"], ["Ada", "x" * 41], "Ada", ["Ada", 1]],
)
def test_bad_names_are_refused(names):
    with pytest.raises(UsageError):
        Settings().changed({"names": names})
