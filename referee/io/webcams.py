"""Cameras attached to this computer."""

import os
import sys
import threading
import time
from contextlib import closing
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

import cv2
import numpy as np

from referee.errors import RefereeError
from referee.io.feed import Feed
from referee.io.health import is_black
from referee.io.opencv import muted_on_macos
from referee.messages.phrase import Phrase
from referee.text import ENGLISH

_SYSTEM: str = sys.platform
_BLACK_FRAMES_AT_FIRST = 30
_TRIES = 3  # failed reads in a row, after which a camera has gone
_PERMISSION_SECONDS = 20
_UNDECIDED, _ALLOWED = 0, 3  # of AVAuthorizationStatus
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


class _Device(NamedTuple):
    name: str
    socket: str  # where it is plugged in, which tells two of one model apart


# The system renumbers its cameras as they come and go. Ours keep their numbers while the program runs.
_numbered: dict[int, _Device] = {}
_numbering = threading.Lock()


@dataclass(frozen=True)
class Attached:
    number: int
    name: str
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
    found, patience = [], _PERMISSION_SECONDS
    for number, device in sorted(_present().items()):
        if number != in_use:
            try:
                found.append(Attached(number, device.name, _first_picture(open_webcam(number, patience))))
            except RefereeError as error:
                found.append(Attached(number, device.name, None, error.phrase))
            patience = 0
    return found


def open_webcam(number: int, patience: float = _PERMISSION_SECONDS) -> "_WebcamFeed":
    """The camera that first had this number, and never another. `patience` is for macOS's question."""
    if (device := _present().get(number)) is None:
        raise RefereeError(Phrase("camera.webcam.missing", number=number))
    unpermitted = _SYSTEM == "darwin" and _permission() != _ALLOWED
    feed = _open(device)
    if feed is None and unpermitted:
        _wait_for_permission(patience)
        feed = _open(device)
    if feed is not None:
        if feed.advance():  # a busy camera opens, but gives no picture
            return feed
        feed.close()
    if _SYSTEM == "linux" and not os.access(device.socket, os.R_OK | os.W_OK):
        raise RefereeError(Phrase("camera.webcam.forbidden", number=number))
    if feed is None and _SYSTEM == "win32":  # its privacy switch looks the same as a video call
        raise RefereeError(Phrase("camera.webcam.not_opened", number=number))
    raise RefereeError(Phrase("camera.webcam.busy", number=number))


class _WebcamFeed(Feed):
    def __init__(self, capture: cv2.VideoCapture, back_end: int) -> None:
        self._capture = capture
        # DirectShow's `grab` does not wait, and tells of a lost camera only once. Its `retrieve` does both.
        self._grab_waits = back_end != cv2.CAP_DSHOW
        self._image: np.ndarray | None = None

    def advance(self) -> bool:
        return any(self._step() for _ in range(_TRIES))

    def picture(self) -> np.ndarray | None:
        image = self._retrieve() if self._grab_waits else self._image
        return cv2.cvtColor(image, cv2.COLOR_GRAY2BGR) if image is not None and image.ndim == 2 else image

    def close(self) -> None:
        self._capture.release()

    def _step(self) -> bool:
        if self._grab_waits:
            return self._capture.grab()
        self._image = self._retrieve() if self._capture.grab() else None
        return self._image is not None

    def _retrieve(self) -> np.ndarray | None:
        """Never `read`, which takes the blank picture of a failed `retrieve` for success."""
        came, image = self._capture.retrieve()
        return image if came and image is not None and image.size else None


def _first_picture(feed: _WebcamFeed) -> np.ndarray | None:
    with closing(feed):
        picture = feed.picture()
        for _ in range(_BLACK_FRAMES_AT_FIRST):
            if (picture is not None and not is_black(picture)) or not feed.advance():
                break
            picture = feed.picture()
    return picture


def _devices(back_end: int) -> dict[int, _Device]:
    """By the index that this back end gives each at this moment."""
    from cv2_enumerate_cameras import enumerate_cameras  # slow to import on macOS, and a stream needs none

    # Windows' two back ends give one camera the same path, up to the name of their interface.
    return {
        info.index: _Device("".join(filter(str.isprintable, info.name or "")), socket)
        for info in enumerate_cameras(back_end)
        for socket in [str(info.path).partition("{")[0].lower()]
    }


def _present() -> dict[int, _Device]:
    """The attached cameras by our numbers. One that returns in another socket is known by its name."""
    with _numbering:
        devices = _devices(_BACK_ENDS[_SYSTEM][0])
        for index, device in sorted(devices.items()):
            if device not in _numbered.values():
                gone = {old.name: number for number, old in _numbered.items() if old not in devices.values()}
                unused = next(number for number in count(index) if number not in _numbered)
                _numbered[gone.get(device.name, unused)] = device
        return {number: device for number, device in _numbered.items() if device in devices.values()}


def _open(device: _Device) -> _WebcamFeed | None:
    for back_end in _BACK_ENDS[_SYSTEM]:
        for index in (index for index, other in _devices(back_end).items() if other == device):
            with muted_on_macos():  # AVFoundation prints past OpenCV's log
                capture = cv2.VideoCapture(index, back_end)
            if capture.isOpened():
                # DirectShow resets the format at each later change; Video4Linux never raises a lowered rate.
                settings = _RATE + _SIZE + _FORMAT if back_end == cv2.CAP_DSHOW else _FORMAT + _SIZE + _RATE
                for setting, value in settings:
                    capture.set(setting, value)
                return _WebcamFeed(capture, back_end)
    return None


def _wait_for_permission(seconds: float) -> None:
    """Opening a camera has put macOS's question on the screen, unless it was answered long ago."""
    deadline = time.monotonic() + seconds
    while (answer := _permission()) == _UNDECIDED and time.monotonic() < deadline:
        time.sleep(0.1)
    if answer != _ALLOWED:
        raise RefereeError(Phrase("camera.webcam.asking" if answer == _UNDECIDED else "camera.webcam.denied"))


def _permission() -> int:
    from AVFoundation import AVCaptureDevice, AVMediaTypeVideo

    return int(AVCaptureDevice.authorizationStatusForMediaType_(AVMediaTypeVideo))
