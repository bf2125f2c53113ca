import os
import random
import sys
import threading
from itertools import pairwise

import cv2
import pytest

from referee.errors import RefereeError
from referee.io.containers import stated_size
from referee.io.recorder import Reel
from referee.io.video import VideoFile
from tests.support.streams import as_jpeg
from tests.support.videos import (
    clock_picture,
    ffmpeg,
    is_upright,
    time_shown,
    turn_by_metadata,
    write_clock_video,
)

H264 = "-c:v libx264 -preset ultrafast -pix_fmt yuv420p -g 10"
HEVC = "-c:v libx265 -preset ultrafast -x265-params log-level=none"
VP9 = "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -pix_fmt yuv420p"
FORMS = {
    "h264.mp4": H264,
    "b-frames.mov": "-c:v libx264 -pix_fmt yuv420p -bf 3",
    "h264.mkv": H264,
    "h264.avi": H264,
    "hevc.mov": f"{HEVC} -pix_fmt yuv420p -tag:v hvc1",
    "hdr.mov": f"{HEVC} -pix_fmt yuv420p10le",
    "vp9.webm": VP9,
    "browser.webm": f"{VP9} -live 1",
    "fragments.mp4": f"{H264} -movflags frag_keyframe+empty_moov",
    "late-start.ts": f"{H264} -output_ts_offset 100",
    "sixty.mp4": f"-r 60 {H264}",
    "variable.mp4": f"-vf select='lt(t,1)+not(mod(n,4))' -vsync vfr {H264}",
    "with-sound.mp4": f"-f lavfi -i sine=d=5 {H264}",
    "Zoë's GAME 100%d 九.MP4": f"{H264} -f mp4",
}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return write_clock_video(tmp_path_factory.mktemp("video") / "clean.avi")


def assert_whole_and_timed(path):
    video = VideoFile(path)
    frames = list(video.frames())
    assert video.warnings == []
    assert frames[0].t == 0 and frames[-1].t > 2.8
    assert all(0.079 < later.t - earlier.t < 0.17 for earlier, later in pairwise(frames))
    assert all(is_upright(frame.image) for frame in frames)
    assert [time_shown(frame.image) for frame in frames] == pytest.approx([f.t for f in frames], abs=0.07)


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_pictures_at_the_same_times(clean, tmp_path, name):
    ffmpeg("-i", clean, *FORMS[name].split(), tmp_path / name)
    assert_whole_and_timed(tmp_path / name)
    assert stated_size(tmp_path / name) == (None if name.endswith(".ts") else (160, 96))


@pytest.mark.parametrize(
    ("degrees", "stored"), [(90, "transpose=2"), (180, "hflip,vflip"), (270, "transpose=1")]
)
def test_rotation_metadata_is_applied(clean, tmp_path, degrees, stored):
    ffmpeg("-i", clean, "-vf", stored, *H264.split(), tmp_path / "stored.mp4")
    turn_by_metadata(tmp_path / "stored.mp4", tmp_path / "phone.mp4", degrees)
    assert_whole_and_timed(tmp_path / "phone.mp4")


def test_4k_is_shrunk(clean, tmp_path):
    ffmpeg("-i", clean, "-frames:v", "2", "-s", "3840x2160", *H264.split(), tmp_path / "4k.mp4")
    (frame,) = VideoFile(tmp_path / "4k.mp4").frames()
    assert frame.image.shape == (1080, 1920, 3) and is_upright(frame.image)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows names that are not Unicode")
@pytest.mark.skipif(cv2.getVersionMajor() < 5, reason="older OpenCV takes names only as text")
def test_a_name_in_an_old_encoding_opens(clean, tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.avi")
    path.write_bytes(clean.read_bytes())
    assert_whole_and_timed(path)


def test_the_frames_between_do_not_change_which_are_refereed(clean):
    everything = list(VideoFile(clean).frames(between=True))
    assert len(everything) == 90
    assert [f.t for f in everything if not f.between] == [f.t for f in VideoFile(clean).frames()]


def test_starting_later_gives_the_rest_of_the_same_frames(clean):
    assert [f.t for f in VideoFile(clean).frames(start=2.65)] == [2.7, 2.8, 2.9]
    assert not list(VideoFile(clean).frames(start=9))


@pytest.mark.parametrize("name", ["cut.mp4", "fragments.mp4", "h264.mkv", "browser.webm", "h264.avi"])
def test_a_truncated_video_goes_as_far_as_it_can_and_warns(clean, tmp_path, name):
    path = tmp_path / name
    options = FORMS.get(name, f"{H264} -movflags faststart")
    ffmpeg("-i", clean, "-vf", "noise=alls=20:allf=t", *options.split(), path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    video = VideoFile(path)
    assert 1 < list(video.frames())[-1].t < 2.6
    assert len(video.warnings) == 1 and "cut short" in video.warnings[0]


def test_a_video_that_lost_its_index_says_so(clean, tmp_path):
    ffmpeg("-i", clean, *H264.split(), tmp_path / "a.mp4")
    data = (tmp_path / "a.mp4").read_bytes()
    pictures, index = data.index(b"mdat"), data.rindex(b"moov") - 4
    never_closed = data[: pictures - 4] + bytes(4) + data[pictures:index]  # a recorder's crash leaves this
    for content in (data[: index - 100], data[:index], data[: index + 50], never_closed):
        (tmp_path / "a.mp4").write_bytes(content)
        with pytest.raises(RefereeError, match="cut short before its index"):
            VideoFile(tmp_path / "a.mp4")


def test_sound_that_outlasts_the_picture_is_not_damage(clean, tmp_path):
    sound = "-f lavfi -i sine=d=9:r=8000:samples_per_frame=8 -c:a pcm_u8"
    ffmpeg("-i", clean, *sound.split(), *H264.split(), tmp_path / "a.mkv")
    assert_whole_and_timed(tmp_path / "a.mkv")


def test_damage_in_the_middle_is_not_the_end(tmp_path):
    pictures = [b"\0" * 500 if 10 <= n < 15 else as_jpeg(clock_picture(n / 10)) for n in range(30)]
    reel = Reel(".mkv", (160, 96))
    (tmp_path / "a.mkv").write_bytes(b"".join(reel.next(n / 10, jpeg) for n, jpeg in enumerate(pictures)))
    video = VideoFile(tmp_path / "a.mkv")
    assert [frame.t for frame in video.frames()] == [n / 10 for n in range(30) if not 10 <= n < 15]
    assert "damaged near 1.5 s" in video.warnings[0]


def test_time_goes_on_through_two_recordings_joined(clean, tmp_path):
    ffmpeg("-i", clean, *H264.split(), tmp_path / "a.ts")
    (tmp_path / "joined.ts").write_bytes((tmp_path / "a.ts").read_bytes() * 2)
    times = [frame.t for frame in VideoFile(tmp_path / "joined.ts").frames()]
    assert times == sorted(set(times)) and times[-1] == pytest.approx(5.9, abs=0.15)


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("empty.mp4", b"", "is empty"),
        ("notes.txt", "Zoë won\n".encode() * 900, "not a video"),
        ("notes.txt", "Zoë won\n".encode("utf-16") * 900, "not a video"),
        ("list.m3u8", b"#EXTM3U\n#EXTINF:1,\nother.ts\n", "not a video"),
        ("noise.mp4", random.Random(0).randbytes(20_000), "not a video"),
        ("stub.mkv", Reel(".mkv", (160, 96)).next(0, b"\0")[:80], "before its first picture"),
        ("table.jpg", as_jpeg(clock_picture(0)), "referee read"),
        *(
            (f"huge{suffix}", Reel(suffix, (16_000, 16_000)).next(0, b"\0"), "limit is 8K")
            for suffix in (".mkv", ".mp4", ".avi")
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_usable_video_is_refused_in_one_line(tmp_path, capfd, name, content, says):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(RefereeError, match=says):
        list(VideoFile(tmp_path / name).frames())
    assert capfd.readouterr().err == ""


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(RefereeError, match="There is no file"):
        VideoFile(tmp_path / "gone.mp4")
    with pytest.raises(RefereeError, match="is a folder"):
        VideoFile(tmp_path)


def test_random_damage_never_escapes_as_anything_but_one_line(clean, tmp_path):
    for seed in range(25):
        chance, data = random.Random(seed), bytearray(clean.read_bytes())
        for _ in range(20):
            data[int(chance.random() ** 3 * len(data))] = chance.randrange(256)
        (tmp_path / "a.avi").write_bytes(data[: chance.randrange(1, len(data))])
        try:
            times = [frame.t for frame in VideoFile(tmp_path / "a.avi").frames()]
        except RefereeError as error:
            assert "\n" not in str(error)
        else:
            assert times == sorted(set(times))


def test_stopping_early_ends_the_decoder(clean):
    before = set(threading.enumerate())
    frames = VideoFile(clean).frames()
    next(frames)
    frames.close()
    assert set(threading.enumerate()) <= before
