"""Tells a moved camera from moved things, and measures the move."""

import cv2
import numpy as np

from referee.messages.area import Shift

_TILE = 12
_FAINTEST = 1e-6
_LEAST_POINTS = 8
_LEAST_SPREAD = 0.2  # of the picture's area; an arm or a heap of cards spans less


def find_shift(before: np.ndarray, now: np.ndarray, pixel: float) -> Shift | None:
    """The move that most of the picture agrees on, for grey thumbnails whose pixels are `pixel` wide."""
    now = cv2.convertScaleAbs(now, alpha=(before.mean() + 1) / (now.mean() + 1))
    points = _keypoints(before)
    if len(points) < _LEAST_POINTS:
        return None
    shift = _fit(before, now, points, 0j)
    if shift is None and abs(slide := _slide(before, now)) > 8:  # too far for optical flow without a guess
        shift = _fit(before, now, points, slide)
    middle = complex(pixel - 1, pixel - 1) / 2
    return shift and Shift(shift.rotation, shift.translation * pixel + middle - shift.rotation * middle)


def _keypoints(picture: np.ndarray) -> np.ndarray:
    """The best corner in each tile. One per tile keeps moving cards from outvoting the table's grain."""
    strength = cv2.cornerMinEigenVal(cv2.pyrDown(picture), 5)
    rows, columns = strength.shape[0] // _TILE, strength.shape[1] // _TILE
    blocks = strength[: rows * _TILE, : columns * _TILE].reshape(rows, _TILE, columns, _TILE)
    tiles = blocks.swapaxes(1, 2).reshape(rows, columns, _TILE**2)
    row, column = np.nonzero(tiles.max(2) > _FAINTEST)
    down, across = np.divmod(tiles.argmax(2)[row, column], _TILE)
    return 2 * (column * _TILE + across + 1j * (row * _TILE + down))


def _slide(before: np.ndarray, now: np.ndarray) -> complex:
    """By phase correlation, at half size."""
    old, new = (np.fft.rfft2(cv2.pyrDown(picture)) for picture in (before, now))
    peaks = np.fft.fftshift(np.fft.irfft2(new * old.conj() / (abs(new * old) + 1)))
    down, across = np.unravel_index(peaks.argmax(), peaks.shape)
    return 2 * complex(across - peaks.shape[1] // 2, down - peaks.shape[0] // 2) if peaks.max() > 0.04 else 0j


def _fit(before: np.ndarray, now: np.ndarray, points: np.ndarray, slide: complex) -> Shift | None:
    starts, guesses = (np.c_[at.real, at.imag].astype(np.float32) for at in (points, points + slide))
    flow = {
        "winSize": (13, 13),
        "maxLevel": 2,
        "flags": cv2.OPTFLOW_USE_INITIAL_FLOW,
        "minEigThreshold": 1e-5,
    }
    found, tracked, _ = cv2.calcOpticalFlowPyrLK(before, now, starts, guesses, **flow)  # type: ignore[call-overload]
    old, new = points[tracked[:, 0] == 1], found[tracked[:, 0] == 1] @ (1, 1j)
    if len(old) < _LEAST_POINTS:
        return None
    # RANSAC, with fixed pairs of points for its samples so that a replay is the same every time.
    first = np.arange(3 * len(old)) // 3
    second = (first + np.resize((len(old) // 2, len(old) // 3, len(old) // 5), len(first))) % len(old)
    turns = (new[first] - new[second]) / (old[first] - old[second])
    votes = abs(turns[:, None] * (old - old[first, None]) + new[first, None] - new) < 0.5
    agree = votes[votes.sum(1).argmax()]
    least_spread = min(_LEAST_SPREAD * before.size, 0.6 * _spread(points))
    if agree.sum() < max(_LEAST_POINTS, 0.3 * len(old)) or _spread(old[agree]) < least_spread:
        return None
    turn, offset = np.linalg.lstsq(np.c_[old[agree], np.ones(agree.sum())], new[agree], rcond=None)[0]
    return Shift(complex(turn), complex(offset)) if 0.7 < abs(turn) < 1.4 else None


def _spread(points: np.ndarray) -> float:
    return cv2.contourArea(cv2.convexHull(np.c_[points.real, points.imag].astype(np.float32)))
