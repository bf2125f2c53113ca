"""The part of `cv2` that a tab uses, in numpy and the few loops of `static/imaging.js`.

OpenCV.js would add 3.5 MB, and copying arrays to its memory and back cost more than this does in all.
Pixels may differ from OpenCV's by a level.
"""

import struct
from functools import cache, lru_cache, reduce
from typing import Any

import _imaging
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

INTER_NEAREST, INTER_LINEAR, INTER_CUBIC, INTER_AREA, WARP_INVERSE_MAP = 0, 1, 2, 3, 16
BORDER_CONSTANT, BORDER_REPLICATE, BORDER_TRANSPARENT = 0, 1, 5
ROTATE_90_CLOCKWISE, ROTATE_180, ROTATE_90_COUNTERCLOCKWISE = range(3)
COLOR_BGR2GRAY, TM_CCORR, TM_CCOEFF_NORMED, OPTFLOW_USE_INITIAL_FLOW, IMWRITE_JPEG_QUALITY = 6, 2, 5, 4, 1

Array = np.ndarray
Size = tuple[int, int]
_Taps = tuple[Array, Array]  # for each output along an axis, which inputs it takes, and their weights
_dense = np.ascontiguousarray


@cache
def _loop_named(name: str) -> Any:
    return getattr(_imaging, name)


def _loop(name: str, arrays: tuple[Array, ...], *numbers: float) -> Any:
    return _loop_named(name)(len(arrays), *map(id, arrays), *map(float, numbers))


def _in_rows(image: Array) -> Array:
    """A part of a larger picture need not be copied."""
    return image if image.strides[0] > 0 and image[0].flags.c_contiguous else _dense(image)


# Filters and scaling


def _resampled(image: Array, down: _Taps, across: _Taps) -> Array:
    result = np.empty((len(down[0]), len(across[0]), *image.shape[2:]), image.dtype)
    is_simple = image.dtype == np.uint8 and down[0].shape[1] == across[0].shape[1] == 2
    _loop("bilinear" if is_simple else "resample", (_in_rows(image), result, *down, *across))
    return result


@lru_cache(64)
def _window(length: int, weights: tuple[float, ...], step: int = 1) -> _Taps:
    """The picture is mirrored at its edge."""
    places = np.pad(
        np.arange(length, dtype=np.int32), (len(weights) // 2, (len(weights) - 1) // 2), "reflect"
    )
    taps = sliding_window_view(places, len(weights))[::step].copy()
    return taps, np.tile(np.array(weights, np.float32), (len(taps), 1))


@lru_cache(64)
def _neighbours(length: int, reach: int) -> Array:
    return (np.arange(length)[:, None] + np.arange(-reach, reach + 1)).clip(0, length - 1).astype(np.int32)


@lru_cache(64)
def _scaling(length: int, count: int, scale: float, how: int) -> _Taps:
    """`scale` is how many inputs there are to an output."""
    starts = np.arange(count)[:, None] * scale
    middles = starts + (scale - 1) / 2
    if how == INTER_NEAREST:
        places, weights = np.floor(starts) + np.zeros(2), np.zeros_like(starts) + np.array([1, 0])
    elif how == INTER_AREA and scale > 1:
        places = np.floor(starts) + np.arange(np.ceil(scale) + 1)
        weights = (
            np.minimum(places + 1, np.minimum(starts + scale, length)) - np.maximum(places, starts)
        ).clip(0)
    elif how == INTER_CUBIC:
        off = abs((places := np.floor(middles) + np.arange(-1, 3)) - middles)
        weights = np.where(off < 1, (1.25 * off - 2.25) * off**2 + 1, -0.75 * (off - 1) * (off - 2) ** 2)
    else:
        weights = 1 - abs((places := np.floor(middles) + np.arange(2)) - middles)
    return places.clip(0, length - 1).astype(np.int32), (weights / weights.sum(1)[:, None]).astype(np.float32)


def _filtered(image: Array, down: tuple[float, ...], across: tuple[float, ...], step: int = 1) -> Array:
    return _resampled(image, _window(len(image), down, step), _window(image.shape[1], across, step))


def resize(
    image: Array,
    size: Size | None,
    _: None = None,
    fx: float = 0,
    fy: float = 0,
    interpolation: int = INTER_LINEAR,
) -> Array:
    height, width = image.shape[:2]
    across, down = size or (round(width * fx), round(height * fy))
    scales = (height / down, width / across) if size else (1 / fy, 1 / fx)
    return _resampled(
        image,
        _scaling(height, down, scales[0], interpolation),
        _scaling(width, across, scales[1], interpolation),
    )


def _folded(image: Array, fold: np.ufunc, before: int, after: int, mirrored: bool = False) -> Array:
    """Each pixel with its neighbours down, and then across. The edge is mirrored or repeated."""
    for axis, length in enumerate(image.shape[:2]):
        first, last = _margins(length, before, after, mirrored)
        padded = np.concatenate((image.take(first, axis), image, image.take(last, axis)), axis)
        ends = range(length, length + before + after + 1)
        image = reduce(
            fold, (padded[:, end - length : end] if axis else padded[end - length : end] for end in ends)
        )
    return image


@lru_cache(256)
def _margins(length: int, before: int, after: int, mirrored: bool) -> tuple[Array, Array]:
    places = np.pad(np.arange(length), (before, after), "reflect" if mirrored else "edge")
    return places[:before], places[before + length :]


def blur(image: Array, size: Size) -> Array:
    """The window is a square."""
    side, is_bytes = size[0], image.dtype == np.uint8
    sums = _folded(
        image.astype(np.uint16) if is_bytes else image, np.add, side // 2, (side - 1) // 2, mirrored=True
    )
    if not is_bytes:
        return sums / side**2
    return ((sums + 2) >> 2 if side == 2 else sums * np.float32(side**-2) + 0.5).astype(np.uint8)


def GaussianBlur(image: Array, _: Size, sigma: float) -> Array:
    reach = (round(8 * sigma + 1) | 1) // 2
    bell = np.exp(-((np.arange(-reach, reach + 1) / sigma) ** 2) / 2)
    weights = tuple(bell / bell.sum())
    return _filtered(image, weights, weights)


def pyrDown(image: Array) -> Array:
    weights = 1 / 16, 4 / 16, 6 / 16, 4 / 16, 1 / 16
    return _filtered(image, weights, weights, step=2)


def Sobel(image: Array, _: int, across: int, down: int) -> Array:
    weights = (1, 2, 1), (-1, 0, 1)
    return _filtered(image, weights[down], weights[across])


def medianBlur(image: Array, side: int) -> Array:
    result, taps = (
        np.empty(image.shape, image.dtype),
        (_neighbours(n, side // 2) for n in image.shape),
    )
    _loop("median", (_dense(image), result, *taps))
    return result


def dilate(image: Array, kernel: Array, anchor: Size | None = None, iterations: int = 1) -> Array:
    """The kernel is a full square."""
    before = anchor[0] if anchor else len(kernel) // 2
    return _folded(image, np.maximum, iterations * before, iterations * (len(kernel) - 1 - before))


def erode(image: Array, kernel: Array, anchor: Size | None = None) -> Array:
    return ~dilate(~image, kernel, anchor)


# Pixel by pixel

max, min, magnitude = np.maximum, np.minimum, np.hypot


def _combined(a: Array, b: Array, *factors: float, absolute: bool = False) -> Array:
    _loop("combine", (_dense(a), _dense(b), result := np.empty(a.shape, np.uint8)), *factors, absolute)
    return result


def absdiff(a: Array, b: Array) -> Array:
    return np.asarray(np.maximum(a, b) - np.minimum(a, b))


def addWeighted(a: Array, alpha: float, b: Array, beta: float, gamma: float) -> Array:
    return _combined(a, b, alpha, beta, 0, gamma)


def multiply(a: Array, b: Array, scale: float) -> Array:
    return _combined(a, b, 0, 0, scale, 0)


def convertScaleAbs(image: Array, alpha: float = 1) -> Array:
    return _combined(image := _dense(image), image, alpha, 0, 0, 0, absolute=True)


def cvtColor(image: Array, code: int) -> Array:
    assert code == COLOR_BGR2GRAY
    _loop("grey", (_dense(image), result := np.empty(image.shape[:2], image.dtype)))
    return result


def transform(image: Array, matrix: Array) -> Array:
    """To one channel."""
    return np.asarray(image @ matrix[0], image.dtype)


def split(image: Array) -> tuple[Array, ...]:
    return tuple(image[..., channel].copy() for channel in range(image.shape[2]))


# Geometry


def _warped(image: Array, to_source: Any, onto: Array, nearest: bool) -> Array:
    _loop("warp", (_in_rows(image), onto, np.array(to_source, np.float32)), nearest)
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


# Finding things


def connectedComponents(cells: Array) -> tuple[int, Array]:
    labels = np.zeros(cells.shape, np.int32)
    return _loop("label", (_dense(cells), labels)), labels


def matchTemplate(image: Array, template: Array, method: int) -> Array:
    places, wanted = sliding_window_view(image.astype(float), template.shape), template.astype(float)
    if method == TM_CCOEFF_NORMED:
        wanted -= wanted.mean()
        spread = places.std((2, 3)) * wanted.std() * wanted.size
    else:
        spread = np.ones(1)
    return np.asarray(np.einsum("yxij,ij->yx", places, wanted) / np.maximum(spread, 1e-9), np.float32)


def cornerMinEigenVal(image: Array, block: int) -> Array:
    x, y = (Sobel(image / np.float32(4 * 255), -1, *order) for order in ((1, 0), (0, 1)))
    xx, xy, yy = (blur(product, (block, block)) for product in (x * x, x * y, y * y))
    return np.asarray((xx + yy) / 2 - np.hypot((xx - yy) / 2, xy))


def calcOpticalFlowPyrLK(
    old: Array, new: Array, starts: Array, guesses: Array, **flow: Any
) -> tuple[Array, Array, None]:
    side, levels = flow["winSize"][0], [(old.astype(np.float32), new.astype(np.float32))]
    for _ in range(flow["maxLevel"]):
        levels.append((pyrDown(levels[-1][0]), pyrDown(levels[-1][1])))
    found, tracked = guesses / 2 ** len(levels), np.empty((len(starts), 1), np.uint8)
    for level, (before, after) in reversed(list(enumerate(levels))):
        scharr = (3 / 32, 10 / 32, 3 / 32), (-1, 0, 1)
        slopes = (np.pad(_filtered(before, *way), side) for way in (scharr, scharr[::-1]))
        pictures = np.pad(before, side, "reflect"), np.pad(after, side, "reflect"), *slopes
        found *= 2
        _loop("follow", (*pictures, starts / 2**level, found, tracked), side, flow["minEigThreshold"])
    return found, tracked, None


def imencode(_: str, image: Array, *__: object) -> tuple[bool, Array]:
    """A BMP, whatever is asked for. It goes only to this tab's page, which knows a picture by its bytes."""
    height, width = image.shape[:2]
    header = struct.pack("<2sI4xIIiiHH24x", b"BM", 0, 54, 40, width, -height, 1, 24)
    file = np.zeros(len(header) + height * (3 * width + width % 4), np.uint8)
    file[: len(header)] = np.frombuffer(header, np.uint8)
    file[len(header) :].reshape(height, -1)[:, : 3 * width] = image.reshape(height, -1)
    return True, file
