"""Lays one face exactly over another, by inverse-compositional Lucas–Kanade."""

import cv2
import numpy as np

from referee.learning.faces import GREY, INNER, SIZE, WINDOW

_PASSES = ((2.0, 5), (0.6, 3))  # blur, and most steps: first roughly from afar, then exactly
_STIFFNESS = 2.0  # a face with little on it must not be bent to fit
_SETTLED = 0.004  # a step this small, where the face is 2 wide, ends a pass
_MIDDLE = (SIZE - 1) / 2
_Y, _X = (np.mgrid[:SIZE:2, :SIZE:2] / _MIDDLE - 1).astype(np.float32)  # every other pixel is enough
_TO_PIXELS = np.array([[_MIDDLE, 0, _MIDDLE], [0, _MIDDLE, _MIDDLE], [0, 0, 1]])
_TO_UNITS = np.linalg.inv(_TO_PIXELS)
_SAMPLES_TO_UNITS = _TO_UNITS @ np.diag([2, 2, 1])


def warp(face: np.ndarray, matrix: np.ndarray, size: int = SIZE) -> np.ndarray:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(face, matrix, (size, size), flags=flags, borderMode=cv2.BORDER_REPLICATE)


class Aligner:
    def __init__(self, face: np.ndarray) -> None:
        self._passes = []
        for blur, _ in _PASSES:
            grey = _grey(face, blur)
            across, down = (cv2.Sobel(grey, -1, *axis)[::2, ::2] * (_MIDDLE / 8) for axis in ((1, 0), (0, 1)))
            # How each pixel changes with each of the first eight entries of the matrix.
            rows = (across, down, -across * _X - down * _Y)
            slopes = np.array([row * by for row in rows for by in (_X, _Y, 1)][:8])
            self._passes.append((grey[::2, ::2].ravel(), slopes.reshape(8, -1)))

    def align(self, face: np.ndarray, weight: np.ndarray) -> np.ndarray:
        """The matrix with which to `warp` this face onto the aligner's own."""
        matrix, weights = np.eye(3), (weight * INNER)[::2, ::2].ravel()
        for (blur, steps), (target, slopes) in zip(_PASSES, self._passes, strict=True):
            grey, size = _grey(face, blur), cv2.norm(target * weights) + 1e-6
            target, slopes = target * weights / size, slopes * (weights / size)
            solver = cv2.invert(slopes @ slopes.T + _STIFFNESS * np.eye(8, dtype=np.float32))[1] @ slopes
            for _ in range(steps):
                seen = warp(grey, _TO_PIXELS @ matrix @ _SAMPLES_TO_UNITS, SIZE // 2).ravel() * weights
                step = solver @ (seen / (cv2.norm(seen) + 1e-6) - target)
                matrix = matrix @ cv2.invert(np.eye(3) + np.array([*step, 0]).reshape(3, 3))[1]
                if np.abs(step).max() < _SETTLED:
                    break
        return _TO_PIXELS @ matrix @ _TO_UNITS


def _grey(face: np.ndarray, blur: float) -> np.ndarray:
    return cv2.GaussianBlur(cv2.transform(face, GREY) * (WINDOW > 0), (0, 0), blur)
