"""The cheap half of watching: what moved since the last frame, with the camera's own movement taken out."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.messages.area import Grid, Shift
from referee.messages.observation import GAP_S
from referee.watcher.camera_shift import find_shift
from referee.watcher.motion import CELL, differing_cells, edge_cells, grown, shifted, soft_grey, thumbnail
from referee.watcher.picture_faults import LampBands, filled_in, is_black

_LURCH = 0.5  # of the cells; when more than this move and no shift explains it, the picture is of no use
_LURCH_S, _BROKEN_S = 1.5, 10.0  # how long to wait for the old view after a lurch, and in broken frames
_SHAKY_S = 1.0  # after a shift, how long another is looked for in every frame
_LEAST_SHIFT = 0.25  # thumbnail pixels
_ARM, _JUMP = 14, 35  # cells; fewer than this are not an arm, and not a jump in the picture
_FROZEN = 2  # grey levels; a live camera's noise alone makes thumbnails differ by more


@dataclass
class Glance:
    t: float
    image: np.ndarray | None  # None once it has been let go unread
    thumb: np.ndarray
    grey: np.ndarray
    moving: np.ndarray  # a boolean for each cell
    shift: Shift | None = None
    unsteady: bool = False
    new_view: bool = False  # it does not follow from the last steady picture
    calm: bool = False  # no arm moves in it, nor in the glance before or after
    unseen_s: float = 0.0


class Stabiliser:
    def __init__(self, grid: Grid) -> None:
        self._grid, self._bands = grid, LampBands()
        self._last: Glance | None = None  # the last steady one
        self._shifted_at = self._view_since = self._fresh_at = -np.inf

    def glance(self, t: float, image: np.ndarray) -> Glance:
        thumb, last = self._bands.evened(thumbnail(image, self._grid)), self._last
        now = Glance(t, image, thumb, soft_grey(thumb), np.zeros((self._grid.rows, self._grid.columns), bool))
        now.unsteady, now.new_view = is_black(thumb), last is None
        if last and not now.unsteady:
            self._compare(now, last)
        if now.unsteady:
            now.image = None
            return now
        self._last, last = now, last or now
        if max(now.moving.sum(), last.moving.sum()) < _ARM:
            now.calm = last.calm = True
        # A still table may repeat its picture too, so it counts as frozen only if it ends in a jump.
        now.unseen_s = t - (self._fresh_at if now.moving.sum() > _JUMP else last.t)
        if now.new_view or now.unseen_s > GAP_S or cv2.absdiff(now.grey, last.grey).max() > _FROZEN:
            self._fresh_at = t
        self._view_since = t if now.new_view else self._view_since
        return now

    def _compare(self, now: Glance, last: Glance) -> None:
        now.moving, waited = differing_cells(now.grey, last.grey), now.t - last.t
        if not now.moving.any():
            return
        # A view is trusted for as long as it has lasted, since a camera's first frames may be anything.
        patience = min(_LURCH_S, 2 * (last.t - self._view_since))
        broken, was_broken = filled_in(now.thumb, last.thumb)
        if broken != was_broken:
            now.moving[:], patience = True, _BROKEN_S if broken else 0
        elif now.t - self._shifted_at < _SHAKY_S or _may_have_shifted(now.moving, last):
            self._take_out_shift(now, last)
        if now.moving.mean() > _LURCH:
            now.unsteady, now.new_view = waited < patience, waited >= patience

    def _take_out_shift(self, now: Glance, last: Glance) -> None:
        pixel, shaky = self._grid.cell / CELL, now.t - self._shifted_at < _SHAKY_S
        shift = find_shift(last.grey, now.grey, pixel)
        corners, least = (0j, complex(*now.grey.shape[::-1]) * pixel), _LEAST_SHIFT * pixel / (1 + 3 * shaky)
        if shift is None or all(abs(shift(corner) - corner) < least for corner in corners):
            return
        moving = now.moving
        left = differing_cells(now.grey, shifted(last.grey, shift, pixel, now.grey), slack=True)
        # A true shift removes much more motion than it adds.
        if (moving & ~left).sum() > 4 * (left & ~grown(moving)).sum() + 0.1 * moving.sum():
            now.moving, now.shift, self._shifted_at = left, shift, now.t


def _may_have_shifted(moving: np.ndarray, last: Glance) -> bool:
    """An arm changes only the edges near it, while a shifted camera changes most of them."""
    edges = edge_cells(last.grey)
    settled = edges & ~grown(last.moving, 3)
    edges = settled if settled.sum() > 10 else edges & ~last.moving
    return bool((moving & edges).sum() > 0.25 * edges.sum() or moving.sum() > moving.size * _LURCH / 2)
