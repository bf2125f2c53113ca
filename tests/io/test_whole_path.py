"""Cameras and files, through the real command and the real models."""

import json
import os
import subprocess
import sys

import pytest

import referee
from datasets.films import Film, Script
from tests.support.commands import Running
from tests.support.films import StreamedTable, calls
from tests.support.streams import wait_for
from tests.support.videos import ffmpeg, turn_by_metadata

REFEREE = (sys.executable, "-m", "referee")
FILM = Film(Script(seed=1, hands=[[("3", "8"), ("4", "7")], [("7", "8"), ("2", "5")]], fps=10, linger=2))
TURNS = FILM.truth["turns"]


def run(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([*REFEREE, *arguments], encoding="utf-8", **options)


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return FILM.write(tmp_path_factory.mktemp("film") / "clean.avi")


def test_a_phone_video_gives_the_turns_of_the_game(clean, tmp_path):
    """Stored on its side, with a variable frame rate."""
    options = "-vf select='mod(n,7)',transpose=2 -vsync vfr -c:v libx264 -preset ultrafast -pix_fmt yuv420p"
    ffmpeg("-i", clean, *options.split(), tmp_path / "stored.mp4")
    turn_by_metadata(tmp_path / "stored.mp4", tmp_path / "Zoë's GAME.MOV", 90)
    assert calls(referee.replay(tmp_path / "Zoë's GAME.MOV")) == calls(TURNS)


def test_a_truncated_video_is_refereed_as_far_as_it_goes(clean, tmp_path):
    kept = int(clean.stat().st_size * TURNS[1]["from"] / FILM.seconds)
    (tmp_path / "cut.avi").write_bytes(clean.read_bytes()[:kept])
    done = run("replay", tmp_path / "cut.avi", "--json")
    assert calls(map(json.loads, done.stdout.splitlines())) == calls(TURNS[:1])
    assert done.returncode == 0 and "cut short" in done.stderr


def test_out_never_overwrites_the_input(clean):
    before = clean.read_bytes()
    done = run("replay", clean, "--out", clean.name, cwd=clean.parent)
    assert done.returncode == 2 and clean.read_bytes() == before


def test_a_closed_pipe_ends_quietly(clean):
    reading, writing = os.pipe()
    os.close(reading)
    done = run("replay", clean, "--json", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, "")


def recorded_calls(recording):
    return calls(referee.replay(recording))


@pytest.mark.filterwarnings("ignore:.*cut short")  # the kill may fall in the middle of a write
def test_a_game_outlives_its_camera_and_its_recording_outlives_a_crash(tmp_path, referee_home):
    recording = tmp_path / "game.mkv"
    table = StreamedTable(FILM, login="ada:SECRET")
    with table, Running("--camera", table.url, "--record", recording) as game:  # leaving this kills it
        game.hear("Ctrl-C")
        table.lay_next_turn()
        game.event("turn")
        table.unplugged = True
        game.hear("stopped sending")
        table.unplugged = False
        game.hear("The camera is back")
        table.lay_next_turn()
        game.event("turn", 2)
        wait_for(lambda: recorded_calls(recording) == calls(TURNS))  # the file lags a little
    assert calls(game.events) == recorded_calls(recording) == calls(TURNS)
    saved = [path.read_text(encoding="utf-8") for path in referee_home.rglob("*.json*")]
    assert saved and "SECRET" not in "".join([json.dumps(game.events), *game.said, *saved])
