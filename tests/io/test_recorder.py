import random
import shutil
from fractions import Fraction

import pytest

from referee.errors import RefereeError, UsageError
from referee.io.clip import ClipBuffer
from referee.io.frame import Frame
from referee.io.pacing import Pacer
from referee.io.recorder import Recorder
from referee.io.video import VideoFile
from referee.text import ENGLISH
from tests.support.videos import clock_picture, probe, time_shown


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
    video = VideoFile(path)
    replayed, slack = list(video.frames())[:ignoring_after], 0.0401 if path.suffix == ".avi" else 1e-6
    assert [f.t for f in replayed] == pytest.approx([f.t - frames[0].t for f in frames], abs=slack)
    assert [time_shown(frame.image) for frame in replayed] == [time_shown(frame.image) for frame in frames]
    return video


def record(path, frames):
    recorder = Recorder(path, pytest.fail)
    for frame in frames:
        recorder.add(frame)
    return recorder


@pytest.mark.parametrize("seed", range(3))
def test_replay_sees_the_very_frames_and_a_crash_loses_one_at_most(path, seed):
    frames = list(uneven_frames(seed))
    recorder = record(path, frames)
    crashed = shutil.copy(path, path.with_stem("crashed"))
    recorder.close()
    assert assert_replays_as(path, frames).warnings == []
    assert assert_replays_as(crashed, frames[:-1], ignoring_after=len(frames) - 1).warnings == []


def test_a_write_torn_in_a_picture_costs_only_the_end(path):
    recorder, frames, ends = Recorder(path, pytest.fail), list(uneven_frames(0)), []
    for frame in frames:
        recorder.add(frame)
        ends.append(path.stat().st_size)
    written, torn = path.read_bytes(), path.with_stem("torn")
    recorder.close()
    for whole in range(6, len(ends) - 1, 3):
        torn.write_bytes(written[: ends[whole + 1] - 300])  # the torn frame may still decode in part
        assert_replays_as(torn, frames[:whole], ignoring_after=whole)


@pytest.mark.parametrize("rate", [4, 7.5, 10])
def test_a_recording_states_its_rate_and_duration(path, rate):
    chance = random.Random(0)
    times = [round(5 + n / rate + chance.uniform(0, 0.004), 3) for n in range(round(4 * rate))]
    record(path, [Frame(t, clock_picture(1)) for t in times]).close()
    facts = probe(path)
    assert facts["duration"] == pytest.approx(4, abs=0.25)
    stated = 12.5 if path.suffix == ".avi" else rate  # AVI counts its empty slots too
    assert float(Fraction(facts["avg_frame_rate"])) == pytest.approx(stated, rel=0.06)
    assert float(Fraction(facts["r_frame_rate"])) == pytest.approx(stated, rel=0.06)


def test_a_long_gap_is_kept(path):
    frames = [Frame(t, clock_picture(1)) for t in (0, 900)]
    record(path, frames).close()
    assert_replays_as(path, frames)


def test_an_earlier_recording_is_never_overwritten(tmp_path):
    (tmp_path / "game.mkv").write_text("last week")
    with pytest.raises(RefereeError, match="already exists"):
        Recorder(tmp_path / "game.mkv", pytest.fail)
    assert (tmp_path / "game.mkv").read_text() == "last week"


@pytest.mark.parametrize("room", [0, 20_000])
def test_a_full_disk_warns_once(path, room):
    resource, warnings = pytest.importorskip("resource"), []
    recorder, limits = Recorder(path, warnings.append), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        for frame in uneven_frames(0):
            recorder.add(frame)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert len(warnings) == 1 and "too large" in ENGLISH.say(warnings[0]) and not recorder.recording


def test_a_recording_of_nothing_leaves_no_file(tmp_path):
    Recorder(tmp_path / "game.mkv", pytest.fail).close()
    assert not list(tmp_path.iterdir())


def test_a_name_that_is_no_video_is_refused(tmp_path):
    with pytest.raises(UsageError, match=r"\.mkv"):
        Recorder(tmp_path / "game.txt", pytest.fail)


def test_a_clip_is_the_last_seconds(tmp_path):
    clip, frames = ClipBuffer(seconds=2), list(uneven_frames(1))
    for frame in frames:
        clip.add(frame)
    last = [frame for frame in frames if frame.t >= frames[-1].t - 2]
    assert clip.save(tmp_path / "wrong call.mp4") == last[0].t
    assert_replays_as(tmp_path / "wrong call.mp4", last)


def test_an_empty_clip_says_so(tmp_path):
    with pytest.raises(RefereeError, match="nothing to save"):
        ClipBuffer().save(tmp_path / "clip.mp4")
