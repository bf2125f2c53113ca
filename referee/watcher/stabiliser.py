"""Compares each thumbnail with the last, with the camera's own movement taken out."""

from dataclasses import dataclass

import numpy as np

from referee.messages.area import Grid, Shift
from referee.watcher.camera_shift import find_shift
from referee.watcher.motion import CELL, differing_cells, edge_cells, grown, is_black, shifted

_LURCH = 0.5  # of the cells; when more than this move and no shift explains it, the picture is of no use
_LURCH_S = 1.5  # how long to try to find the old view again
_SHAKY_S = 1.0  # after a shift, how long another is looked for in every frame
_LEAST_SHIFT = 0.3  # thumbnail pixels


@dataclass(frozen=True)
class Motion:
    moving: np.ndarray  # a boolean for each cell
    shift: Shift | None = None

    @property
    def lurches(self) -> bool:
        return bool(self.moving.mean() > _LURCH)


class Stabiliser:
    def __init__(self, grid: Grid, thumb: np.ndarray, t: float) -> None:
        self._pixel = grid.cell / CELL
        self._last, self._last_t = thumb, t
        self._shifted_at = -np.inf
        self._moving = np.zeros((grid.rows, grid.columns), bool)

    def step(self, t: float, thumb: np.ndarray) -> Motion | None:
        """None while the picture lurches or is black. The last good one is kept as the reference."""
        if is_black(thumb):
            return None
        if is_black(self._last):  # a camera's first frames often are
            self._last, self._last_t = thumb, t
            return Motion(~np.zeros_like(self._moving))
        motion = Motion(differing_cells(thumb, self._last))
        shaky = t - self._shifted_at < _SHAKY_S
        if motion.moving.any() and (shaky or self._may_have_shifted(motion.moving)):
            motion = self._without_shift(thumb, motion.moving, shaky)
        if motion.lurches and t - self._last_t < _LURCH_S:
            return None
        if motion.shift:
            self._shifted_at = t
        self._last, self._last_t, self._moving = thumb, t, motion.moving
        return motion

    def _may_have_shifted(self, moving: np.ndarray) -> bool:
        """An arm changes only the edges near it, while a shifted camera changes most of them."""
        edges = edge_cells(self._last)
        stirred = ((moving & these).sum() / (these.sum() + 1) for these in (edges, edges & ~self._moving))
        return moving.mean() > _LURCH / 2 or next(stirred) > 0.7 or next(stirred) > 0.4

    def _without_shift(self, thumb: np.ndarray, moving: np.ndarray, shaky: bool) -> Motion:
        shift = find_shift(self._last, thumb, self._pixel)
        if shift is None:
            return Motion(moving)
        corners = (0j, complex(*thumb.shape[1::-1]) * self._pixel)
        if max(abs(shift(c) - c) for c in corners) < _LEAST_SHIFT * self._pixel / (1 + 3 * shaky):
            return Motion(moving)
        left = differing_cells(thumb, shifted(self._last, shift, self._pixel, thumb), slack=True)
        # A true shift removes much more motion than it adds.
        explains = (moving & ~left).sum() > 4 * (left & ~grown(moving)).sum() + 0.1 * moving.sum()
        return Motion(left, shift) if explains else Motion(moving)
