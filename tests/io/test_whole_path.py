"""Cameras and files, through the real command and the real models."""

import json
import os
import signal
import subprocess
import sys
import threading

import pytest

import referee
from datasets.films import Film, Script
from tests.support.streams import MjpegServer, as_jpeg, wait_for
from tests.support.videos import ffmpeg, turn_by_metadata

REFEREE = (sys.executable, "-m", "referee")
FILM = Film(Script(seed=1, hands=[[("3", "8"), ("4", "7")], [("7", "8"), ("2", "5")]], fps=10, linger=2))
TURNS = FILM.truth["turns"]


def calls(events):
    turns = [event for event in events if event.get("event", "turn") == "turn"]
    return [
        ({seat: sorted(hand) for seat, hand in t["hands"].items()}, t["winner"], t["takes"]) for t in turns
    ]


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


@pytest.mark.filterwarnings("ignore:.*cut short")  # the kill may fall in the middle of a write
def test_a_game_outlives_its_camera_and_its_recording_outlives_a_crash(tmp_path, referee_home):
    pictures = [as_jpeg(frame.image) for frame in FILM.frames()]
    lines, messages = [], []
    with MjpegServer(pictures, login="ada:SECRET") as server:
        server.hold_at = 0
        command = [
            *REFEREE,
            "--camera",
            server.url,
            "--record",
            tmp_path / "game.mkv",
            "--json",
            "--no-browser",
        ]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, encoding="utf-8", **pipes) as game:
            try:
                for heard, pipe in (lines, game.stdout), (messages, game.stderr):
                    threading.Thread(target=heard.extend, args=(pipe,), daemon=True).start()
                wait_for(lambda: "Ctrl-C" in "".join(messages))
                for count, turn in enumerate(TURNS, 1):
                    server.hold_at = round(turn["clear"] * 10) + 5
                    wait_for(lambda count=count: len(calls(map(json.loads, lines))) >= count)
                    if count == 1:
                        server.unplugged = True
                        wait_for(lambda: "stopped sending" in "".join(messages))
                        server.unplugged = False
                        wait_for(lambda: server.connections > 1)
            finally:
                game.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))
    assert calls(map(json.loads, lines)) == calls(referee.replay(tmp_path / "game.mkv")) == calls(TURNS)
    saved = [path.read_text(encoding="utf-8") for path in referee_home.rglob("*.json*")]
    assert saved and "SECRET" not in "".join(lines + messages + saved)
