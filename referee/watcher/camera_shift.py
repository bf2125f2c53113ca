"""Tells a moved camera from moved things, and measures the move."""

import cv2
import numpy as np

from referee.messages.area import Shift

_TILE = 14
_FAINTEST = 1e-6
_LEAST_POINTS = 8
_LEAST_SPREAD = 0.2  # of the picture's area; an arm or a heap of cards spans less


def find_shift(before: np.ndarray, now: np.ndarray, pixel: float) -> Shift | None:
    """The move that most of the picture agrees on, for thumbnails whose pixels are `pixel` wide."""
    old, new = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (before, now))
    new = cv2.convertScaleAbs(new, alpha=(cv2.mean(old)[0] + 1) / (cv2.mean(new)[0] + 1))
    points = _keypoints(old)
    if len(points) < _LEAST_POINTS:
        return None
    matrix = _fit(old, new, points, points.copy())
    if matrix is None:  # too far for optical flow without a first guess
        slide, strength = cv2.phaseCorrelate(old.astype(np.float32), new.astype(np.float32))
        if strength > 0.05 and abs(complex(*slide)) > 8:
            matrix = _fit(old, new, points, points + np.array(slide, np.float32))
    if matrix is None:
        return None
    rotation, middle = complex(*matrix[:, 0]), complex(pixel - 1, pixel - 1) / 2
    return Shift(rotation, complex(*matrix[:, 2]) * pixel + middle - rotation * middle)


def _keypoints(grey: np.ndarray) -> np.ndarray:
    """The best corner in each tile. One per tile keeps moving cards from outvoting the table's grain."""
    strength = cv2.cornerMinEigenVal(cv2.pyrDown(grey), 5)
    rows, columns = strength.shape[0] // _TILE, strength.shape[1] // _TILE
    blocks = strength[: rows * _TILE, : columns * _TILE].reshape(rows, _TILE, columns, _TILE)
    tiles = blocks.swapaxes(1, 2).reshape(rows, columns, _TILE**2)
    row, column = np.nonzero(tiles.max(2) > _FAINTEST)
    down, across = np.divmod(tiles.argmax(2)[row, column], _TILE)
    return 2 * np.stack([column * _TILE + across, row * _TILE + down], 1).astype(np.float32)


def _fit(old: np.ndarray, new: np.ndarray, points: np.ndarray, guesses: np.ndarray) -> np.ndarray | None:
    found, tracked, _ = cv2.calcOpticalFlowPyrLK(
        old,
        new,
        points,
        guesses,
        winSize=(13, 13),
        maxLevel=2,
        flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        minEigThreshold=1e-5,
    )
    kept = tracked.ravel() == 1
    if kept.sum() < _LEAST_POINTS:
        return None
    matrix, agree = cv2.estimateAffinePartial2D(points[kept], found[kept], ransacReprojThreshold=0.5)
    if matrix is None or agree.sum() < max(_LEAST_POINTS, 0.3 * kept.sum()):
        return None
    spread = cv2.contourArea(cv2.convexHull(points[kept][agree.ravel() == 1]))
    whole = min(_LEAST_SPREAD * old.size, 0.6 * cv2.contourArea(cv2.convexHull(points)))
    return matrix if spread >= whole and 0.7 < np.hypot(*matrix[:, 0]) < 1.4 else None
