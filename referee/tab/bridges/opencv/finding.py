"""Finding patches, templates and corners, and following them."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from referee.tab.bridges.opencv.filters import Sobel, blur, filtered, pyrDown
from referee.tab.bridges.opencv.loops import Array, dense, loop

TM_CCORR, TM_CCOEFF_NORMED, OPTFLOW_USE_INITIAL_FLOW = 2, 5, 4


def connectedComponents(cells: Array) -> tuple[int, Array]:
    labels = np.zeros(cells.shape, np.int32)
    return loop("label", (dense(cells), labels)), labels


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
        slopes = (np.pad(filtered(before, *way), side) for way in (scharr, scharr[::-1]))
        pictures = np.pad(before, side, "reflect"), np.pad(after, side, "reflect"), *slopes
        found *= 2
        loop("follow", (*pictures, starts / 2**level, found, tracked), side, flow["minEigThreshold"])
    return found, tracked, None
