"""The occlusion mask: foreground that reaches in from the picture's edge is taken for an arm.

The points that the reader marks as skin are added to it. Neither alone is enough, since an arm may be the
colour of the table, and a table may look like skin.
"""

import math

import cv2
import numpy as np

from referee.messages.area import CellMask, Grid
from referee.messages.detection import Reading
from referee.watcher.motion import (
    Memory,
    coarse,
    differing_cells,
    grown,
    median,
    soft_grey,
    solid,
    to_cells,
    to_mask,
)

_SETTLES_S = 4.0  # anything that is still for this long becomes background, even if it looks like an arm
_NOISE = 14  # grey levels; in the dark, a change of colour must be large to mean anything
ARM_CELLS = 12
_FINGER = 0.6  # card lengths


class OcclusionMask:
    def __init__(self, grid: Grid, thumb: np.ndarray) -> None:
        self._grid = grid
        # A resting arm is learned too, so the first background is kept for when it is lifted.
        self.backgrounds = Memory(thumb, grid), Memory(thumb, grid)
        self.foreground = self.faces = self.backs = self._detected = 0

    def find(
        self, thumb: np.ndarray, reading: Reading, read: CellMask, rest_s: np.ndarray, card_length: float
    ) -> CellMask:
        """The cells under fingers and arms. `rest_s` is how long each cell has been still."""
        colours, greys = coarse(thumb), soft_grey(thumb)
        first, latest = (_foreground(thumb, colours, greys, background) for background in self.backgrounds)
        self.foreground, finger = to_mask(first & latest), round(_FINGER * card_length / self._grid.cell)
        lately = first & latest & grown(rest_s < _SETTLES_S, finger // 2)  # an arm's middle seems not to move
        faces, backs, detected = self._cards(reading, read)
        skin, by_cards = self._skin(reading) & grown(lately, 2), grown(faces)
        # A sleeve can pass for the back of a card, so an arm may run across a back but not start at one.
        rim = np.ones_like(faces)
        rim[1:-1, 1:-1] = False
        arms = _rooted(lately & ~by_cards | skin, skin | rim & ~grown(backs, 2))
        arms = _onto_cards(arms, colours, by_cards, finger)
        self.backgrounds[1].learn(thumb, (rest_s > 0) & ~(grown(arms | detected) | lately), edge=thumb)
        return to_mask(arms | skin)

    def _cards(self, reading: Reading, read: CellMask) -> list[np.ndarray]:
        self.faces, self.backs, self._detected = (a & ~read for a in (self.faces, self.backs, self._detected))
        for card in reading.cards:
            place = self._grid.inside(card.outline)
            self._detected |= place if place & self.foreground else 0
            self.backs |= place if card.face_down else 0
            self.faces |= place if card.confidence > 0.3 else 0
        return [to_cells(area, self._grid) for area in (self.faces, self.backs, self._detected)]

    def _skin(self, reading: Reading) -> np.ndarray:
        grid, skin = self._grid, np.zeros((self._grid.rows, self._grid.columns), bool)
        columns, rows = (np.reshape(reading.skin, (-1, 2)) // grid.cell).astype(int).T
        skin[rows.clip(0, grid.rows - 1), columns.clip(0, grid.columns - 1)] = True
        return grown(skin, math.ceil((reading.skin_spacing / grid.cell - 1) / 2))


def _foreground(thumb: np.ndarray, colours: np.ndarray, greys: np.ndarray, background: Memory) -> np.ndarray:
    """Where the pattern or the hue has changed. A shadow changes neither."""
    before = background.aligned(thumb)
    new, old = colours + 1, coarse(before) + 1
    new_grey = _grey(new)
    old *= median(new_grey / _grey(old))  # exposure
    cast = [median(channel) for channel in (new - old) / (old + _NOISE)]
    old += (old + _NOISE) * np.array(cast, np.float32)[:, None, None]
    light = new_grey / np.maximum(_grey(old), 1)
    tint = np.ptp((new - old * light) / (new + _NOISE), axis=0)
    unlike = (tint > min(max(3 * median(tint), 0.08), 0.35)) | (light > 1.25)
    return unlike | differing_cells(greys, soft_grey(before), slack=background.has_moved)


def _grey(colours: np.ndarray) -> np.ndarray:
    return np.asarray(0.114 * colours[0] + 0.587 * colours[1] + 0.299 * colours[2])


def _rooted(cells: np.ndarray, roots: np.ndarray) -> np.ndarray:
    """The solid patches of `cells` that touch a root. Thin ones are the edges of shadows."""
    cells = solid(cells)
    count, patches = cv2.connectedComponents(grown(cells).view(np.uint8))  # grown, to bridge a faint wrist
    kept = np.bincount(patches[roots & cells], minlength=count) > 0
    kept &= np.bincount(patches[cells], minlength=count) >= ARM_CELLS
    return cells & np.take(kept, np.asarray(patches, int))


def _onto_cards(arms: np.ndarray, colours: np.ndarray, by_cards: np.ndarray, reach: int) -> np.ndarray:
    """Grows the mask on to cards by colour, to tell fingers on a card from fingers beside it."""
    if not (grown(arms) & by_cards).any():
        return arms
    darkest = colours.min(0)
    allowed = arms | by_cards & (darkest < 0.8 * darkest[by_cards].max())  # never across a white margin
    down, across = (abs(np.diff(colours, axis=axis)).max(0) for axis in (1, 2))
    down, across = down < 0.22 * colours[1, 1:] + 4, across < 0.22 * colours[1, :, 1:] + 4
    reached = ~grown(~arms)  # the mask's fringe has the table's colour
    for _ in range(reach + 2):
        before = reached.copy()
        reached[1:] |= before[:-1] & down
        reached[:-1] |= before[1:] & down
        reached[:, 1:] |= before[:, :-1] & across
        reached[:, :-1] |= before[:, 1:] & across
        reached &= allowed
    return arms | reached
