from base64 import b64encode

import pytest

from referee.io.clip import ClipBuffer
from referee.io.frame import Frame
from tests.support.videos import clock_picture, probe, write_clock_video

# Plays to the end, and gives the duration and the colour in the top left corner.
PLAY = """async source => {
    const video = Object.assign(document.createElement("video"), {src: source, muted: true});
    await video.play();
    await new Promise((resolve, reject) => Object.assign(video, {onended: resolve, onerror: reject}));
    const canvas = document.createElement("canvas").getContext("2d");
    canvas.drawImage(video, 0, 0);
    return [video.duration, [...canvas.getImageData(5, 5, 1, 1).data]];
}"""


def test_videos_and_clips_play_in_a_browser(browser, tmp_path):
    clip = ClipBuffer()
    for number in range(5):
        clip.add(Frame(7 + number / 10, clock_picture(number / 10)[:95, :159]))
    videos = [write_clock_video(tmp_path / f"a.{kind}", seconds=0.5) for kind in ("mp4", "mov", "webm")]
    videos.append(tmp_path / "clip.mp4")
    clip.save(videos[-1])
    with browser.new_page() as page:
        for video in videos:
            duration, colour = page.evaluate(
                PLAY, f"data:video/mp4;base64,{b64encode(video.read_bytes()).decode()}"
            )
            assert duration == pytest.approx(0.5, abs=0.01) and colour == pytest.approx(
                [230, 0, 0, 255], abs=8
            )
    for video in videos[0], videos[-1]:
        assert (probe(video)["codec_name"], probe(video)["pix_fmt"]) == ("h264", "yuv420p")
