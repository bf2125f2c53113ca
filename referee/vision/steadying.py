"""Compares each thumbnail with the last, with the camera's own movement taken out."""

from dataclasses import dataclass

import numpy as np

from referee.vision.area import Grid, Shift
from referee.vision.camera_shift import find_shift
from referee.vision.motion import CELL, differing_cells, is_black, shifted

_LURCH = 0.5  # of the cells; when more than this move and no shift explains it, the picture is of no use
_LURCH_S = 1.5  # how long to try to find the old view again
_SHAKY_S = 1.0  # after a shift, how long another is looked for in every frame
_LEAST_SHIFT = 0.12  # thumbnail pixels


@dataclass(frozen=True)
class Step:
    moving: np.ndarray  # a truth for each cell
    shift: Shift | None = None


class Steadier:
    def __init__(self, grid: Grid, thumb: np.ndarray, t: float) -> None:
        self._pixel = grid.cell / CELL
        self._last, self._last_t = thumb, t
        self._shifted_at = -np.inf

    def step(self, t: float, thumb: np.ndarray) -> Step | None:
        """None while the picture lurches or is black. The last good one is kept to measure the move by."""
        if is_black(thumb):
            self._last_t = t
            return None
        step = Step(differing_cells(thumb, self._last))
        if step.moving.any() and (t - self._shifted_at < _SHAKY_S or _scattered(step.moving)):
            step = self._without_shift(thumb, step.moving)
        if step.moving.mean() > _LURCH and t - self._last_t < _LURCH_S:
            return None
        if step.shift:
            self._shifted_at = t
        self._last, self._last_t = thumb, t
        return step

    def _without_shift(self, thumb: np.ndarray, moving: np.ndarray) -> Step:
        shift = find_shift(self._last, thumb, self._pixel)
        corners = (0j, complex(*thumb.shape[1::-1]) * self._pixel)
        if shift is None or max(abs(shift(c) - c) for c in corners) < _LEAST_SHIFT * self._pixel:
            return Step(moving)
        left = differing_cells(thumb, shifted(self._last, shift, self._pixel, thumb), slack=True)
        return Step(left, shift) if left.sum() < moving.sum() else Step(moving)


def _scattered(moving: np.ndarray) -> bool:
    """Arms move in solid patches. A shifted camera stirs every edge, near and far, and little between."""
    rows, columns = np.nonzero(moving)
    height, width = moving.shape
    blocks = len(set((rows * 4 // height * 4 + columns * 4 // width).tolist()))
    inner = moving[1:-1, 1:-1] & moving[:-2, 1:-1] & moving[2:, 1:-1] & moving[1:-1, :-2] & moving[1:-1, 2:]
    return blocks >= 11 or (blocks >= 2 and inner.sum() < 0.2 * len(rows))
