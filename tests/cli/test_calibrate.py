import io
import json

import cv2
import numpy as np
import pytest

from datasets.art.table_top import wood
from datasets.films import Film, Script
from referee.cli.main import main
from referee.placement import Profile, load_profile, save_profile
from referee.placement.profile import profile_names
from referee.text import catalogue_of
from tests.support.streams import MjpegServer, as_jpeg
from tests.support.tables import one_turn


@pytest.fixture
def photo(tmp_path):
    cv2.imwrite(str(tmp_path / "table.png"), one_turn()[0])
    return str(tmp_path / "table.png")


def result(capsys, *arguments):
    assert main(["calibrate", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_good_photo_is_all_well(photo, tmp_path, capsys):
    assert main(["calibrate", photo, "--out", str(tmp_path / "seen.jpg")]) == 0
    assert capsys.readouterr().out.startswith("All is well. It reads")
    assert cv2.imread(str(tmp_path / "seen.jpg")).shape == (720, 1280, 3)


def test_the_advice_and_a_photo_s_fault_are_in_the_language_asked_for(photo, capsys):
    french = catalogue_of("fr", True)
    assert main(["calibrate", photo, "--language", "fr"]) == 0
    assert capsys.readouterr().out.startswith(french("placement.all_well", ranks="").rstrip(" ."))
    assert main(["read", "gone.jpg", "--language", "fr"]) == 1
    assert french("files.input.missing", file="gone.jpg") in capsys.readouterr().err


def test_a_live_camera_is_watched_until_the_lamp_is_switched_on(capsys):
    image = one_turn()[0]
    with MjpegServer([as_jpeg(image // 5)], rate=10) as camera:
        assert [a["kind"] for a in result(capsys, "--camera", camera.url, "--seconds", "2")["advice"]] == [
            "too-dark"
        ]
        camera.pictures = [as_jpeg(image)]
        assert result(capsys, "--camera", camera.url, "--seconds", "30")["advice"] == []


def test_a_profile_saved_from_a_recording_is_used_in_replay(tmp_path, capsys):
    film = str(Film(Script(hands=[[("7", "4"), ("10", "2")]], fps=10)).write(tmp_path / "game.avi"))
    assert result(capsys, film, "--save", "upside down", "--rotate", "180")["advice"] == []
    assert main(["replay", film, "--profile", "upside down", "--json"]) == 0
    turn = json.loads(capsys.readouterr().out.splitlines()[0])
    assert turn["products"] == {"left": 20, "right": 28}


def test_the_area_limits_what_is_read(photo, capsys):
    assert sorted(result(capsys, photo, "--area", "0.5,0,1,1")["ranks"]) == ["10", "2"]


@pytest.mark.parametrize(
    ("arguments", "status", "says"),
    [
        (["--area", "0,0,640,480", "--save", "x"], 2, '"area"'),
        (["--seat", "left"], 2, "left=0.25,0.5"),
        (["--seat", "north=0.2,0.2"], 2, '"seats"'),
        (["--save", " "], 2, "needs a name"),
        (["--profile", "attic"], 1, "overhead"),
        (["--deck", "dinosaurs"], 2, "referee learn"),
    ],
)
def test_bad_input_gets_one_line_and_saves_nothing(photo, capsys, arguments, status, says):
    before = profile_names()
    assert main(["calibrate", photo, *arguments]) == status
    (line,) = capsys.readouterr().err.splitlines()
    assert says in line and profile_names() == before


def test_out_can_be_neither_unwritable_nor_the_input(photo, capsys):
    assert main(["calibrate", photo, "--out", f"{photo}/seen.jpg"]) == 1
    assert "Cannot write" in capsys.readouterr().err
    assert main(["calibrate", photo, "--out", photo]) == 2


def test_replay_says_that_the_camera_has_moved_and_plays_without_the_area(photo, tmp_path, capsys):
    result(capsys, photo, "--save", "corner", "--area", "0,0,0.1,0.1")
    script = Script(seed=1, hands=[[("7", "4"), ("10", "2")]], fps=6)
    film = Film(script, table=np.ascontiguousarray(wood(np.random.default_rng(0), 1280, 720)[::-1]))
    assert main(["replay", str(film.write(tmp_path / "game.avi")), "--profile", "corner", "--json"]) == 0
    out, err = capsys.readouterr()
    assert "camera has moved" in err
    assert json.loads(out.splitlines()[0])["products"] == {"left": 28, "right": 20}


def test_a_person_is_asked_before_a_profile_is_replaced(photo, monkeypatch):
    save_profile(Profile("kitchen", rotate=90))
    for typed, rotate in (("\n", 90), ("y\n", 180)):
        monkeypatch.setattr("sys.stdin", keyboard := io.StringIO(typed))
        keyboard.isatty = lambda: True
        assert main(["calibrate", photo, "--save", "Kitchen", "--rotate", "180"]) == 0
        assert load_profile("kitchen").rotate == rotate


def test_a_script_replaces_a_profile_and_the_old_one_is_kept(photo, capsys):
    before = (path := save_profile(Profile("kitchen", rotate=90))).read_bytes()
    assert result(capsys, photo, "--save", "kitchen")["profile"] == str(path)
    assert load_profile("kitchen").rotate == 0
    assert path.with_suffix(".json.bak").read_bytes() == before
