"""`replay --answers listen`, on the demo's film with a sound track."""

import json
import subprocess
import sys

import numpy as np
import pytest

import referee
from datasets.voices.room import write_wave
from referee.demo import film_path
from referee.io.sound import RATE
from tests.support.speech import needs_model, spoken
from tests.support.videos import ffmpeg


def first_seconds(path, seconds, *more):
    ffmpeg("-i", film_path("standard"), *more, "-t", str(seconds), "-c:v", "copy", path)
    return path


def replay(*arguments, before="pass"):
    code = f"{before}; from referee.__main__ import run; run()"
    command = [sys.executable, "-c", code, "replay", *arguments, "--json"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return [*map(json.loads, done.stdout.splitlines())], done.stderr


@needs_model
def test_each_child_is_heard_in_turn_and_the_calls_are_the_same(tmp_path):
    silent = [*referee.replay(first_seconds(tmp_path / "silent.mp4", 16))]
    calls = [event["t"] for event in silent if event["event"] == "turn"]
    said = {
        0: ("fifty six", 1, "fifty four"),
        1: ("twenty one", 1.5, "twenty four"),
        2: ("five times seven is",),
    }
    track = np.zeros(20 * RATE, np.int16)
    for turn, script in said.items():
        samples, start = spoken(*script), round((calls[turn] + 0.5) * RATE)
        track[start : start + len(samples)] = samples
    wave = write_wave(tmp_path / "track.wav", track)
    film = first_seconds(tmp_path / "film.mp4", 16, "-i", wave, "-ac", "2", "-ar", "44100")
    events, _ = replay(film, "--answers", "listen")
    answers = [event for event in events if event["event"] == "answer"]
    assert [(e["turn"], e["seat"], e["how"], e["given"], e["right"]) for e in answers] == [
        (1, "left", "heard", 56, True),
        (1, "right", "heard", 54, True),
        (2, "left", "heard", 21, False),
        (2, "left", "heard", 24, True),
    ]
    assert answers[0]["seconds"] == pytest.approx(0.5, abs=0.15)
    assert events[-1]["scores"] == silent[-1]["scores"] and events[-1]["stars"] == {"left": 1, "right": 1}
    assert [*referee.replay(film, answers="listen")] == events


@pytest.mark.parametrize(
    ("before", "words"),
    [
        ("pass", "Cannot read the speech model's file"),
        ("import sys; sys.modules['webrtcvad'] = None", "not installed"),
    ],
    ids=["no model", "no detector"],
)
def test_without_hearing_it_says_so_in_one_line_and_calls_the_cards(tmp_path, monkeypatch, before, words):
    monkeypatch.setenv("REFEREE_SPEECH_MODEL", str(tmp_path))
    events, errors = replay(first_seconds(tmp_path / "film.mp4", 5), "--answers", "listen", before=before)
    assert words in errors and len(errors.splitlines()) == 1
    assert [event["winner"] for event in events if event["event"] == "turn"] == ["left"]


@needs_model
def test_a_silent_recording_is_said_to_be(tmp_path):
    assert "has no sound" in replay(first_seconds(tmp_path / "film.mp4", 5), "--answers", "listen")[1]


def test_a_referee_that_does_not_listen_loads_nothing_for_it():
    heavy = {"webrtcvad", "truststore", "referee.io.sound", "referee.hearing.recogniser"}
    modules = "sys, referee.cli.live, referee.cli.recording, referee.ui.page.app"
    code = f"import {modules}; print({heavy} & {{*sys.modules}})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
