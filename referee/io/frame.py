"""A picture with its time, so that later stages need no clock."""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

MOST_PIXELS = 8192 * 4320  # 8K; larger frames are refused
LONGEST_SIDE = 1920  # larger frames are shrunk: they cost more and read no better
JPEG_QUALITY = 90


@dataclass(frozen=True)
class Frame:
    t: float  # seconds since the camera or recording started
    image: np.ndarray  # BGR, 8 bits, upright, and the same size throughout a source
    between: bool = False  # lies between two looks: draw it, but do not referee it
    source_jpeg: bytes | None = field(default=None, repr=False)  # the picture as it arrived, if as JPEG

    @cached_property
    def jpeg(self) -> bytes:
        """The picture as JPEG, encoded at most once however many ask."""
        if self.source_jpeg is not None:
            return self.source_jpeg
        return cv2.imencode(".jpg", self.image, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()


def decode_jpeg(jpeg: bytes) -> np.ndarray | None:
    """None if it is damaged."""
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)


class SteadySize:
    """Gives every picture of a source the size of its first, even if a phone is turned or reconnects."""

    def __init__(self) -> None:
        self._size: tuple[int, int] | None = None

    def fit(self, image: np.ndarray) -> np.ndarray:
        """Return `image` itself when it already has the right size."""
        height, width = image.shape[:2]
        if self._size is None:
            shrink = min(1.0, LONGEST_SIDE / max(width, height))
            self._size = max(1, round(width * shrink)), max(1, round(height * shrink))
        if (width, height) == self._size:
            return image
        scale = min(self._size[0] / width, self._size[1] / height)
        inner = max(1, round(width * scale)), max(1, round(height * scale))
        image = cv2.resize(image, inner, interpolation=cv2.INTER_AREA if scale <= 0.5 else cv2.INTER_LINEAR)
        across, down = self._size[0] - inner[0], self._size[1] - inner[1]
        if not (across or down):
            return image
        left, top = across // 2, down // 2
        return cv2.copyMakeBorder(image, top, down - top, left, across - left, cv2.BORDER_CONSTANT)
