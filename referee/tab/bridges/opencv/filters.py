"""Filters and scaling."""

from functools import lru_cache, reduce

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from referee.tab.bridges.opencv.loops import Array, Size, dense, in_rows, loop

INTER_NEAREST, INTER_LINEAR, INTER_CUBIC, INTER_AREA = range(4)

_Taps = tuple[Array, Array]  # for each output along an axis, which inputs it takes, and their weights


def _resampled(image: Array, down: _Taps, across: _Taps) -> Array:
    result = np.empty((len(down[0]), len(across[0]), *image.shape[2:]), image.dtype)
    is_simple = image.dtype == np.uint8 and down[0].shape[1] == across[0].shape[1] == 2
    loop("bilinear" if is_simple else "resample", (in_rows(image), result, *down, *across))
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


def filtered(image: Array, down: tuple[float, ...], across: tuple[float, ...], step: int = 1) -> Array:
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
    return filtered(image, weights, weights)


def pyrDown(image: Array) -> Array:
    weights = 1 / 16, 4 / 16, 6 / 16, 4 / 16, 1 / 16
    return filtered(image, weights, weights, step=2)


def Sobel(image: Array, _: int, across: int, down: int) -> Array:
    weights = (1, 2, 1), (-1, 0, 1)
    return filtered(image, weights[down], weights[across])


def medianBlur(image: Array, side: int) -> Array:
    result, taps = (
        np.empty(image.shape, image.dtype),
        (_neighbours(n, side // 2) for n in image.shape),
    )
    loop("median", (dense(image), result, *taps))
    return result


def dilate(image: Array, kernel: Array, anchor: Size | None = None, iterations: int = 1) -> Array:
    """The kernel is a full square."""
    before = anchor[0] if anchor else len(kernel) // 2
    return _folded(image, np.maximum, iterations * before, iterations * (len(kernel) - 1 - before))


def erode(image: Array, kernel: Array, anchor: Size | None = None) -> Array:
    return ~dilate(~image, kernel, anchor)
