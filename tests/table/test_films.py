"""The whole pipeline, with the shipped models, on short films."""

import json
from dataclasses import replace

import pytest

from datasets.films import Film, Mess, Script
from datasets.trials.films import mark, referee_frames
from datasets.trials.variants import varied_frames, varied_truth
from referee.io.video import VideoFile
from tests.support.shared import shared_data

TIE_AND_WAR = [[("3", "8"), ("4", "6")], [("8", "2"), ("7", "5")], [("3", "8"), ("4", "7")]]
PLAIN = [[("2", "7"), ("5", "4")], [("3", "8"), ("4", "7")]]
CLASSIC = [[("4",), ("8",)], [("7",), ("7",)], [("5",), ("3",)]]
SHORT = {"pace": 1.5, "linger": 1.5, "fps": 10}


def refereed(**script):
    film = Film(Script(**SHORT | script))
    return film, referee_frames(film.frames(), film.truth["args"])


@pytest.mark.parametrize(
    "mess, script",
    [
        ({Mess.KNOCK, Mess.LAMP, Mess.FACE_UP_WINNINGS}, {"hands": TIE_AND_WAR, "war": "on-top"}),
        ({Mess.SHAKE, Mess.HELD_ABOVE, Mess.DROPPED_FRAMES}, {"hands": PLAIN, "tilt": 30, "seating": "row"}),
        ({Mess.MIRRORED, Mess.FOCUS}, {"hands": [PLAIN[0], PLAIN[0]], "deck": "printed"}),
        ({Mess.SHADOW, Mess.OCCLUDED}, {"hands": CLASSIC, "game": "war", "linger": 2.5}),
    ],
    ids=["war on top", "hand-held", "mirrored", "classic"],
)
def test_a_messy_game_is_perfect(mess, script):
    film, events = refereed(seed=2, mess=frozenset(mess), **script)
    marks = mark(film.truth, events)
    assert (marks.faults, marks.counts["perfect"]) == ([], 1)


def test_a_stray_is_named_and_a_snatched_turn_is_missed():
    film, events = refereed(seed=2, hands=PLAIN * 2, mess=frozenset({Mess.STRAY, Mess.SWEPT_EARLY}))
    assert sorted(event["kind"] for event in events if event["event"] == "problem") == ["missed", "stray"]
    counts = mark(film.truth, events).counts
    assert (counts["right"], counts["wrong"]) == (3, 0)


def test_the_knocked_and_dim_film_of_the_measuring_set_is_perfect_on_its_side():
    video = shared_data("films/bumped.mp4")
    truth = varied_truth(json.loads(video.with_suffix(".json").read_bytes()), "turned")
    events = referee_frames(varied_frames(VideoFile(video).frames(), "turned"), truth["args"])
    assert mark(truth, events).counts["perfect"]


@pytest.mark.parametrize("outage", ["missing", "black", "frozen"])
def test_a_turn_laid_in_an_outage_is_called_though_a_card_repeats_in_its_place(outage):
    film = Film(
        Script(seed=0, hands=[[("A", "9"), ("J", "3")], [("2", "10"), ("2", "3")]], **SHORT | {"linger": 4})
    )
    start, end = film.truth["turns"][0]["clear"] + 2, film.truth["turns"][1]["clear"]
    last = film.picture(start)
    shown = {"missing": None, "black": last * 0, "frozen": last}[outage]
    frames = (replace(frame, image=shown) if start < frame.t < end else frame for frame in film.frames())
    events = referee_frames((frame for frame in frames if frame.image is not None), film.truth["args"])
    marks = mark(film.truth, events)
    assert (marks.faults, marks.counts["right"]) == ([], 2)
