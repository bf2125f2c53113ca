"""Work on each pixel by itself."""

import struct

import numpy as np

from referee.tab.bridges.opencv.loops import Array, dense, loop

COLOR_BGR2GRAY, IMWRITE_JPEG_QUALITY = 6, 1

max, min, magnitude = np.maximum, np.minimum, np.hypot


def _combined(a: Array, b: Array, *factors: float, absolute: bool = False) -> Array:
    loop("combine", (dense(a), dense(b), result := np.empty(a.shape, np.uint8)), *factors, absolute)
    return result


def absdiff(a: Array, b: Array) -> Array:
    return np.asarray(np.maximum(a, b) - np.minimum(a, b))


def addWeighted(a: Array, alpha: float, b: Array, beta: float, gamma: float) -> Array:
    return _combined(a, b, alpha, beta, 0, gamma)


def multiply(a: Array, b: Array, scale: float) -> Array:
    return _combined(a, b, 0, 0, scale, 0)


def convertScaleAbs(image: Array, alpha: float = 1) -> Array:
    return _combined(image := dense(image), image, alpha, 0, 0, 0, absolute=True)


def cvtColor(image: Array, code: int) -> Array:
    assert code == COLOR_BGR2GRAY
    loop("grey", (dense(image), result := np.empty(image.shape[:2], image.dtype)))
    return result


def transform(image: Array, matrix: Array) -> Array:
    """To one channel."""
    return np.asarray(image @ matrix[0], image.dtype)


def split(image: Array) -> tuple[Array, ...]:
    return tuple(image[..., channel].copy() for channel in range(image.shape[2]))


def imencode(_: str, image: Array, *__: object) -> tuple[bool, Array]:
    """A BMP, whatever is asked for. It goes only to this tab's page, which knows a picture by its bytes."""
    height, width = image.shape[:2]
    header = struct.pack("<2sI4xIIiiHH24x", b"BM", 0, 54, 40, width, -height, 1, 24)
    file = np.zeros(len(header) + height * (3 * width + width % 4), np.uint8)
    file[: len(header)] = np.frombuffer(header, np.uint8)
    file[len(header) :].reshape(height, -1)[:, : 3 * width] = image.reshape(height, -1)
    return True, file
