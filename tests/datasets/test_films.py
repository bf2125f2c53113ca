import json
import random
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from datasets.films import Film, Mess, Script, random_script
from datasets.films.deal import deal
from datasets.films.script import SLIPS
from referee.demo import film_path

WAR_THEN_WIN = [[("3", "8"), ("4", "6")], [("7", "8"), ("2", "Q")]]
SMALL = (320, 180)


def test_scripted_hands_give_the_truth_of_a_war():
    truth = Film(Script(hands=WAR_THEN_WIN)).truth
    tie, win = truth["turns"]
    assert (tie["products"], tie["winner"], tie["takes"]) == ({"left": 24, "right": 24}, None, 0)
    assert (win["hands"]["right"], win["winner"], win["takes"]) == (["2", "Q"], "left", 8)
    assert (truth["scores"], truth["finished"]) == ({"left": 8, "right": 0}, False)


def test_a_script_cannot_have_an_untied_player_join_a_war():
    with pytest.raises(ValueError, match="turn 2"):
        Film(Script(players=3, hands=[[("3", "8"), ("4", "6"), ("A", "2")], [("2", "2")] * 3]))


def test_nobody_in_classic_war_lays_a_card_that_they_do_not_hold():
    script = Script(game="war", players=4, down=3, mess={Mess.DOUBLE_WAR})
    assert all(min(deal(script, random.Random(seed)).scores) >= 0 for seed in range(200))


@pytest.mark.parametrize("seed", range(12))
def test_each_turn_lies_in_view_at_its_seat_while_the_truth_says_so(seed):
    script = random_script(seed)
    film = Film(replace(script, mess={*script.mess, *SLIPS[:-1]}))
    for turn in film.truth["turns"]:
        assert turn["from"] < turn["clear"] < turn["until"]
        laid = Counter(rank for hand in turn["hands"].values() for rank in hand)
        for t in (turn["clear"], turn["until"] - 0.01):
            whole = [rank for rank, at in film.cards(t) if (at >= 0).all() and (at < script.size).all()]
            assert laid <= Counter(whole)


@pytest.mark.parametrize("mess", [set(), {Mess.MIRRORED}])
def test_seats_are_named_as_the_picture_shows_them(mess):
    film = Film(Script(players=4, mess=mess, hands=[[("A", "A"), ("2", "2"), ("3", "3"), ("4", "4")]]))
    middles = {rank: at.mean(axis=0) for rank, at in film.cards(film.truth["turns"][0]["clear"]) if rank}
    assert sorted(middles, key=lambda rank: middles[rank][0])[::3] == ["A", "3"]
    assert sorted(middles, key=lambda rank: middles[rank][1])[::3] == ["2", "4"]


@pytest.mark.parametrize("mess", list(Mess))
def test_each_kind_of_mess_changes_the_film(mess):
    tidy = Script(seed=1, up_to=8, size=SMALL, fps=2, pace=2, linger=0.5)
    pairs = zip(Film(tidy).frames(), Film(replace(tidy, mess={mess})).frames(), strict=False)
    assert any(a.t != b.t or not np.array_equal(a.image, b.image) for a, b in pairs)


def test_a_picture_does_not_depend_on_what_was_painted_before_it():
    script = Script(seed=3, max_turns=3, size=SMALL, fps=3, mess={Mess.WAR, Mess.NUDGED, Mess.TAKEN_BACK})
    frames, again = list(Film(script).frames()), Film(script)
    for frame in frames[::-3]:
        assert np.array_equal(again.picture(frame.t), frame.image)


def test_custom_faces_are_what_lies_on_the_table():
    faces = {
        "1": [np.full((70, 50, 3), (255, 0, 0), np.uint8)],
        "2": [np.full((70, 50, 3), (0, 0, 255), np.uint8)],
    }
    film = Film(Script(deck="printed", hands=[[("1", "1"), ("2", "2")]], size=SMALL), faces=faces)
    t = film.truth["turns"][0]["clear"]
    middles = [(rank, at.mean(axis=0).astype(int)) for rank, at in film.cards(t) if rank]
    assert (
        sorted((rank, film.picture(t)[y, x].argmax()) for rank, (x, y) in middles)
        == [("1", 0)] * 2 + [("2", 2)] * 2
    )


@pytest.mark.parametrize("suffix", [".mp4", ".avi"])
def test_a_written_film_keeps_its_clock_over_dropped_frames(tmp_path, suffix):
    film = Film(Script(max_turns=1, size=SMALL, fps=10, mess={Mess.DROPPED_FRAMES}))
    path = film.write(tmp_path / f"film{suffix}")
    assert cv2.VideoCapture(str(path)).get(cv2.CAP_PROP_FRAME_COUNT) / 10 == pytest.approx(
        film.seconds, abs=0.4
    )
    assert json.loads(path.with_suffix(".json").read_text()) == film.truth


@pytest.mark.parametrize("deck", ["standard", "printed"])
def test_a_demo_film_is_at_most_two_megabytes(deck):
    assert 0 < film_path(deck).stat().st_size <= 2_000_000
