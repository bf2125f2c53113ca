import errno
import json
import random

import pytest

from referee.errors import RefereeError, UsageError
from referee.io.containers import is_cut_short
from referee.io.frame import Frame
from referee.io.pacing import Pacer
from referee.io.recorder import ClipBuffer, Recorder
from referee.io.video import VideoFile
from tests.support.videos import clock_picture, time_shown


@pytest.fixture(params=["game.mkv", "game.MP4", "game.mov", "game.avi"])
def path(tmp_path, request):
    return tmp_path / request.param


def uneven_frames(seed):
    """As a busy computer sees a camera: picked from jittery arrivals, with some dropped."""
    chance, pacer, t = random.Random(seed), Pacer(), 0.3
    while (t := round(t + chance.choice([0.02, 0.033, 0.04, 0.2]) * chance.uniform(0.8, 1.2), 3)) < 4:
        if pacer.picks(t) and chance.random() < 0.9:
            yield Frame(t, clock_picture(t))


def assert_replays_as(path, frames, ignoring_after=None):
    replayed = list(VideoFile(path).frames())[:ignoring_after]
    assert [frame.t for frame in replayed] == [round(frame.t - frames[0].t, 3) for frame in frames]
    assert [time_shown(frame.image) for frame in replayed] == [time_shown(frame.image) for frame in frames]


@pytest.mark.parametrize("seed", range(5))
def test_replay_sees_the_very_frames_of_a_recording_that_was_never_closed(path, seed):
    recorder, frames = Recorder(path, pytest.fail), list(uneven_frames(seed))
    for frame in frames:
        recorder.add(frame)
    assert_replays_as(recorder.path, frames)
    assert not is_cut_short(recorder.path)
    recorder.close()


def test_a_write_torn_anywhere_costs_one_frame(path, tmp_path):
    recorder, frames, ends = Recorder(path, pytest.fail), list(uneven_frames(0)), []
    for frame in frames:
        recorder.add(frame)
        ends.append(recorder.path.stat().st_size)
    recorder.close()
    for cut in random.Random(0).sample(range(ends[1], ends[-1]), 15):
        (tmp_path / "torn").write_bytes(path.read_bytes()[:cut])
        whole = sum(end <= cut for end in ends)  # the torn frame may still decode in part
        assert_replays_as(tmp_path / "torn", frames[:whole], ignoring_after=whole)


def test_a_long_gap_is_kept(path):
    recorder, frames = (
        Recorder(path, pytest.fail),
        [Frame(t, clock_picture(1)) for t in (0, 900)],
    )
    for frame in frames:
        recorder.add(frame)
    recorder.close()
    assert_replays_as(recorder.path, frames)


def test_an_earlier_recording_is_never_overwritten(tmp_path):
    (tmp_path / "game.mkv").write_text("last week")
    with pytest.raises(RefereeError, match="already exists"):
        Recorder(tmp_path / "game.mkv", pytest.fail)
    assert (tmp_path / "game.mkv").read_text() == "last week"


def test_a_full_disk_warns_once(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    warnings = []
    recorder = Recorder(tmp_path / "game.mkv", warnings.append)
    monkeypatch.setattr("referee.io.recorder.Reel.next", full)
    for frame in uneven_frames(0):
        recorder.add(frame)
    assert len(warnings) == 1 and "No space" in warnings[0] and not recorder.recording


def test_a_recording_of_nothing_leaves_no_file(tmp_path):
    Recorder(tmp_path / "game.mkv", pytest.fail).close()
    assert not list(tmp_path.iterdir())


def test_a_name_that_is_no_video_is_refused(tmp_path):
    with pytest.raises(UsageError, match=r"\.mkv"):
        Recorder(tmp_path / "game.txt", pytest.fail)


def test_a_clip_is_the_last_seconds_with_what_was_read(tmp_path):
    clip, frames = ClipBuffer(seconds=2), list(uneven_frames(1))
    for frame in frames:
        clip.add(frame)
    video = clip.save(tmp_path / "wrong call", {"turn": 3})
    last = [frame for frame in frames if frame.t >= frames[-1].t - 2]
    assert_replays_as(video, last)
    notes = json.loads(video.with_suffix(".json").read_text())
    assert notes == {"format": 1, "starts_at": last[0].t, "ends_at": last[-1].t, "notes": {"turn": 3}}


def test_an_empty_clip_says_so(tmp_path):
    with pytest.raises(RefereeError, match="nothing to save"):
        ClipBuffer().save(tmp_path / "clip", {})
