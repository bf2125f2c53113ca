"""Warps, turns and polygons."""

from typing import Any

import numpy as np

from referee.tab.bridges.opencv.filters import INTER_LINEAR
from referee.tab.bridges.opencv.loops import Array, Size, in_rows, loop

WARP_INVERSE_MAP = 16
BORDER_CONSTANT, BORDER_REPLICATE, BORDER_TRANSPARENT = 0, 1, 5
ROTATE_90_CLOCKWISE, ROTATE_180, ROTATE_90_COUNTERCLOCKWISE = range(3)


def _warped(image: Array, to_source: Any, onto: Array, nearest: bool) -> Array:
    loop("warp", (in_rows(image), onto, np.array(to_source, np.float32)), nearest)
    return onto


def warpAffine(
    image: Array, matrix: Array, size: Size, onto: Array | None = None, *, flags: int = 0, borderMode: int
) -> Array:
    (a, b, x), (c, d, y) = matrix.tolist()
    undone = (d, -b, b * y - d * x), (-c, a, c * x - a * y), (0, 0, a * d - b * c)
    to_source = [*matrix.tolist(), (0, 0, 1)] if flags & WARP_INVERSE_MAP else undone
    onto = np.zeros((*size[::-1], *image.shape[2:]), image.dtype) if onto is None else onto
    return _warped(image, to_source, onto, borderMode == BORDER_REPLICATE)


def warpPerspective(
    image: Array, matrix: Array, size: Size, *, flags: int, borderValue: tuple[int, ...]
) -> Array:
    assert flags == INTER_LINEAR | WARP_INVERSE_MAP
    filled = np.frombuffer(bytearray(borderValue) * (size[0] * size[1]), np.uint8)
    return _warped(image, matrix, filled.reshape(*size[::-1], 3), nearest=False)


def getRectSubPix(image: Array, size: Size, middle: tuple[float, float]) -> Array:
    x, y = ((side - 1) / 2 - at for side, at in zip(size, middle, strict=True))
    return warpAffine(image, np.array([(1, 0, x), (0, 1, y)]), size, borderMode=BORDER_REPLICATE)


def flip(image: Array, code: int) -> Array:
    return np.flip(image, code).copy()


def rotate(image: Array, code: int) -> Array:
    return np.rot90(image, -1 - code).copy()


def copyMakeBorder(image: Array, top: int, bottom: int, left: int, right: int, _: int, value: Any) -> Array:
    height, width = image.shape[:2]
    result = np.empty((top + height + bottom, left + width + right, 3), np.uint8)
    result[0] = value
    result[1:] = result[0]
    result[top : top + height, left : left + width] = image
    return result


def getPerspectiveTransform(source: Array, target: Array) -> Array:
    pairs = [(*one, *other) for one, other in zip(source.tolist(), target.tolist(), strict=True)]
    rows = [(x, y, 1, 0, 0, 0, -x * u, -y * u, u) for x, y, u, _ in pairs]
    system = np.array(rows + [(0, 0, 0, x, y, 1, -x * v, -y * v, v) for x, y, _, v in pairs])
    try:
        return np.append(np.linalg.solve(system[:, :8], system[:, 8]), 1).reshape(3, 3)
    except np.linalg.LinAlgError:
        return np.diag([0.0, 0, 1])


def perspectiveTransform(points: Array, matrix: Array) -> Array:
    mapped = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:], points.dtype)


def _sides(corners: Array) -> tuple[Array, Array]:
    """Each side's start and its run, as complex numbers."""
    starts = corners.reshape(-1, 2) @ (1, 1j)
    return starts, np.roll(starts, -1) - starts


def isContourConvex(corners: Array) -> bool:
    _, runs = _sides(corners)
    turns = (runs.conj() * np.roll(runs, -1)).imag
    return bool((turns > 0).all() or (turns < 0).all())


def contourArea(corners: Array) -> float:
    starts, runs = _sides(corners)
    return float(abs((starts.conj() * runs).imag.sum()) / 2)


def convexHull(points: Array) -> Array:
    ordered, hull = [complex(*point) for point in sorted(points.tolist())], list[complex]()
    for way in ordered, ordered[::-1]:
        chain: list[complex] = []
        for point in way:
            while len(chain) > 1 and ((chain[-1] - chain[-2]).conjugate() * (point - chain[-1])).imag <= 0:
                chain.pop()
            chain.append(point)
        hull += chain[:-1]
    return np.array([[(point.real, point.imag)] for point in hull], np.float32)


def fillConvexPoly(image: Array, corners: Array, colour: Any, shift: int = 0) -> Array:
    """With the pixels that its sides pass through."""
    points = corners / 2**shift
    starts, runs = _sides(points)
    inward = runs * (1j if (starts.conj() * runs).imag.sum() > 0 else -1j)
    (left, top), (right, bottom) = np.round([points.min(0), points.max(0) + 1]).clip(0).astype(int)
    part = image[top:bottom, left:right]
    x, y = np.arange(left, left + part.shape[1]), np.arange(top, top + len(part))[:, None]
    inside = np.ones(part.shape, bool)
    for start, normal in zip(starts.tolist(), inward.tolist(), strict=True):
        fringe = np.maximum(abs(normal.real), abs(normal.imag)) / 2
        inside &= (x - start.real) * normal.real >= (start.imag - y) * normal.imag - fringe
    part[inside] = colour
    return image
