"""Things that change while the loop runs: the deck, the profile, the camera, and the place in a recording."""

import threading
from contextlib import closing, contextmanager
from itertools import takewhile

import pytest

from datasets.films import Film, Script
from referee.demo import film_path
from referee.io.frame import Frame
from referee.io.video import VideoFile
from referee.messages.inputs import LastGame, Rewind
from referee.placement import Profile, save_profile
from referee.runtime.live import LiveCamera
from referee.runtime.loop import Loop
from referee.runtime.playback import Playback
from referee.runtime.tape import Tape
from referee.ui.terminal_input import obey_line
from tests.support.matches import Played
from tests.support.streams import MjpegServer, as_jpeg, wait_for

HANDS = [[("7", "8"), ("5", "10")], [("3", "8"), ("4", "6")], [("4", "5"), ("10", "3")]]


@pytest.fixture(scope="module")
def film():
    return Film(Script(seed=2, hands=HANDS, pace=2, fps=10))


@contextmanager
def in_the_background(game, frames):
    thread = threading.Thread(target=lambda: sum(1 for _ in frames))
    thread.start()
    try:
        yield
    finally:
        game.table.stopped.set()
        thread.join()


def test_the_deck_and_profile_can_be_chosen_while_it_runs(film):
    save_profile(Profile(name="lid", rotate=180))
    game = Played(deck="printed")
    for frame in Loop(game.table).run(film.frames()):
        if frame.t == 0:
            game.do("settings", settings={"deck": "standard"})
            game.do("profile", name="lid")
    assert (game.scores, game.state["profile"]) == ([8, 4], "lid")


def test_what_is_laid_during_a_hold_is_never_scored(film):
    game, first = Played(), film.truth["turns"][0]
    game.do("hold")
    for frame in Loop(game.table).run(film.frames()):
        if frame.t > first["until"] - 0.3:
            game.do("resume")
    assert ([event["event"] for event in game.events], game.scores) == (["turn", "turn"], [0, 8])


def test_a_turn_entered_by_hand_is_not_called_again(film):
    game, first = Played(), film.truth["turns"][0]
    for _ in Loop(game.table).run(film.frames()):
        if not game.events and len(game.table.view.cards) == 4:
            game.do("enter", hands=first["hands"])
    assert ([turn["by"] for turn in game.state["turns"]], game.scores) == (
        ["person", "camera", "camera"],
        [4, 8],
    )


def test_another_camera_can_be_chosen_and_a_bad_one_is_refused(film, referee_home):
    bare, laid = (as_jpeg(film.picture(t)) for t in (0, film.truth["turns"][0]["clear"]))
    with MjpegServer([bare]) as first, MjpegServer([laid]) as second:
        game = Played(camera=first.url, names=["Ada", "Ben"])
        loop, tape = Loop(game.table), Tape(game.table, None)
        with (
            closing(LiveCamera(game.table)) as live,
            in_the_background(game, loop.run(tape.keeping(live.frames(loop.start_afresh)))),
        ):
            game.do("settings", settings={"camera": "no such camera"})
            wait_for(lambda: game.state["notices"] and game.table.camera == first.url)
            game.do("settings", settings={"camera": second.url})
            wait_for(lambda: game.scores == [4, 0])
            clip = tape.save_clip()
    assert "Ada" not in clip.with_suffix(".json").read_text()
    assert clip.is_relative_to(referee_home)


def test_a_shown_recording_jumps_to_any_turn_and_plays_on_from_it(film, tmp_path):
    film.write(tmp_path / "game.avi")
    game = Played()
    loop = Loop(game.table)
    playback = Playback(game.table, loop, VideoFile(tmp_path / "game.avi"))
    game.do("pause")
    with in_the_background(game, loop.run(playback.frames(stay_seconds=600))):
        wait_for(lambda: len(game.state["playback"]["turns"]) == 3)
        assert game.table.view.frame.t == 0
        game.do("jump", index=1)
        wait_for(lambda: game.state["war"])
        game.do("play")
        wait_for(lambda: game.state["playback"]["ended"])
        assert game.scores == [4, 8]
        game.do("pause")
        game.do("jump", index=0)
        wait_for(lambda: game.scores == [4, 0])


def lying_still(film, seconds):
    picture = film.picture(film.truth["turns"][0]["clear"])
    return (Frame(tenth / 10, picture) for tenth in range(seconds * 10))


def test_a_person_can_name_the_card_that_is_asked_about(film):
    game = Played(up_to=9, names=["Ada", "Ben"])
    for _ in Loop(game.table).run(lying_still(film, 12)):
        if game.state["status"]["kind"] == "stray" and len(game.events) == 1:
            obey_line(game.table, game.table.keeper, "card 9")
    assert game.events[0]["message"].startswith("Ben's 10 is not in this game.")
    assert game.events[-1]["products"] == {"left": 56, "right": 45}


def test_the_last_turn_of_a_game_on_offer_does_not_begin_a_new_one(film):
    crashed, game = Played(), Played()
    crashed.see("7 8", "5 10")
    game.table.send(LastGame(crashed.history.actions))
    for _ in Loop(game.table).run(lying_still(film, 12)):
        pass
    assert [card.state for card in game.table.view.cards] == ["spent"] * 4
    game.do("resume_saved")
    assert (game.events, game.scores) == ([], [4, 0])


def test_a_card_laid_where_one_of_its_rank_lay_at_a_jump_is_called_at_once():
    """The demo's second turn puts an 8 in the place of the first turn's."""
    game, film = Played(), film_path("standard")
    loop = Loop(game.table)
    called = next(frame for frame in loop.run(VideoFile(film).frames()) if game.events)
    game.table.send(Rewind(list(game.history.actions), called.t))
    loop.start_afresh()
    for frame in takewhile(lambda frame: frame.t < 9.3, VideoFile(film).frames(start=called.t + 0.05)):
        loop.step(frame)
    assert [event["products"] for event in game.events[1:]] == [{"left": 24, "right": 24}]
