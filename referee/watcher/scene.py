"""Change detection: what has moved, what has changed since it was read, and what to read next."""

import math
from dataclasses import replace

import cv2
import numpy as np

from referee.messages.area import CellMask, Grid, Pose, Shift, share
from referee.messages.detection import Box, Detection, Reading
from referee.messages.observation import GAP_S, Observation
from referee.watcher.card_traits import back_appearance
from referee.watcher.motion import CELL, differing_cells, grown, shifted, thumbnail, to_cells, to_mask
from referee.watcher.occlusion import OcclusionMask
from referee.watcher.stabiliser import Stabiliser
from referee.watcher.templates import Templates

_BUSY_READ_S = 0.25  # the least time between readings during motion, when most changes are passing arms
_RESTLESS_S = 1.2  # a place that never settles, under flicker or leaves, is read as it is after this
_RESTLESS_READ_S = 0.4
_FROZEN = 2  # grey levels; a live camera's noise alone makes thumbnails differ by more


class SceneState:
    """What is remembered of a stream whose pictures are all of one size."""

    def __init__(self, t: float, image: np.ndarray) -> None:
        self.shape = image.shape
        self._grid = grid = Grid.over(image.shape[1], image.shape[0])
        self._thumb = thumbnail(image, grid)
        self._stabiliser = Stabiliser(grid, self._thumb, t)
        self._occlusion = OcclusionMask(grid, self._thumb)
        self._templates = Templates(grid)
        self._as_read = self._thumb.copy()  # each cell as it was when last read
        self._drift: Shift | None = None  # camera motion not yet applied to `_as_read` and the background
        self._card_length = 0.3 * min(image.shape[:2])
        self._read_at = -math.inf
        self._seen_at = self._fresh_at = t  # the last steady picture, and the last that was not a repeat
        cells = grid.rows, grid.columns
        self._unread = np.ones(cells, bool)  # cells to read even if they seem unchanged
        self._moving = np.zeros(cells, bool)
        self._changed = np.zeros(cells, bool)
        self._moved_at = np.full(cells, -math.inf)
        self._moving_since = np.full(cells, t)

    def watch(self, t: float, image: np.ndarray) -> Observation:
        thumb = thumbnail(image, self._grid)
        repeated = cv2.norm(thumb, self._thumb, cv2.NORM_INF) <= _FROZEN
        self._thumb = thumb
        motion = self._stabiliser.step(t, thumb)
        if motion is None:
            return Observation(t, self._grid, unsteady=True)
        self._moving = moving = motion.moving
        self._moving_since[~moving] = t
        self._moved_at[moving] = t
        if motion.lurches:  # the camera points elsewhere, so the background model is of no use
            self._occlusion = OcclusionMask(self._grid, thumb)
            self._unread[:] = True
        if motion.shift:
            self._follow(motion.shift)
        as_read = self._as_read
        if self._drift:
            as_read = shifted(as_read, self._drift, self._grid.cell / CELL, thumb)
        self._changed = (differing_cells(thumb, as_read, slack=bool(self._drift)) | self._unread) & ~moving
        # A still table may repeat its picture too, so it counts as frozen only if it ends in a jump.
        unseen_s = t - (self._fresh_at if moving.sum() > self._card_cells else self._seen_at)
        self._seen_at = t
        if not repeated or unseen_s > GAP_S:
            self._fresh_at = t
        if unseen_s > GAP_S:
            self._templates.hide(t, to_mask(moving | self._changed))
        seen = Observation(t, self._grid, motion.shift, unseen_s=unseen_s)
        return replace(seen, moving=to_mask(moving), changed=to_mask(self._changed))

    @property
    def _card_cells(self) -> float:
        return 0.7 * (self._card_length / self._grid.cell) ** 2

    def worth_reading(self, t: float, again: CellMask) -> Box | None:
        """The region that has changed and settled, or is asked for, with room for whole cards."""
        due, since = self._changed, t - self._read_at
        if self._moving.any():
            due = due & ~grown(self._moving)
            if since < _BUSY_READ_S or (
                due.sum() < 0.4 * self._card_cells and (since < _RESTLESS_S or due.sum() < 6)
            ):
                due = np.zeros_like(due)
            if since >= _RESTLESS_READ_S:
                due = due | self._restless(t)
        elif due.sum() < 3 and not self._unread.any():
            due = np.zeros_like(due)
        if due.any():  # what changed may be only part of a card
            due = grown(due, round(0.35 * self._card_length / self._grid.cell))
        if again:
            due = due | to_cells(again, self._grid) & ~self._moving
        if not due.any():
            return None
        rows, columns = np.nonzero(due)
        cell, room = self._grid.cell, 0.4 * self._card_length
        return (
            int(max(0, columns.min() * cell - room)),
            int(max(0, rows.min() * cell - room)),
            int(min(self.shape[1], (columns.max() + 1) * cell + room)),
            int(min(self.shape[0], (rows.max() + 1) * cell + room)),
        )

    def take_in(self, seen: Observation, image: np.ndarray, region: Box, reading: Reading) -> Observation:
        grid, t = self._grid, seen.t
        self._read_at = t
        restless = to_mask(self._restless(t))
        whole = self._within(region, 0.08 * self._card_length)
        read = self._within(region, 0.25 * self._card_length)
        occluded = self._occlusion.find(t, self._thumb, reading, read, t - self._moved_at)
        cards, scenery = list[Detection](), list[Detection]()
        unjudged = 0
        for card in reading.cards:
            place = grid.inside(card.outline)
            if share(place, whole) > 0.95 and share(place, seen.moving & ~restless) < 0.25:
                (scenery if self._occlusion.is_scenery(card) else cards).append(card)
            else:  # cut by the region's edge, or moving
                unjudged |= place
        lengths = [Pose(card.outline).length for card in reading.cards if card.rank or card.face_down]
        if lengths:
            self._card_length = max(0.5 * (self._card_length + max(lengths)), max(lengths))

        settled = to_cells(read, grid) & ~self._moving
        examined = to_mask(settled) & ~occluded & ~unjudged
        matches = self._templates.compare(t, image, cards, examined, occluded)
        self._note_read(settled)
        return replace(
            seen,
            changed=seen.changed | restless,
            read=read,
            examined=examined & ~matches.overlooked,
            occluded=occluded,
            foreground=self._occlusion.foreground,
            cards=tuple(cards),
            backs=tuple(back_appearance(card, image) for card in cards if card.face_down),
            scenery=tuple(scenery),
            laid_over=frozenset(matches.laid_over),
            exchanged=frozenset(matches.exchanged),
            untouched=frozenset(matches.untouched),
            other_deck=reading.other_deck,
        )

    def _restless(self, t: float) -> np.ndarray:
        restless = t - self._moving_since > _RESTLESS_S
        return grown(restless, 2) & self._moving if restless.any() else restless

    def _within(self, region: Box, margin: float) -> CellMask:
        """The region's cells, less a margin on each side that is not the picture's own edge."""
        (left, top, right, bottom), (height, width) = region, self.shape[:2]
        x0, y0 = (side + margin if side else -width for side in (left, top))
        x1, y1 = (
            right - margin if right < width else 2 * width,
            bottom - margin if bottom < height else 2 * height,
        )
        return self._grid.box(x0, y0, x1, y1)

    def _follow(self, shift: Shift) -> None:
        self._templates.shift(shift)
        self._drift = self._drift.then(shift) if self._drift else shift
        corners = 0j, complex(self.shape[1], self.shape[0])
        if max(abs(shift(corner) - corner) for corner in corners) > self._grid.cell:
            self._unread[:] = True  # a knock brings new parts of the table into view

    def _note_read(self, cells: np.ndarray) -> None:
        if self._drift:
            self._as_read = shifted(self._as_read, self._drift, self._grid.cell / CELL, self._thumb)
            self._occlusion.shift(self._drift, self._thumb)
            self._drift = None
        self._unread &= ~cells
        cv2.copyTo(self._thumb, cells.view(np.uint8).repeat(CELL, 0).repeat(CELL, 1), self._as_read)
