"""Checks of the install, the models, the camera and the speed. Each runs even if the others fail."""

import os
import platform
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from importlib import import_module, metadata
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from referee import storage
from referee.errors import RefereeError, UsageError
from referee.io.opencv import load_opencv

Verdict = Literal["ok", "note", "FAULT"]
_WATCH_SECONDS = 3.0  # long enough for a black or frozen picture to be noticed
_SLOW_READING = 0.25  # seconds a frame, past which a call takes over a second
_DEMO_SECONDS = 12
_NEEDING_OPENCV = ("OpenCV", "video", "models", "speed", "camera")  # their imports may be what is broken


class Finding(NamedTuple):
    topic: str
    verdict: Verdict
    text: str


def examine(camera: str | None = None) -> Iterator[Finding]:
    """With no `camera`, the first webcam that works is tried, and having none is no fault."""
    checks: dict[str, Callable[[], tuple[Verdict, str]]] = {
        "machine": lambda: ("ok", describe_machine()),
        "install": _check_install,
        "OpenCV": lambda: ("ok", import_module("cv2").__version__),
        "video": _check_video,
        "models": _check_models,
        "settings": partial(_check_folder, storage.config_folder()),
        "games": partial(_check_folder, storage.data_folder()),
        "speed": _check_speed,
        "camera": _check_webcams if camera is None else partial(_check_camera, camera),
    }
    for topic, check in checks.items():
        try:
            if topic in _NEEDING_OPENCV:
                load_opencv()
            verdict, text = check()
        except UsageError:
            raise
        except RefereeError as error:
            verdict, text = "FAULT", str(error)
        except Exception as error:  # a broken install can fail in any way, and this is where it is told
            verdict, text = "FAULT", f"{type(error).__name__}: {error}. Install referee again."
        yield Finding(topic, verdict, _without_home(" ".join(text.split())))


def describe_machine() -> str:
    processor = platform.processor() or platform.machine()
    with suppress(OSError, IndexError):
        processor = re.findall(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text(encoding="utf-8"))[0]
    system = platform.platform(terse=True).partition("-with")[0]
    return f"{system}, {processor}, {os.cpu_count()} cores, Python {platform.python_version()}"


def _check_install() -> tuple[Verdict, str]:
    required = [line for line in metadata.requires("referee") or [] if "extra ==" not in line]
    names = {re.split(r"[^\w.-]", line)[0]: ";" not in line for line in ["referee", *required]}
    versions, missing = [], []
    for name, always_needed in names.items():
        try:
            versions.append(f"{name} {metadata.version(name)}")
        except metadata.PackageNotFoundError:
            if always_needed:  # the others depend on the system, and a later check fails without them
                missing.append(name)
    if missing:
        return "FAULT", f"Missing: {', '.join(missing)}. Install referee again. Found: {', '.join(versions)}"
    return "ok", ", ".join(versions)


def _check_video() -> tuple[Verdict, str]:
    """Writes a moment of H.264 and reads it back."""
    import numpy as np

    from referee.io.video import VideoFile
    from referee.io.video_writer import video_writer

    with tempfile.TemporaryDirectory() as folder:
        with video_writer(Path(folder, "test.mp4")) as write:
            write(0, np.zeros((64, 64, 3), np.uint8))
        list(VideoFile(Path(folder, "test.mp4")).frames())
    return "ok", "PyAV writes and reads H.264"


def _check_models() -> tuple[Verdict, str]:
    from referee.reader import networks

    networks.check_models()
    return "ok", ", ".join(f"{name} {networks.checksum(name)[:8]}" for name in networks.NAMES)


def _check_folder(folder: Path) -> tuple[Verdict, str]:
    try:
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        remedy = f"Set {storage.HOME_VARIABLE} to a folder of your own."
        return "note", f"Nothing can be saved in {folder}: {error.strerror}. {remedy}"
    return "ok", str(folder)


def _check_speed() -> tuple[Verdict, str]:
    from referee.demo import film_path
    from referee.io.video import VideoFile
    from referee.reader.reader import CardReader

    reader, seconds, cards = CardReader("standard"), [], 0
    with closing(VideoFile(film_path("standard")).frames(per_second=0.8)) as frames:
        images = [frame.image for frame in islice(frames, _DEMO_SECONDS)]
    for image in images:
        start = time.perf_counter()
        cards += sum(card.rank is not None for card in reader.read(image).cards)
        seconds.append(time.perf_counter() - start)
    if not cards:
        return "FAULT", "No card was read in the demo film. Install referee again."
    typical = sorted(seconds)[len(seconds) // 2]
    text = f"{typical * 1000:.0f} ms to read a 720p frame"
    if typical > _SLOW_READING:
        return "note", f"{text}, so calls will come late. Close other programs, and plug the laptop in."
    return "ok", text


def _check_webcams() -> tuple[Verdict, str]:
    from referee.io.webcams import list_webcams

    attached = list_webcams()
    listing = "; ".join(map(str, attached))
    working = next((camera for camera in attached if camera.size), None)
    if working is None:
        return "note", listing or "None is attached. For a phone, try `referee doctor --camera ADDRESS`."
    verdict, text = _check_camera(str(working.number))
    return verdict, f"{text} Attached: {listing}"


def _check_camera(source: str) -> tuple[Verdict, str]:
    from referee.io.camera import Camera

    times, shape = [], (0, 0)
    with Camera(source, per_second=1000) as camera:
        while camera.now < _WATCH_SECONDS:
            if frame := camera.read():
                times.append(frame.t)
                shape = frame.image.shape[:2]
        trouble = camera.trouble
    if trouble or len(times) < 2:
        return "FAULT", f"{camera.name} opened, but its picture is {trouble.kind if trouble else 'missing'}."
    rate = (len(times) - 1) / (times[-1] - times[0])
    text = f"{camera.name} gives {shape[1]} × {shape[0]} at {rate:.0f} frames a second."
    if min(shape) < 720:
        return "note", f"{text} That is under 720p, so bring it close to the cards."
    if rate < 7:
        return "note", f"{text} That is slow: add light, or move a phone nearer the Wi-Fi."
    return "ok", text


def _without_home(text: str) -> str:
    """The findings are pasted into public reports, and the home folder holds a person's name."""
    home = os.path.expanduser("~")  # noqa: PTH111  (Path.home raises where there is none)
    return text.replace(home + os.sep, "~" + os.sep) if len(home) > 1 else text
