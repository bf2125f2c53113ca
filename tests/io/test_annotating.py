import numpy as np
import pytest

from referee.errors import RefereeError, UsageError
from referee.io.drawing import Annotation, annotate
from referee.io.video import VideoFile
from referee.io.video_writer import video_writer
from tests.support.videos import clock_picture, time_shown

CARD = [(200, 100), (300, 100), (300, 240), (200, 240)]


def test_a_card_is_outlined_and_labelled_without_hiding_it():
    table = np.zeros((360, 640, 3), np.uint8)
    drawn = annotate(table, [Annotation(CARD, "Q")], ["7 × 8 = 56"]).any(axis=2)
    assert not table.any()
    assert drawn[170, 200] and drawn[90, 250] and drawn[345, 320]
    assert not drawn[105:235, 205:295].any()


@pytest.mark.parametrize("shape", [(1, 1), (9, 700), (360, 640)])
def test_any_text_and_any_place_fit_any_picture(shape):
    marks = [
        Annotation([(x + shift, y + shift) for x, y in CARD], "JOKER", "problem") for shift in (-900, 0, 900)
    ]
    drawn = annotate(np.zeros((*shape, 3), np.uint8), marks, ["Zoë\n九 \x00" * 40, "", "مريم"])
    assert drawn.shape == (*shape, 3) and drawn.any()


@pytest.mark.parametrize("name", ["a.mp4", "Zoë.MOV", "a.mkv", "a.webm", "a.avi"])
def test_a_written_video_keeps_uneven_timing(tmp_path, capfd, name):
    with video_writer(tmp_path / name, rate=10) as write:
        for t in (0, 0.1, 1.0, 1.5):
            write(t, clock_picture(t)[1:])
    shown = [time_shown(frame.image) for frame in VideoFile(tmp_path / name).frames()]
    assert shown == pytest.approx([0] + [0.1] * 9 + [1.0] * 5 + [1.5], abs=0.03)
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
