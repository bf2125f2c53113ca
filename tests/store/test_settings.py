import json

import msgspec
import pytest

from referee.errors import UsageError
from referee.messages.settings import Settings
from referee.score.settings import changed
from referee.store.remembered import Remembered
from referee.text import ENGLISH, catalogue_of
from tests.support.matches import Played
from tests.support.shared import FIXTURES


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
    assert (
        expected.items()
        <= json.loads(msgspec.json.encode(changed(changed(Settings(), old), changes))).items()
    )


def test_choices_are_remembered_without_that_runs_flags():
    game = Played(remembered=Remembered(pytest.fail), minutes=5)
    game.do("settings", settings={"deck": "printed", "names": ["Ada", "Ben"]})
    game.do("new_game", names=["Cy", "ada"])
    again = Remembered(pytest.fail)
    assert again.settings == changed(Settings(), {"deck": "printed", "names": ["Cy", "ada"]})
    assert again.choices.names == ["Cy", "ada", "Ben"]
    again.rename("Cy", "")
    assert "Cy" not in again.path.read_text()


@pytest.mark.parametrize(
    ("address", "kept"),
    [
        ("2", True),
        ("http://127.0.0.1:9/video", True),
        ("http://127.0.0.1:9/mjpegfeed", True),
        ("rtsp://127.0.0.1:9/h264_ulaw.sdp", True),
        ("rtsp://127.0.0.1:9/live/ch0", True),
        ("http://me:secret@127.0.0.1:9/video", False),
        ("http://127.0.0.1:9/video?key=secret", False),
        ("rtsp://127.0.0.1:9/admin/hunter2/main", False),
        ("rtsp://127.0.0.1:9/hunter2", False),
        ("rtsp://127.0.0.1:9/live/123456", False),
    ],
)
def test_a_camera_is_remembered_unless_its_address_may_hold_a_password(address, kept):
    Remembered(pytest.fail).keep_camera(address)
    assert Remembered(pytest.fail).settings.camera == (address if kept else None)


def test_the_page_never_gets_a_password_and_cannot_lose_it():
    game = Played(camera="0")
    game.do("settings", settings={"camera": "http://me:secret@127.0.0.1:9/video"})
    game.do("settings", settings=game.state["settings"])
    assert "secret" in game.table.camera
    assert "secret" not in str(game.state)


def test_a_name_that_was_forgotten_meanwhile_stays_forgotten():
    Played(remembered=Remembered(pytest.fail)).do("new_game", names=["Ada", "Ben"])
    running = Played(remembered=Remembered(pytest.fail), names=["Ada", "Ben"], game="table", table=7)
    Remembered(pytest.fail).rename("Ada", "")
    for changes in ({"answers": "type"}, {"table": 8}):  # the second makes no sense without this run's flags
        running.do("settings", settings=changes)
        assert "Ada" not in Remembered(pytest.fail).path.read_text()
    assert running.state["known_names"] == ["Ben"]


def test_two_referees_keep_each_others_names():
    one, other = (Played(remembered=Remembered(pytest.fail)) for _ in range(2))
    one.do("new_game", names=["Ada", "Ben"])
    other.do("new_game", names=["Cy", "Di"])
    one.do("settings", settings={"up_to": 5})
    assert Remembered(pytest.fail).choices.names == ["Cy", "Di", "Ada", "Ben"]


def test_a_misspelt_setting_is_named_and_kept_and_the_rest_are_used():
    path, warnings = Remembered(pytest.fail).path, []
    path.parent.mkdir(parents=True)
    path.write_text('{"version": 1, "names": [], "settings": {"up-to": 10, "answers": "type"}}')
    remembered = Remembered(warnings.append)
    (warning,) = map(ENGLISH.say, warnings)
    assert '"up-to" is not a setting' in warning and '"up_to"' in warning
    remembered.keep_profile("kitchen")
    assert remembered.settings.answers == "type" and "up-to" in path.read_text()


def test_stored_names_that_match_by_todays_rules_still_open():
    path = Remembered(pytest.fail).path
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps({"version": 1, "names": [], "settings": {"names": ["O'Brien", "O’Brien"]}}))
    assert changed(Remembered(pytest.fail).settings, {"up_to": 5}).names == ("O'Brien", "O’Brien")


def test_format_1_is_read():
    remembered = Remembered(pytest.fail)
    remembered.path.parent.mkdir(parents=True)
    remembered.path.write_bytes((FIXTURES / "settings-format-1.json").read_bytes())
    remembered = Remembered(pytest.fail)
    chosen = {"game": "table", "table": 7, "names": ["Ada", "Ben"], "answers": "type", "camera": "1"}
    assert (remembered.settings, remembered.choices.profile) == (changed(Settings(), chosen), "kitchen")


@pytest.mark.parametrize(
    "content", ["{", '{"version": 2}', '{"version": 1, "names": [], "settings": {"up_to": 99}}']
)
def test_a_damaged_file_is_named_and_left_as_it_is(content):
    path, warnings = Remembered(pytest.fail).path, []
    path.parent.mkdir(parents=True)
    path.write_text(content)
    Played(remembered=Remembered(warnings.append)).do("settings", settings={"up_to": 5})
    assert [str(path) in ENGLISH.say(warning) for warning in warnings] == [True]
    assert path.read_text() == content


def test_why_a_file_cannot_be_used_is_told_in_the_readers_language():
    path, warnings = Remembered(pytest.fail).path, []
    path.parent.mkdir(parents=True)
    path.write_text('{"version": 1, "names": [], "settings": {"up_to": 99}}')
    Remembered(warnings.append)
    assert "--up-to doit être un nombre entier de 2 à 12, pas 99." in catalogue_of("fr", True).say(*warnings)


@pytest.mark.parametrize(
    "names",
    [["Ada", " ADA"], ["Mary Ann", "mary  ann"], ["Ada", "\x1b[2J"], ["Ada", "x" * 41], "Ada", ["Ada", 1]],
)
def test_bad_names_are_refused(names):
    with pytest.raises(UsageError):
        changed(Settings(), {"names": names})
