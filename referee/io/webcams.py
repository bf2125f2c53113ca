"""Cameras attached to this computer."""

import os
import sys
import threading
import time
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from referee.errors import RefereeError
from referee.io.feed import CaptureFeed, Feed
from referee.io.health import is_black
from referee.io.opencv import muted_on_macos
from referee.messages.phrase import Phrase
from referee.text import ENGLISH

_SYSTEM: str = sys.platform
_LINUX_DEVICES, _LINUX_NAMES = Path("/dev"), Path("/sys/class/video4linux")
_NUMBERS_TO_TRY = 6
_BLACK_FRAMES_AT_FIRST = 30
_PERMISSION_SECONDS = 20
# DirectShow opens at once, where Windows' default can take many seconds.
_BACK_ENDS = {
    "linux": (cv2.CAP_V4L2,),
    "win32": (cv2.CAP_DSHOW, cv2.CAP_MSMF),
    "darwin": (cv2.CAP_AVFOUNDATION,),
}
# Unasked, most webcams give 640 × 480, and many give 720p at full rate only as MJPG.
_FORMAT = [(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))]
_SIZE = [(cv2.CAP_PROP_FRAME_WIDTH, 1280), (cv2.CAP_PROP_FRAME_HEIGHT, 720)]
_RATE = [(cv2.CAP_PROP_FPS, 30)]


@dataclass(frozen=True)
class Attached:
    number: int
    name: str  # empty where the system does not tell
    picture: np.ndarray | None = field(compare=False, repr=False)
    problem: Phrase | None = None  # why there is no picture

    @property
    def size(self) -> tuple[int, int] | None:
        return None if self.picture is None else (self.picture.shape[1], self.picture.shape[0])

    def __str__(self) -> str:
        state = "{} × {}".format(*self.size) if self.size else self.problem and ENGLISH.say(self.problem)
        return f"{self.number}  {self.name or 'Camera'}: {state}"


def list_webcams(in_use: int | None = None) -> list[Attached]:
    """Every attached camera but the one `in_use`. Each is opened for a moment."""
    found = []
    for number in _linux_numbers() if _SYSTEM == "linux" else range(_NUMBERS_TO_TRY):
        if number == in_use:
            continue
        capture = _capture_with_permission(number) if number == 0 else _capture(number)
        if capture is not None or _SYSTEM == "linux":
            picture = None if capture is None else _first_picture(CaptureFeed(capture, tries=1))
            problem = _refusal(number, opened=capture is not None) if picture is None else None
            found.append(Attached(number, _name(number), picture, problem))
    return found


def _first_picture(feed: CaptureFeed) -> np.ndarray | None:
    picture = None
    with closing(feed):
        for _ in range(_BLACK_FRAMES_AT_FIRST):
            if not feed.advance() or ((picture := feed.picture()) is not None and not is_black(picture)):
                break
    return picture


class Webcam:
    """Opens one camera, and the same one again after it was unplugged."""

    def __init__(self, number: int) -> None:
        self._number = number
        self._name = _name(number)

    def open(self) -> Feed:
        number = self._present_number()
        capture = None if number is None else _capture_with_permission(number)
        if capture is not None:
            feed = CaptureFeed(capture, tries=3)
            if feed.advance():  # a busy camera opens, but gives no picture
                return feed
            feed.close()
        raise RefereeError(_refusal(self._number, opened=capture is not None))

    def _present_number(self) -> int | None:
        """Linux may give a camera a new number when it returns, and its old one to another."""
        if not self._name or _name(self._number) == self._name:
            return self._number
        return next((number for number in _linux_numbers() if _name(number) == self._name), None)


def _capture_with_permission(number: int) -> cv2.VideoCapture | None:
    """macOS asks only on the main thread, and fails at once for as long as its dialog is up."""
    capture = _capture(number)
    if capture is None and _SYSTEM == "darwin" and threading.current_thread() is threading.main_thread():
        deadline = time.monotonic() + _PERMISSION_SECONDS
        while (first := _capture(0)) is None and time.monotonic() < deadline:
            time.sleep(0.5)
        if first is None or number == 0:
            return first
        first.release()
        capture = _capture(number)
    return capture


def _capture(number: int) -> cv2.VideoCapture | None:
    for back_end in _BACK_ENDS.get(_SYSTEM, (cv2.CAP_ANY,)):
        with muted_on_macos():  # AVFoundation prints past OpenCV's log
            capture = cv2.VideoCapture(number, back_end)
        if capture.isOpened():
            # DirectShow resets the format at each later change; Video4Linux never raises a lowered rate.
            settings = _RATE + _SIZE + _FORMAT if back_end == cv2.CAP_DSHOW else _FORMAT + _SIZE + _RATE
            for setting, value in settings:
                capture.set(setting, value)
            return capture
    return None


def _refusal(number: int, opened: bool) -> Phrase:
    device = _LINUX_DEVICES / f"video{number}"
    if _SYSTEM == "linux":
        if not device.exists():
            return Phrase("camera.webcam.missing", number=number)
        if not os.access(device, os.R_OK | os.W_OK):
            return Phrase("camera.webcam.forbidden", number=number)
        if number not in _linux_numbers():
            return Phrase("camera.webcam.no_pictures", number=number)
    if opened or _SYSTEM == "linux":
        return Phrase("camera.webcam.busy", number=number)
    return Phrase("camera.webcam.not_opened", number=number)


def _linux_numbers() -> list[int]:
    """Each camera has a second device for metadata, whose index is not 0."""
    endings = (path.name.removeprefix("video") for path in _LINUX_DEVICES.glob("video*"))
    numbers = sorted(int(ending) for ending in endings if ending.isdigit())
    return [number for number in numbers if _linux_fact(number, "index") in ("", "0")]


def _name(number: int) -> str:
    return "".join(filter(str.isprintable, _linux_fact(number, "name")))


def _linux_fact(number: int, fact: str) -> str:
    try:
        return (_LINUX_NAMES / f"video{number}" / fact).read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return ""
