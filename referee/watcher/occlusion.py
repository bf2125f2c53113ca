"""Finds arms: whatever differs from the bare table and reaches in from the picture's edge.

The reader's word on hands is a hint that adds to this. Neither alone is enough, since a hand may be the
colour of the table, and a table may look like skin.
"""

import cv2
import numpy as np

from referee.messages.area import Area, Grid, Shift, share
from referee.messages.detection import Detection, Reading
from referee.watcher.background import SETTLES_S, BackgroundModel
from referee.watcher.motion import grown, to_area, to_cells

_ARM_CELLS = 12


class OcclusionMask:
    def __init__(self, grid: Grid, thumb: np.ndarray) -> None:
        self._grid = grid
        self._table = BackgroundModel(grid, thumb)
        self.altered: Area = 0  # where it differed from the bare table, at the last `find`
        self._faces: Area = 0
        self._backs: Area = 0
        self._sighted: Area = 0  # whatever may be a card, readable or not

    def shift(self, shift: Shift, thumb: np.ndarray) -> None:
        self._table.shift(shift, thumb)

    def find(self, t: float, thumb: np.ndarray, reading: Reading, read: Area, still_s: np.ndarray) -> Area:
        """What is under hands and arms. `still_s` is how long each cell has been still."""
        difference = self._table.compare(thumb)
        self.altered = to_area((difference.pattern > 1) | (difference.light > 1.15))
        self._note_cards(reading, read)
        faces, backs, sighted = (to_cells(a, self._grid) for a in (self._faces, self._backs, self._sighted))
        unlikeness, lately = difference.unlikeness, still_s < SETTLES_S
        hinted = self._hinted(reading) & lately & (unlikeness > 0.5)
        by_cards = grown(faces)
        # A sleeve can pass for the back of a card, so backs may carry an arm, though they cannot be its root.
        arms = _rooted(
            (unlikeness > 1) & lately & ~by_cards | hinted, hinted | _rim(faces) & ~grown(backs, 2)
        )
        colours = cv2.resize(self._table.now, faces.shape[::-1], interpolation=cv2.INTER_AREA)
        arms |= _onto_cards(arms, colours, by_cards)
        plain = (still_s > 0) & ~grown(arms | sighted) & ~((unlikeness > 0.6) & lately)
        self._table.learn(t, plain, difference)
        return to_area(arms | hinted)

    def is_scenery(self, card: Detection) -> bool:
        """For a card of the reading that was last given to `find`."""
        nameless = bool(card.scores) and not card.rank
        return nameless and share(self._grid.inside(card.outline), self.altered) < 0.1

    def _note_cards(self, reading: Reading, read: Area) -> None:
        self._faces, self._backs, self._sighted = (
            a & ~read for a in (self._faces, self._backs, self._sighted)
        )
        for card in reading.cards:
            if self.is_scenery(card):
                continue
            place = self._grid.inside(card.outline)
            self._sighted |= place
            if card.face_down:
                self._backs |= place
            elif card.confidence > 0.3:
                self._faces |= place

    def _hinted(self, reading: Reading) -> np.ndarray:
        grid = self._grid
        cells = np.zeros((grid.rows, grid.columns), bool)
        if reading.skin:
            reach = max(0.0, reading.skin_spacing - grid.cell) / 2
            for nudge in {(dx * reach, dy * reach) for dx in (-1, 1) for dy in (-1, 1)}:
                columns, rows = ((np.array(reading.skin) + nudge) // grid.cell).astype(int).T
                cells[rows.clip(0, grid.rows - 1), columns.clip(0, grid.columns - 1)] = True
        return cells


def _rim(like: np.ndarray) -> np.ndarray:
    rim = np.ones_like(like)
    rim[1:-1, 1:-1] = False
    return rim


def _rooted(cells: np.ndarray, roots: np.ndarray) -> np.ndarray:
    """The solid patches of `cells` that touch a root. Thin ones are the edges of shadows."""
    block = np.ones((2, 2), np.uint8)
    solid = cv2.dilate(cv2.erode(cells.view(np.uint8), block, anchor=(0, 0)), block, anchor=(1, 1)).view(bool)
    count, patches = cv2.connectedComponents(grown(solid).view(np.uint8))  # a wrist may not show
    kept = np.bincount(patches[roots & solid], minlength=count) > 0
    kept &= np.bincount(patches[solid], minlength=count) >= _ARM_CELLS
    return solid & np.take(kept, np.asarray(patches, int))


def _onto_cards(arms: np.ndarray, colours: np.ndarray, by_cards: np.ndarray) -> np.ndarray:
    """Follows a hand's colour on to a card, to tell a hand that holds it from one beside it."""
    if not (grown(arms) & by_cards).any():
        return arms
    darkest = cv2.min(cv2.min(colours[..., 0], colours[..., 1]), colours[..., 2])
    by_cards = by_cards & (darkest < 0.8 * darkest[by_cards].max())  # it cannot cross a card's white margin
    tolerance = 0.22 * colours[..., 1]
    down = abs(np.diff(colours, axis=0)).max(2) < tolerance[1:]
    across = abs(np.diff(colours, axis=1)).max(2) < tolerance[:, 1:]
    for _ in range(4):
        reached = arms.copy()
        reached[1:] |= arms[:-1] & down
        reached[:-1] |= arms[1:] & down
        reached[:, 1:] |= arms[:, :-1] & across
        reached[:, :-1] |= arms[:, 1:] & across
        arms = arms | reached & by_cards
    return arms
