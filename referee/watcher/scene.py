"""Change detection: what has changed since it was read, what to read next, and what a reading shows."""

import math
from dataclasses import replace

import numpy as np

from referee.messages.area import CellMask, Grid, share
from referee.messages.detection import Box, Detection, Reading
from referee.messages.observation import GAP_S, Observation
from referee.watcher.card_traits import back_appearance
from referee.watcher.motion import Memory, differing_cells, grown, solid, stepped_cells, to_cells, to_mask
from referee.watcher.occlusion import ARM_CELLS, OcclusionMask
from referee.watcher.stabiliser import Glance
from referee.watcher.templates import Templates

_BUSY_READ_S = 0.25  # the least time between readings during motion, when most changes are passing arms
_RESTLESS_S = 1.2  # a place that never settles, under flicker or leaves, is read as it is after this
_RESTLESS_READ_S = 0.4
_SLEEVE = 3  # cells: half its width
_STALL_S = 0.7  # the longest that a camera is taken to repeat a frame


class Scene:
    def __init__(self, grid: Grid, width: int, height: int) -> None:
        self._grid, self._width, self._height = grid, width, height
        self._templates = Templates(grid)
        self._card_length = 0.3 * min(width, height)
        self._read_at = self._shifted_at = self._stirred_at = self._stalled_until = -math.inf
        self._moved_at, self._still_at = np.full((2, grid.rows, grid.columns), -math.inf)
        self._stirred: CellMask = 0  # the latest movement

    def watch(self, glance: Glance) -> Observation:
        t, grid, self._glance = glance.t, self._grid, glance
        if glance.new_view:
            self._occlusion = OcclusionMask(grid, glance.thumb)
            self._as_read = Memory(glance.grey, grid)  # each cell as it was when last read
            self._unread = np.ones_like(glance.moving)  # cells to read even if they seem unchanged
            self._still_at[:], self._compared_at = t, -math.inf
        self._moving = moving = glance.moving
        if moving.sum() > 2:
            self._stirred, self._stirred_at, self._stalled_until = to_mask(moving), t, t
        elif t < self._stalled_until:
            self._moving = moving = to_cells(self._stirred, grid)
        self._shifted_at = t if glance.shift else self._shifted_at
        # The middle of a plain sleeve seems not to move. In a shaking picture, arms cannot be told so well.
        swinging = moving.sum() >= ARM_CELLS and t - self._shifted_at > _RESTLESS_S
        self._arms = ~grown(~grown(moving, _SLEEVE), _SLEEVE) & swinging
        self._moved_at[moving], self._still_at[~moving] = t, t
        if glance.shift:
            for remembered in self._templates, self._as_read, *self._occlusion.backgrounds:
                remembered.shift(glance.shift)
        self._compare(thoroughly=t - self._compared_at > _BUSY_READ_S or not moving.any())
        self._changed = (self._differing | self._unread) & ~moving
        if glance.unseen_s > GAP_S:
            self._templates.hide(t, to_mask(moving | self._changed))
        return Observation(
            t, grid, glance.shift, False, glance.unseen_s, to_mask(moving), to_mask(self._changed)
        )

    def _compare(self, thoroughly: bool) -> None:
        """While arms move, a quick comparison of the cells that they have crossed will do for most frames."""
        now = self._glance.grey
        as_read = self._as_read.aligned(_unlike(now))
        if thoroughly:
            self._differing = differing_cells(now, as_read, self._as_read.has_moved)
            self._compared_at = self._glance.t
        else:
            np.copyto(self._differing, stepped_cells(now, as_read), where=self._moved_at >= self._compared_at)

    @property
    def rest_s(self) -> np.ndarray:
        return self._glance.t - self._moved_at

    @property
    def occupied(self) -> CellMask:
        return self._occlusion.foreground | self._occlusion.faces

    def worth_reading(self, again: CellMask, best: np.ndarray | None) -> Box | None:
        """What has changed and settled, or is asked for, with room for whole cards.

        Where reading is slow, it must also be `best` seen in this frame.
        """
        cell, since = self._grid.cell, self._glance.t - self._read_at
        if not (again or self._changed.any() or self._moving.any()):
            return None
        due, asked = self._changed, to_cells(again, self._grid) & ~self._moving
        least, card = 1.0 if self._unread.any() else 3.0, 0.28 * (self._card_length / cell) ** 2
        if self._moving.any():
            due = due & ~grown(self._moving)
            if self._arms.any():  # its shadow and the pile that it drew from can wait
                piles = to_cells(self._occlusion.backs, self._grid)
                due = solid(due & ~grown(self._arms | piles)) | due & (self.rest_s > _RESTLESS_S)
            least = math.inf if since < _BUSY_READ_S else card if since < _RESTLESS_S else 6
        restless = self._restless() & (since >= _RESTLESS_READ_S)
        if best is not None:
            if ((due | asked) & best | restless & (since > _RESTLESS_S)).sum() < card:
                return None
            least = 1
        due = due & (due.sum() >= least) | restless
        if not (due.any() or asked.any()):
            return None
        # What changed may be only part of a card.
        rows, columns = np.nonzero(grown(due, round(0.35 * self._card_length / cell)) | asked)
        room = 0.4 * self._card_length
        return (
            int(max(0, columns.min() * cell - room)),
            int(max(0, rows.min() * cell - room)),
            int(min(self._width, (columns.max() + 1) * cell + room)),
            int(min(self._height, (rows.max() + 1) * cell + room)),
        )

    def take_in(self, seen: Observation, image: np.ndarray, region: Box, reading: Reading) -> Observation:
        grid, t, now, moving = self._grid, seen.t, self._glance.grey, seen.moving
        self._read_at, restless = t, to_mask(self._restless())
        if lengths := [card.length for card in reading.cards if card.rank or card.face_down]:
            self._card_length = max(0.5 * (self._card_length + max(lengths)), max(lengths))
        whole, read = (self._within(region, margin * self._card_length) for margin in (0.08, 0.25))
        occluded = self._occlusion.find(self._glance.thumb, reading, read, self.rest_s, self._card_length)
        foreground = self._occlusion.foreground
        # No hand stops dead. If one seems to have, the camera is repeating a frame, and that is not rest.
        if 0 < t - self._stirred_at < _STALL_S and share(self._stirred, occluded) > 0.15:
            self._stalled_until, moving = self._stirred_at + _STALL_S, self._stirred
        cards, scenery, unjudged = list[Detection](), list[Detection](), 0
        for card in reading.cards:
            place = grid.inside(card.outline)
            if share(place, whole) > 0.95 and share(place, moving & ~restless) < 0.25:
                is_pattern = card.scores and not card.rank and share(place, foreground) < 0.1
                (scenery if is_pattern else cards).append(card)
            else:  # cut by the region's edge, or moving
                unjudged |= place
        # A passing arm and its shadow are not remembered, or their place would be read again once they left.
        passing = to_mask(grown(self._arms)) & ~restless & ~self._occlusion.faces
        settled = to_cells(read & ~moving & ~passing, grid)
        self._unread &= ~settled
        self._differing &= ~settled
        self._as_read.learn(now, settled, _unlike(now))
        seen = replace(
            seen,
            moving=moving,
            changed=seen.changed | restless,
            read=read,
            examined=read & ~(moving | occluded | unjudged),
            occluded=occluded,
            foreground=foreground,
            cards=tuple(cards),
            backs=tuple(back_appearance(card, image) for card in cards if card.face_down),
            scenery=tuple(scenery),
            other_deck=reading.other_deck,
        )
        return self._templates.compare(seen, image)

    def _restless(self) -> np.ndarray:
        restless = self._glance.t - self._still_at > _RESTLESS_S
        return grown(restless, 2) & self._moving if restless.any() else restless

    def _within(self, region: Box, margin: float) -> CellMask:
        """The region's cells, less a margin on each side that is not the picture's own edge."""
        left, top, right, bottom = region
        right_margin, bottom_margin = margin * (right < self._width), margin * (bottom < self._height)
        return self._grid.box(
            left and left + margin, top and top + margin, right - right_margin, bottom - bottom_margin
        )


def _unlike(picture: np.ndarray) -> np.ndarray:
    """Stands for what has slid into view, so that it counts as changed."""
    return picture ^ 128
