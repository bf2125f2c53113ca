import pytest

from referee.errors import RefereeError, UsageError
from referee.io.encoding import video_writer
from referee.io.video import VideoFile
from tests.support.videos import clock_picture, probe, time_shown


@pytest.mark.parametrize("name", ["a.mp4", "Zoë.MOV", "a.mkv", "a.webm", "a.avi"])
def test_a_written_video_keeps_uneven_timing(tmp_path, capfd, name):
    with video_writer(tmp_path / name, rate=10) as write:
        for t in (0, 0.1, 1.0, 1.5):
            write(t, clock_picture(t)[1:])
    frames = list(VideoFile(tmp_path / name).frames())
    assert [frame.t for frame in frames] == [0, 0.1, 1.0, 1.5]
    assert [time_shown(frame.image) for frame in frames] == pytest.approx([0, 0.1, 1.0, 1.5], abs=0.03)
    assert frames[0].image[5, 5].tolist() == pytest.approx([0, 0, 230], abs=8)
    assert probe(tmp_path / name)["duration"] == pytest.approx(1.6, abs=0.01)
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert capfd.readouterr().err == ""


def test_a_failure_leaves_the_old_file_as_it_was(tmp_path):
    (tmp_path / "a.mp4").write_text("old")
    with pytest.raises(KeyError), video_writer(tmp_path / "a.mp4") as write:
        write(0, clock_picture(0))
        raise KeyError
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_bad_name_or_place_is_refused_before_any_work(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UsageError, match=r"\.mp4"), video_writer(tmp_path / "a.txt"):
        pytest.fail("began")
    with pytest.raises(RefereeError, match="Cannot write"), video_writer(tmp_path / "file" / "a.mp4"):
        pytest.fail("began")
