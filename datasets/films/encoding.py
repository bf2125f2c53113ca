"""Writes frames as a video file."""

import shutil
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from referee.io.frame import Frame


def encode(
    frames: Iterable[Frame], path: Path, size: tuple[int, int], fps: float, small: bool = False
) -> None:
    """An .avi is MJPEG. An .mp4 is H.264 where ffmpeg is installed, which OpenCV's wheel cannot write."""
    pictures = _evenly_spaced(frames, fps)
    ffmpeg = shutil.which("ffmpeg")
    if path.suffix == ".avi" or ffmpeg is None:
        codec = "MJPG" if path.suffix == ".avi" else "mp4v"
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), fps, size)
        if not writer.isOpened():
            raise OSError(f"cannot write {path}")
        for picture in pictures:
            writer.write(picture)
        writer.release()
        return
    source = f"-v error -y -f rawvideo -pix_fmt yuv420p -s {size[0]}x{size[1]} -r {fps} -i -"
    effort = "-preset medium -crf 27 -g 600" if small else "-preset superfast -crf 23"
    target = f"-c:v libx264 {effort} -movflags +faststart"
    with subprocess.Popen([ffmpeg, *source.split(), *target.split(), path], stdin=subprocess.PIPE) as encoder:
        assert encoder.stdin
        for picture in pictures:
            encoder.stdin.write(cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())
    if encoder.returncode:
        raise OSError(f"ffmpeg could not write {path}")


def _evenly_spaced(frames: Iterable[Frame], fps: float) -> Iterator[np.ndarray]:
    """Holds the last picture over dropped frames, as a recorder does."""
    written, last = 0, None
    for frame in frames:
        while last is not None and written < round(frame.t * fps):
            yield last
            written += 1
        yield (last := frame.image)
        written += 1
