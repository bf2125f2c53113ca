"""What a webcam and a network stream have in common."""

from typing import Protocol

import cv2
import numpy as np

Picture = np.ndarray | bytes  # BGR pixels, or a JPEG that need not be decoded unless it is looked at


class Feed(Protocol):
    """One connection to a camera, used by one thread at a time. It is opened at its first picture."""

    def advance(self) -> bool:
        """Wait for the next picture. False when the connection is lost."""

    def picture(self) -> Picture | None:
        """The picture that `advance` reached, or None if it is damaged."""

    def close(self) -> None: ...


class CaptureFeed:
    """A webcam, through OpenCV. `tries` failed reads in a row mean that it has gone."""

    def __init__(self, capture: cv2.VideoCapture, tries: int) -> None:
        self._capture, self._tries = capture, tries
        # DirectShow's `grab` only says whether the camera is plugged in; it is `retrieve` that waits.
        self._grab_waits = capture.getBackendName() != "DSHOW"
        self._image: np.ndarray | None = None

    def advance(self) -> bool:
        return any(self._step() for _ in range(self._tries))

    def picture(self) -> np.ndarray | None:
        image = self._capture.retrieve()[1] if self._grab_waits else self._image
        if image is None or not image.size:
            return None
        return cv2.cvtColor(image, cv2.COLOR_GRAY2BGR) if image.ndim == 2 else image

    def close(self) -> None:
        self._capture.release()

    def _step(self) -> bool:
        if self._grab_waits:
            return self._capture.grab()
        read, self._image = self._capture.read()
        return read
