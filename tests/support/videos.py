"""Small pictures and videos whose content says which way is up and what the time is."""

import json
import subprocess
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from referee.io.encoding import video_writer
from referee.io.frame import Frame
from referee.io.recorder import Recorder
from tests.support.shared import program

WIDTH, HEIGHT = 160, 96


def clock_picture(t: float) -> np.ndarray:
    """Grey, with red in the top left corner and a white bar along the bottom that grows with `t` (to 4 s)."""
    image = np.full((HEIGHT, WIDTH, 3), 90, np.uint8)
    image[:24, :40] = (0, 0, 230)
    image[-24:, : round(t * 40)] = 240
    return image


def time_shown(image: np.ndarray) -> float:
    row = cv2.resize(image, (WIDTH, HEIGHT))[-12, :, 1]
    return np.count_nonzero(row > 165) / 40


def is_upright(image: np.ndarray) -> bool:
    blue, green, red = cv2.resize(image, (WIDTH, HEIGHT))[12, 20].tolist()
    return image.shape[1] > image.shape[0] and red > 180 and max(blue, green) < 60


def write_clock_video(path: Path, seconds: float = 3, rate: int = 30) -> Path:
    with video_writer(path, rate) as write:
        for number in range(round(seconds * rate)):
            write(number / rate, clock_picture(number / rate))
    return path


def record_jpegs(path: Path, jpegs: Iterable[bytes], rate: float, size: tuple[int, int]) -> Path:
    """The bytes go into the file unchecked, so they may be damaged."""
    recorder, blank = Recorder(path, print), np.zeros(size[::-1], np.uint8)
    for number, jpeg in enumerate(jpegs):
        recorder.add(Frame(number / rate, blank, source_jpeg=jpeg))
    recorder.close()
    return path


def probe(path: Path) -> dict:
    """What another program makes of a video: its first stream's facts, and the file's duration."""
    command = [program("ffprobe"), "-v", "error", "-of", "json", "-show_streams", "-show_format", path]
    facts = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return facts["streams"][0] | {"duration": float(facts["format"].get("duration", 0))}


def ffmpeg(*arguments: str | Path) -> None:
    subprocess.run([program("ffmpeg"), "-nostdin", "-y", "-loglevel", "error", *arguments], check=True)


def turn_by_metadata(source: Path, out: Path, degrees: int) -> None:
    """Copy an MP4, telling players to turn it clockwise. FFmpeg's own option for this differs by version."""
    cos, sin = {90: (0, 1), 180: (-1, 0), 270: (0, -1)}[degrees]
    data = bytearray(source.read_bytes())
    matrix = data.rindex(b"tkhd") + 44
    values = (cos << 16, sin << 16, 0, -sin << 16, cos << 16, 0)
    data[matrix : matrix + 24] = b"".join(value.to_bytes(4, "big", signed=True) for value in values)
    out.write_bytes(data)
