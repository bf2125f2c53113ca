"""Synthetic films and photos through the commands, with the shipped models."""

import json
from collections import Counter
from contextlib import closing
from dataclasses import replace
from importlib.metadata import version

import pytest

import referee
from datasets.films import Film, Mess, Script
from referee.cli.main import main
from referee.io.encoding import video_writer
from referee.io.photos import load_photo, save_photo
from referee.io.video import VideoFile
from referee.placement import Profile, save_profile
from referee.store.journal_format import journal_folder
from tests.support.commands import Running
from tests.support.films import calls
from tests.support.streams import MjpegServer, as_jpeg

TWO_GAMES = Script(seed=2, up_to=2, games=2, pace=2, fps=10)


@pytest.fixture(scope="module")
def film():
    return Film(TWO_GAMES)


@pytest.fixture(scope="module")
def video(film, tmp_path_factory):
    path = tmp_path_factory.mktemp("film") / "Zoë's game.avi"
    film.write(path)
    return path


@pytest.fixture(scope="module")
def plain(video):
    return list(referee.replay(video, up_to=2))


@pytest.fixture
def photo(film, tmp_path):
    save_photo(tmp_path / "table.jpg", film.picture(film.truth["turns"][0]["clear"]))
    return tmp_path / "table.jpg"


def run(capsys, *arguments, status=0):
    assert main([*map(str, arguments), "--json"]) == status
    printed = capsys.readouterr()
    return [json.loads(line) for line in printed.out.splitlines()], printed.err


@pytest.mark.parametrize("deck", ["standard", "printed"])
def test_the_demo_plays_a_whole_game_with_a_war_and_saves_nothing(capsys, referee_home, deck):
    events, _ = run(capsys, "demo", "--deck", deck)
    assert [event["event"] for event in events] == ["turn"] * 12 + ["end"]
    assert events[1]["outcome"] == "war"
    assert (events[-1]["scores"], events[-1]["finished"]) == ({"left": 28, "right": 20}, True)
    assert not any(referee_home.iterdir())


def test_explaining_says_what_is_believed_up_to_each_call_and_changes_no_other_event(capsys, video, plain):
    explained, _ = run(capsys, "replay", video, "--up-to", "2", "--explain")
    assert [event for event in explained if event["event"] != "why"] == plain
    whys, turns = ([event for event in explained if event["event"] == kind] for kind in ("why", "turn"))
    at_calls = [why for why in whys if why["waiting"] is None]
    assert len(at_calls) == len(turns) > 0
    for why, turn in zip(at_calls, turns, strict=True):
        believed = Counter(card["rank"] for card in why["cards"] if 0.9 < card["chance"] <= 1)
        assert believed >= Counter(rank for hand in turn["hands"].values() for rank in hand)
    assert any(card["rank"] is None for why in whys for card in why["cards"])


def test_two_games_in_one_recording_are_the_same_drawn_saved_or_from_python(
    capsys, film, video, plain, tmp_path
):
    out = tmp_path / "calls.avi"
    events, _ = run(capsys, "replay", video, *film.truth["args"], "--out", out, "--save")
    assert calls(events) == calls(film.truth["turns"])
    assert [(event["game"], event["finished"]) for event in events if event["event"] == "end"] == [
        (1, True),
        (2, True),
    ]
    assert events == plain
    assert len(list(journal_folder().glob("*.jsonl"))) == 2
    assert VideoFile(out).seconds == pytest.approx(film.seconds, abs=0.5)


def test_a_quick_first_war_is_called_when_the_backs_have_a_patch_like_the_table(capsys, tmp_path):
    film = Film(replace(TWO_GAMES, seed=1))
    film.write(tmp_path / "game.avi")
    events, _ = run(capsys, "replay", tmp_path / "game.avi", *film.truth["args"])
    assert calls(events) == calls(film.truth["turns"])


def test_a_sweep_ends_the_wait_for_the_children(capsys, film, video):
    events, _ = run(capsys, "replay", video, *film.truth["args"], "--answers", "think")
    assert calls(events) == calls(film.truth["turns"])
    asked, called, next_asked = events[:3]
    assert [event["event"] for event in events[:3]] == ["question", "turn", "question"]
    assert asked["t"] < film.truth["turns"][0]["until"] <= called["t"] < next_asked["t"]


def test_a_stray_card_is_named_with_its_owner_and_never_scored(capsys, tmp_path):
    stray = Film(Script(seed=1, max_turns=2, mess=frozenset({Mess.STRAY}), fps=10))
    stray.write(tmp_path / "stray.avi")
    events, _ = run(capsys, "replay", tmp_path / "stray.avi", "--players", "Ada,Ben")
    (problem,) = (event for event in events if event["event"] == "problem")
    assert problem["message"].startswith({"left": "Ada's ", "right": "Ben's "}[problem["seat"]])
    assert (problem["kind"], calls(events)) == ("stray", calls(stray.truth["turns"]))


def test_a_recording_of_the_other_deck_suggests_it(capsys, video):
    events, said = run(capsys, "replay", video, "--deck", "printed")
    assert not calls(events)
    assert "--deck standard" in said


def test_a_recording_without_cards_says_so(capsys, film, tmp_path):
    with video_writer(tmp_path / "bare.avi", 10) as write:
        for tenth in range(10):
            write(tenth / 10, film.picture(0))
    events, said = run(capsys, "replay", tmp_path / "bare.avi")
    assert [(event["event"], event["finished"]) for event in events] == [("end", False)]
    assert "No cards were found" in said


def test_a_recording_with_too_few_frames_is_blamed_on_that(capsys, film, tmp_path):
    with video_writer(tmp_path / "slow.avi", 1) as write:
        for second in range(int(film.truth["turns"][0]["clear"]) + 2):
            write(second, film.picture(min(second, film.truth["turns"][0]["clear"])))
    events, said = run(capsys, "replay", tmp_path / "slow.avi", "--players", "3")
    assert not calls(events) and "too few" in said


def test_python_replays_with_a_profile_and_watches_a_camera(film, video):
    save_profile(Profile(name="lid", rotate=180))
    first = calls(film.truth["turns"])[0][0]
    assert (
        list(calls([next(referee.replay(video, up_to=2, profile="lid"))])[0][0].values())
        == [*first.values()][::-1]
    )
    laid = as_jpeg(film.picture(film.truth["turns"][0]["clear"]))
    with MjpegServer([laid]) as camera, closing(referee.watch(camera.url, players=["Ada", "Ben"])) as events:
        call = next(event for event in events if event["event"] == "turn")
    assert calls([call])[0][0] == first and "Ada" in call["message"]


def test_python_reads_arrays_and_open_files(photo):
    cards = referee.read_photo(photo)["cards"]
    with photo.open("rb") as file:
        assert (
            cards == referee.read_photo(file)["cards"] == referee.read_photo(load_photo(photo).image)["cards"]
        )
    assert len(cards) == 4 and referee.__version__ == version("referee")


def test_a_shown_replay_stops_at_ctrl_c_with_the_score_so_far(film, video):
    with Running("replay", video, *film.truth["args"], "--show") as running:
        first = running.event("turn")
        running.type("pause")
        assert running.interrupt() == 0
    assert running.events[-1]["event"] == "end"
    assert calls([first]) == calls(film.truth["turns"][:1])


def test_read_goes_on_past_a_bad_file_and_keeps_the_order(capsys, film, photo, tmp_path):
    files = [str(tmp_path / "missing.jpg"), str(photo)]
    (bad, good), said = run(capsys, "read", *files, "--out", tmp_path / "drawn", status=1)
    assert [bad["file"], good["file"]] == files
    assert (bad["cards"], bad["error"] in said) == ([], True)
    laid = [rank for hand in film.truth["turns"][0]["hands"].values() for rank in hand]
    assert sorted(card["rank"] for card in good["cards"]) == sorted(laid)
    assert referee.read_photo(photo) == good
    assert load_photo(tmp_path / "drawn/table.jpg").image.shape == load_photo(photo).image.shape


def test_photos_with_one_name_get_a_copy_each_and_no_photo_is_overwritten(capsys, photo, tmp_path):
    twin, original = tmp_path / "more/table.jpg", photo.read_bytes()
    twin.parent.mkdir()
    twin.write_bytes(original)
    run(capsys, "read", photo, twin, "--out", tmp_path / "drawn")
    assert sorted(path.name for path in (tmp_path / "drawn").iterdir()) == ["table-2.jpg", "table.jpg"]
    run(capsys, "read", twin, photo, "--out", tmp_path, status=2)
    assert photo.read_bytes() == original


def test_python_is_told_of_bad_input_at_once(tmp_path, video):
    for attempt in (
        lambda: referee.replay(tmp_path / "missing.mp4"),
        lambda: referee.replay(video, players=5),
        lambda: referee.replay(video, colour="red"),
        lambda: referee.read_photo(video),
    ):
        with pytest.raises(referee.RefereeError):
            attempt()
