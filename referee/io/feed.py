"""What a webcam and a network stream have in common."""

from typing import Protocol

import cv2
import numpy as np

Picture = np.ndarray | bytes  # BGR pixels, or a JPEG that need not be decoded unless it is looked at


class Feed(Protocol):
    """One connection to a camera, used by one thread. Opening it raises RefereeError."""

    def advance(self) -> bool:
        """Wait for the next picture. False when the connection is lost."""

    def picture(self) -> Picture | None:
        """The picture that `advance` reached, or None if it is damaged."""

    def close(self) -> None: ...


class CaptureFeed:
    """Anything that OpenCV can open."""

    def __init__(self, capture: cv2.VideoCapture, tries: int) -> None:
        self._capture = capture
        self._tries = tries  # failed reads in a row that mean the camera has gone

    def advance(self) -> bool:
        return any(self._capture.grab() for _ in range(self._tries))

    def picture(self) -> Picture | None:
        converted, image = self._capture.retrieve()
        return image if converted else None

    def close(self) -> None:
        self._capture.release()
