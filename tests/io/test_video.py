import os
import random
import sys
import threading
from itertools import pairwise

import numpy as np
import pillow_heif
import pytest
from PIL import Image

from referee.errors import RefereeError
from referee.io.photos import save_photo
from referee.io.video import VideoFile
from referee.text import ENGLISH
from tests.support.shared import FIXTURES
from tests.support.streams import MjpegServer, as_jpeg
from tests.support.videos import (
    clock_picture,
    ffmpeg,
    is_upright,
    record_jpegs,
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
    "b-frames.avi": "-c:v libx264 -pix_fmt yuv420p -bf 3",
    "divx.avi": "-c:v mpeg4 -bf 2 -q:v 2",
    "raw.h264": "-c:v libx264 -pix_fmt yuv420p -bf 3",
    "raw.y4m": "-pix_fmt yuv420p",
    "odd.webm": f"-vf scale=161:97 {VP9}",
    "latin-title.mov": f"-metadata title=caf\udce9 {H264}",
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


@pytest.mark.parametrize(
    ("degrees", "stored"), [(90, "transpose=2"), (180, "hflip,vflip"), (270, "transpose=1")]
)
def test_rotation_metadata_is_applied(clean, tmp_path, degrees, stored):
    ffmpeg("-i", clean, "-vf", stored, *H264.split(), tmp_path / "stored.mp4")
    turn_by_metadata(tmp_path / "stored.mp4", tmp_path / "phone.mp4", degrees)
    assert_whole_and_timed(tmp_path / "phone.mp4")


@pytest.mark.parametrize("transfer", ["arib-std-b67", "smpte2084"])
def test_hdr_comes_out_in_ordinary_colours(tmp_path, transfer):
    table = np.full((64, 64, 3), (130, 170, 200), np.uint8)
    save_photo(tmp_path / "table.png", table)
    to_hdr = f"zscale=tin=bt709:pin=bt709:t={transfer}:m=bt2020nc:p=bt2020:npl=203,format=yuv420p10le"
    tags = f"-color_primaries bt2020 -color_trc {transfer} -colorspace bt2020nc"
    ffmpeg("-i", tmp_path / "table.png", "-vf", to_hdr, *HEVC.split(), *tags.split(), tmp_path / "a.mov")
    (frame,) = VideoFile(tmp_path / "a.mov").frames()
    assert frame.image[32, 32].tolist() == pytest.approx(table[32, 32].tolist(), abs=10)


def test_4k_is_shrunk(clean, tmp_path):
    ffmpeg("-i", clean, "-frames:v", "2", "-s", "3840x2160", *H264.split(), tmp_path / "4k.mp4")
    (frame,) = VideoFile(tmp_path / "4k.mp4").frames()
    assert frame.image.shape == (1080, 1920, 3) and is_upright(frame.image)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows names that are not Unicode")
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
    assert len(video.warnings) == 1 and "cut short" in ENGLISH.say(video.warnings[0])


def test_a_video_that_lost_its_index_says_so(clean, tmp_path):
    ffmpeg("-i", clean, *H264.split(), tmp_path / "a.mp4")
    data = (tmp_path / "a.mp4").read_bytes()
    pictures, index = data.index(b"mdat"), data.rindex(b"moov") - 4
    never_closed = data[: pictures - 4] + bytes(4) + data[pictures:index]  # a recorder's crash leaves this
    for content in (data[: index - 100], data[:index], data[: index + 50], never_closed):
        (tmp_path / "a.mp4").write_bytes(content)
        with pytest.raises(RefereeError, match="cut short before its index"):
            VideoFile(tmp_path / "a.mp4")


def test_sound_alone_is_not_a_video(tmp_path):
    ffmpeg("-f", "lavfi", "-i", "sine=d=1", tmp_path / "a.m4a")
    with pytest.raises(RefereeError, match="not a video"):
        VideoFile(tmp_path / "a.m4a")


def test_sound_that_outlasts_the_picture_is_not_damage(clean, tmp_path):
    sound = "-f lavfi -i sine=d=9:r=8000:samples_per_frame=8 -c:a pcm_u8"
    ffmpeg("-i", clean, *sound.split(), *H264.split(), tmp_path / "a.mkv")
    assert_whole_and_timed(tmp_path / "a.mkv")


def test_damage_in_the_middle_is_not_the_end(tmp_path):
    pictures = [b"\0" * 500 if 10 <= n < 15 else as_jpeg(clock_picture(n / 10)) for n in range(30)]
    video = VideoFile(record_jpegs(tmp_path / "a.mkv", pictures, 10, (160, 96)))
    assert [frame.t for frame in video.frames()] == [n / 10 for n in range(30) if not 10 <= n < 15]
    assert "damaged near 1.5 s" in ENGLISH.say(video.warnings[0])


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
        ("stub.mkv", (FIXTURES / "recording-0.1.mkv").read_bytes()[:80], "before its first picture"),
        ("table.jpg", as_jpeg(clock_picture(0)), "referee read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_usable_video_is_refused_in_one_line(tmp_path, capfd, name, content, says):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(RefereeError, match=says):
        list(VideoFile(tmp_path / name).frames())
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("name", ["a.mkv", "a.mp4", "a.avi"])
def test_a_huge_picture_is_refused_from_its_header(tmp_path, name):
    jpeg = as_jpeg(clock_picture(0)).replace(b"\x08\x00\x60\x00\xa0", b"\x08" + (9000).to_bytes(2, "big") * 2)
    with pytest.raises(RefereeError, match="9000 × 9000, and the limit is 8K"):
        VideoFile(record_jpegs(tmp_path / name, [jpeg], 10, (9000, 9000)))


@pytest.mark.parametrize("name", ["a.png", "a.webp", "a.heic", "a.avif", "a.tif"])
def test_a_photo_is_sent_to_the_command_that_reads_it(tmp_path, name):
    pillow_heif.register_heif_opener()
    Image.fromarray(clock_picture(0)).save(tmp_path / name)
    with pytest.raises(RefereeError, match="referee read"):
        VideoFile(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{url}.ts\n#EXT-X-ENDLIST\n"),
        ("list.mp4", "ffconcat version 1.0\nfile {url}\n"),
        ("local.mp4", "ffconcat version 1.0\nfile other.avi\n"),
    ],
)
def test_a_playlist_leads_nowhere(tmp_path, name, text):
    write_clock_video(tmp_path / "other.avi", seconds=0.2)
    with MjpegServer([as_jpeg(clock_picture(0))]) as server:
        (tmp_path / name).write_text(text.format(url=server.url))
        with pytest.raises(RefereeError, match="not a video"):
            VideoFile(tmp_path / name)
    assert server.connections == 0


@pytest.mark.parametrize("suffix", [".mkv", ".mp4", ".avi"])
def test_a_recording_of_the_first_release_replays_whole(suffix):
    video = VideoFile(FIXTURES / f"recording-0.1{suffix}")
    frames = list(video.frames())
    assert [frame.t for frame in frames] == [0, 0.101, 0.198, 0.3, 0.634, 0.731]
    assert [time_shown(frame.image) for frame in frames] == pytest.approx([f.t for f in frames], abs=0.03)
    assert video.warnings == [] and video.rate == pytest.approx(10, abs=0.2)


def test_the_rate_is_the_one_seen_whatever_the_file_states(clean, tmp_path):
    ffmpeg("-i", clean, "-vf", "select='not(mod(n,30))'", "-vsync", "vfr", *H264.split(), tmp_path / "a.mkv")
    video = VideoFile(tmp_path / "a.mkv")
    assert video.rate == 30
    assert len(list(video.frames())) == 3 and video.rate == 1


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(RefereeError, match="There is no file"):
        VideoFile(tmp_path / "gone.mp4")
    with pytest.raises(RefereeError, match="is a folder"):
        VideoFile(tmp_path)


@pytest.mark.parametrize("name", ["h264.avi", "b-frames.mov", "fragments.mp4", "vp9.webm", "late-start.ts"])
def test_random_damage_never_escapes_as_anything_but_one_line(clean, tmp_path, capfd, name):
    ffmpeg("-i", clean, *FORMS[name].split(), tmp_path / name)
    for seed in range(25):
        chance, data = random.Random(seed), bytearray((tmp_path / name).read_bytes())
        for _ in range(20):
            data[int(chance.random() ** 3 * len(data))] = chance.randrange(256)
        (tmp_path / "damaged").write_bytes(data[: chance.randrange(1, 2 * len(data))])
        try:
            times = [frame.t for frame in VideoFile(tmp_path / "damaged").frames()]
        except RefereeError as error:
            assert "\n" not in str(error)
        else:
            assert times == sorted(set(times))
    assert capfd.readouterr().err == ""


def test_stopping_early_ends_the_decoder(clean):
    before = set(threading.enumerate())
    frames = VideoFile(clean).frames()
    next(frames)
    frames.close()
    assert set(threading.enumerate()) <= before
