"""Cameras attached to this computer."""

import os
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import cv2

from referee.errors import RefereeError
from referee.io.feed import CaptureFeed, Feed

WIDTH, HEIGHT, RATE = 1280, 720, 30
_NUMBERS_TO_TRY = 6
_PERMISSION_SECONDS = 20
_LINUX_DEVICES, _LINUX_NAMES = Path("/dev"), Path("/sys/class/video4linux")
# DirectShow opens at once, where Windows' default can take many seconds.
_BACK_ENDS = {
    "linux": (cv2.CAP_V4L2,),
    "win32": (cv2.CAP_DSHOW, cv2.CAP_MSMF),
    "darwin": (cv2.CAP_AVFOUNDATION,),
}


@dataclass(frozen=True)
class Attached:
    number: int
    name: str  # empty where the system does not tell OpenCV
    state: str  # the picture's size, or why there is none


def list_webcams() -> list[Attached]:
    """Every attached camera. Each is opened for a moment."""
    found = []
    for number in _linux_numbers() if sys.platform == "linux" else range(_NUMBERS_TO_TRY):
        capture = _capture(number)
        if capture is not None:
            works, image = capture.read()
            capture.release()
            state = f"{image.shape[1]} × {image.shape[0]}" if works else _refusal(number)
            found.append(Attached(number, _name(number), state))
        elif sys.platform == "linux":
            found.append(Attached(number, _name(number), _refusal(number)))
    return found


class Webcam:
    """Opens one camera, and the same one again after it was unplugged."""

    def __init__(self, number: int) -> None:
        self._number = number
        self._name = _name(number)

    def open(self) -> Feed:
        number = self._number
        if self._name and _name(number) != self._name:  # Linux may give it a new number when it returns
            number = next((other for other in _linux_numbers() if _name(other) == self._name), -1)
        capture = _capture(number) if number >= 0 else None
        # macOS asks for permission only on the main thread, and fails at once while its dialog is up.
        if sys.platform == "darwin" and threading.current_thread() is threading.main_thread():
            deadline = time.monotonic() + _PERMISSION_SECONDS
            while capture is None and time.monotonic() < deadline and (number == 0 or _capture(0) is None):
                time.sleep(0.5)
                capture = _capture(number)
        if capture is not None:
            feed = CaptureFeed(capture, tries=3)
            if feed.advance():  # a busy camera opens, but gives no picture
                return feed
            feed.close()
        raise RefereeError(_refusal(self._number, opened=capture is not None))


def _capture(number: int) -> cv2.VideoCapture | None:
    for back_end in _BACK_ENDS.get(sys.platform, (cv2.CAP_ANY,)):
        capture = cv2.VideoCapture(number, back_end)
        if capture.isOpened():
            # Unasked, most webcams give 640 × 480, and many give 720p at full rate only as MJPG.
            # DirectShow forgets the format when the rate or size is set, so it comes last.
            capture.set(cv2.CAP_PROP_FPS, RATE)
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
            capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            return capture
    return None


def _refusal(number: int, opened: bool = True) -> str:
    device = _LINUX_DEVICES / f"video{number}"
    if sys.platform == "linux" and device.exists():
        if not os.access(device, os.R_OK | os.W_OK):
            return f"You may not use camera {number}. Run `sudo usermod -aG video $USER` and log in again."
        opened = True
    if opened:
        return f"Camera {number} is busy. Close the video call or other program that is using it."
    if sys.platform in ("darwin", "win32"):
        return (
            f"Camera {number} did not open. Plug it in, close any video call, and allow the camera in the "
            "system's privacy settings. `referee cameras` lists what is attached."
        )
    return f"There is no camera {number}. Plug one in and see `referee cameras`, or try `referee demo`."


def _linux_numbers() -> list[int]:
    """Each camera has a second device for metadata, whose index is not 0."""
    numbers = sorted(int(path.name[5:]) for path in _LINUX_DEVICES.glob("video*") if path.name[5:].isdigit())
    return [number for number in numbers if _linux_fact(number, "index") in ("", "0")]


def _name(number: int) -> str:
    return _linux_fact(number, "name")


def _linux_fact(number: int, fact: str) -> str:
    try:
        return (_LINUX_NAMES / f"video{number}" / fact).read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return ""
