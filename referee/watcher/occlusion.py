"""The occlusion mask: foreground that reaches in from the picture's edge is taken for an arm.

The points that the reader marks as skin are added to it. Neither alone is enough, since an arm may be the
colour of the table, and a table may look like skin.
"""

import cv2
import numpy as np

from referee.messages.area import CellMask, Grid, Shift, share
from referee.messages.detection import Detection, Reading
from referee.watcher.background import SETTLES_S, BackgroundModel
from referee.watcher.motion import grown, to_cells, to_mask

_ARM_CELLS = 12


class OcclusionMask:
    def __init__(self, grid: Grid, thumb: np.ndarray) -> None:
        self._grid = grid
        self._background = BackgroundModel(grid, thumb)
        self.foreground: CellMask = 0  # where the picture differed from the background at the last `find`
        self._faces: CellMask = 0
        self._backs: CellMask = 0
        self._detected: CellMask = 0  # whatever may be a card, readable or not

    def shift(self, shift: Shift, thumb: np.ndarray) -> None:
        self._background.shift(shift, thumb)

    def find(
        self, t: float, thumb: np.ndarray, reading: Reading, read: CellMask, still_s: np.ndarray
    ) -> CellMask:
        """The cells under fingers and arms. `still_s` is how long each cell has been still."""
        difference = self._background.compare(thumb)
        self.foreground = to_mask((difference.pattern > 1) | (difference.light > 1.15))
        self._note_cards(reading, read)
        faces, backs, detected = (to_cells(a, self._grid) for a in (self._faces, self._backs, self._detected))
        score, lately = difference.score, still_s < SETTLES_S
        hinted = self._hinted(reading) & lately & (score > 0.5)
        by_cards = grown(faces)
        # A sleeve can pass for the back of a card, so an arm may run across a back but not start at one.
        arms = _rooted((score > 1) & lately & ~by_cards | hinted, hinted | _rim(faces) & ~grown(backs, 2))
        colours = cv2.resize(self._background.now, faces.shape[::-1], interpolation=cv2.INTER_AREA)
        arms |= _onto_cards(arms, colours, by_cards)
        plain = (still_s > 0) & ~grown(arms | detected) & ~((score > 0.6) & lately)
        self._background.learn(t, plain, difference)
        return to_mask(arms | hinted)

    def is_scenery(self, card: Detection) -> bool:
        """Whether a detection from the last `find` is probably a pattern in the background."""
        nameless = bool(card.scores) and not card.rank
        return nameless and share(self._grid.inside(card.outline), self.foreground) < 0.1

    def _note_cards(self, reading: Reading, read: CellMask) -> None:
        self._faces, self._backs, self._detected = (
            a & ~read for a in (self._faces, self._backs, self._detected)
        )
        for card in reading.cards:
            if self.is_scenery(card):
                continue
            place = self._grid.inside(card.outline)
            self._detected |= place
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


def _rim(cells: np.ndarray) -> np.ndarray:
    rim = np.ones_like(cells)
    rim[1:-1, 1:-1] = False
    return rim


def _rooted(cells: np.ndarray, roots: np.ndarray) -> np.ndarray:
    """The solid patches of `cells` that touch a root. Thin ones are the edges of shadows."""
    block = np.ones((2, 2), np.uint8)
    solid = cv2.dilate(cv2.erode(cells.view(np.uint8), block, anchor=(0, 0)), block, anchor=(1, 1)).view(bool)
    count, patches = cv2.connectedComponents(grown(solid).view(np.uint8))  # grown, to bridge a faint wrist
    kept = np.bincount(patches[roots & solid], minlength=count) > 0
    kept &= np.bincount(patches[solid], minlength=count) >= _ARM_CELLS
    return solid & np.take(kept, np.asarray(patches, int))


def _onto_cards(arms: np.ndarray, colours: np.ndarray, by_cards: np.ndarray) -> np.ndarray:
    """Grows the mask on to cards by colour, to tell fingers on a card from fingers beside it."""
    if not (grown(arms) & by_cards).any():
        return arms
    darkest = cv2.min(cv2.min(colours[..., 0], colours[..., 1]), colours[..., 2])
    by_cards = by_cards & (darkest < 0.8 * darkest[by_cards].max())  # never across a card's white margin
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
