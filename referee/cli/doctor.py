"""`referee doctor`: what works and what does not, in a form to paste into a bug report.

Each check runs even if the others fail, so each imports what it is checking.
"""

import argparse
import os
import platform
import re
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from importlib import import_module, metadata
from itertools import islice
from pathlib import Path
from typing import Literal

from referee.errors import RefereeError, UsageError
from referee.io.opencv import load_opencv
from referee.storage import config_folder, data_folder
from referee.text import ENGLISH
from referee.ui.console import with_way_out

Finding = tuple[Literal["ok", "note", "FAULT"], str]
_WATCH_SECONDS = 3.0  # long enough for a black or frozen picture to be noticed
_SLOW_READING = 250  # milliseconds a frame, past which a call takes over a second
_FRAMES_TO_TIME = 12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--camera", metavar="N|URL", help="the camera to try (default: the first that works)")


def run(args: argparse.Namespace) -> int:
    verdicts = [
        _tell("machine", lambda: ("ok", describe_machine()), needs_opencv=False),
        _tell("install", _check_install, needs_opencv=False),
        _tell("OpenCV", lambda: ("ok", import_module("cv2").__version__)),
        _tell("video", _check_video),
        _tell("models", _check_models),
        _tell("settings", lambda: _check_folder(config_folder()), needs_opencv=False),
        _tell("games", lambda: _check_folder(data_folder()), needs_opencv=False),
        _tell("speed", _check_speed),
        _tell("camera", _check_webcams if args.camera is None else lambda: _check_camera(args.camera)),
    ]
    return int("FAULT" in verdicts)


def _tell(topic: str, check: Callable[[], Finding], needs_opencv: bool = True) -> str:
    try:
        if needs_opencv:
            load_opencv()
        verdict, text = check()
    except UsageError:
        raise
    except RefereeError as error:
        verdict, text = "FAULT", ENGLISH.say(with_way_out(error.phrase))
    except Exception as error:  # a broken install can fail in any way, and this is where it is told
        verdict, text = "FAULT", ENGLISH("doctor.broken", kind=type(error).__name__, cause=error)
    # The home folder holds a person's name. Path.home would raise where there is none.
    if len(home := os.path.expanduser("~")) > 1:  # noqa: PTH111
        text = text.replace(home + os.sep, "~" + os.sep)
    print(f"{verdict:6}{topic:10}{' '.join(text.split())}", flush=True)
    return verdict


def describe_machine() -> str:
    processor = platform.processor() or platform.machine()
    with suppress(OSError, IndexError):
        processor = re.findall(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text(encoding="utf-8"))[0]
    system, python = platform.platform(terse=True).partition("-with")[0], platform.python_version()
    return ENGLISH("doctor.machine", system=system, processor=processor, cores=os.cpu_count(), python=python)


def _check_install() -> Finding:
    required = [line for line in metadata.requires("referee") or [] if "extra ==" not in line]
    names = {re.split(r"[^\w.-]", line)[0]: ";" not in line for line in ["referee", *required]}
    versions = {name: found.version for name in names for found in metadata.distributions(name=name)}
    found = ", ".join(f"{name} {version}" for name, version in versions.items())
    # Some depend on the system, and a later check fails without them.
    missing = ", ".join(
        name for name, always_needed in names.items() if always_needed and name not in versions
    )
    return ("FAULT", ENGLISH("doctor.missing", missing=missing, found=found)) if missing else ("ok", found)


def _check_video() -> Finding:
    from referee.io.encoding import video_writer
    from referee.io.video import VideoFile

    with tempfile.TemporaryDirectory() as folder:
        with video_writer(path := Path(folder, "test.mp4")) as write:
            write(0, import_module("numpy").zeros((64, 64, 3), "uint8"))
        list(VideoFile(path).frames())
    return "ok", ENGLISH("doctor.video")


def _check_models() -> Finding:
    from referee.reader import networks

    networks.check_models()
    return "ok", ", ".join(f"{name} {networks.manifest().sha256[name][:8]}" for name in networks.NAMES)


def _check_folder(folder: Path) -> Finding:
    try:
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        return "note", ENGLISH("doctor.unwritable", folder=folder, cause=error.strerror)
    return "ok", str(folder)


def _check_speed() -> Finding:
    from referee.demo import film_path
    from referee.io.video import VideoFile
    from referee.reader.reader import CardReader

    reader, seconds, cards = CardReader("standard"), [], 0
    with closing(VideoFile(film_path("standard")).frames(per_second=0.8)) as frames:
        for frame in list(islice(frames, _FRAMES_TO_TIME)):
            start = time.perf_counter()
            cards += sum(card.rank is not None for card in reader.read(frame.image).cards)
            seconds.append(time.perf_counter() - start)
    ms = 1000 * sorted(seconds)[len(seconds) // 2]
    verdict: Literal["ok", "note", "FAULT"] = "FAULT" if not cards else "note" if ms > _SLOW_READING else "ok"
    return verdict, ENGLISH(f"doctor.speed.{verdict}", ms=ms)


def _check_webcams() -> Finding:
    """Having none is no fault."""
    from referee.io.webcams import list_webcams

    listing = "; ".join(map(str, attached := list_webcams()))
    for camera in (camera for camera in attached if camera.size):
        verdict, text = _check_camera(str(camera.number))
        return verdict, ENGLISH("doctor.camera.attached", finding=text, cameras=listing)
    return "note", f"{listing} {ENGLISH('camera.browser')}" if listing else ENGLISH("doctor.camera.none")


def _check_camera(source: str) -> Finding:
    from referee.io.camera import Camera

    times, height, width = [], 0, 0
    with Camera(source, per_second=1000) as camera:
        while camera.now < _WATCH_SECONDS:
            if frame := camera.read():
                times.append(frame.t)
                height, width = frame.image.shape[:2]
        fault = camera.trouble.kind if camera.trouble else "missing" if len(times) < 2 else None
    if fault:
        return "FAULT", ENGLISH("doctor.camera.no_picture", name=camera.name, fault=fault)
    rate = (len(times) - 1) / (times[-1] - times[0])
    kind = "small" if min(width, height) < 720 else "slow" if rate < 7 else "fine"
    text = ENGLISH(f"doctor.camera.{kind}", name=camera.name, width=width, height=height, rate=rate)
    return "ok" if kind == "fine" else "note", text
