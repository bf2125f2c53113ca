"""Finds arms: whatever differs from the bare table and reaches in from the picture's edge.

The reader's word on hands is a hint that adds to this. Neither alone is enough, since a hand may be the
colour of the table, and a table may look like skin.
"""

import cv2
import numpy as np

from referee.vision.area import Area, Grid, Shift, share
from referee.vision.motion import CELL, grown, median, shifted, to_area, to_cells
from referee.vision.sighting import Reading, Sighting

_SETTLES_S = 4.0  # whatever has lain still this long is part of the table, though it look like a hand
_NOISE = 14  # grey levels; in the dark, a change of colour must be large to mean anything
_ARM_CELLS = 12
_SHADED = 0.9


class Cover:
    def __init__(self, grid: Grid, thumb: np.ndarray) -> None:
        self._grid = grid
        self._bare = self._soft(thumb)
        self._shaded_since = np.full((grid.rows, grid.columns), -np.inf)
        self._shifts = np.zeros((grid.rows, grid.columns))  # since each cell was learned: each one blurs it
        self._faces: Area = 0
        self._backs: Area = 0
        self._strange: Area = 0  # whatever was sighted, readable or not
        self._altered: Area = 0

    def shift(self, shift: Shift, thumb: np.ndarray) -> None:
        self._bare = shifted(self._bare, shift, self._grid.cell / 2, self._soft(thumb))
        self._shifts += 1

    def find(self, t: float, thumb: np.ndarray, reading: Reading, read: Area, still_s: np.ndarray) -> Area:
        """What is under hands and arms. `still_s` is how long each cell has been still."""
        self._faces, self._backs = self._faces & ~read, self._backs & ~read
        for card in reading.cards:
            if card.face_down:
                self._backs |= self._grid.inside(card.outline)
            elif card.confidence > 0.3:
                self._faces |= self._grid.inside(card.outline)
        faces, backs = to_cells(self._faces, self._grid), to_cells(self._backs, self._grid)
        now = self._soft(thumb)
        self._bare *= [median(gains) for gains in cv2.split((now / self._bare)[::6, ::6])]
        pattern, light = self._differences(now)
        unlikeness = np.maximum(pattern, np.maximum((light - 1) / 0.15, (1 - light) / 0.55))
        self._altered = to_area((pattern > 1) | (light > 1.15))
        self._strange &= ~read
        for card in reading.cards:
            if not self.is_scenery(card):
                self._strange |= self._grid.inside(card.outline)
        lately = still_s < _SETTLES_S
        hinted = self._hinted(reading) & lately & (unlikeness > 0.5)
        by_cards = grown(faces)
        # A sleeve can pass for the back of a card, so backs may carry an arm, though they cannot be its root.
        arms = _rooted(
            (unlikeness > 1) & lately & ~by_cards | hinted, hinted | _rim(faces) & ~grown(backs, 2)
        )
        arms |= _onto_cards(arms, cv2.resize(now, faces.shape[::-1], interpolation=cv2.INTER_AREA), by_cards)
        plain = (
            (still_s > 0)
            & ~grown(arms | faces | backs | to_cells(self._strange, self._grid))
            & ~((unlikeness > 0.6) & lately)
        )
        # A passing shadow must not be learned, or the table would seem too light once it has gone.
        self._shaded_since[light > _SHADED] = t
        plain &= (light > _SHADED) | (t - self._shaded_since > _SETTLES_S)
        self._shifts[plain] = 0
        cv2.copyTo(now, plain.view(np.uint8).repeat(2, 0).repeat(2, 1), self._bare)
        return to_area(arms | hinted)

    def is_scenery(self, card: Sighting) -> bool:
        """For a card of the reading that was last given to `find`."""
        nameless = bool(card.scores) and not card.rank
        return nameless and share(self._grid.inside(card.outline), self._altered) < 0.1

    def _soft(self, thumb: np.ndarray) -> np.ndarray:
        """Four pixels to a cell."""
        size = 2 * self._grid.columns, 2 * self._grid.rows
        return cv2.resize(cv2.blur(thumb, (CELL - 2, CELL - 2)), size).astype(np.float32) + 1

    def _differences(self, now: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each cell's change of pattern, which no mere shadow brings over 1, and its light."""
        grey, bare = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (now, self._bare))
        light: np.ndarray = grey / bare
        blue, green, red = cv2.split((now - self._bare * light[..., None]) / (now + _NOISE))
        tint: np.ndarray = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
        grain: np.ndarray = abs(grey - bare * cv2.blur(light, (3, 3))) / (grey + _NOISE)
        size = self._grid.columns, self._grid.rows
        light, tint, grain = (cv2.resize(part, size) for part in (light, tint, grain))
        tint = tint / max(0.08, 3 * median(tint))
        grain = grain / max(0.03, 4 * median(grain)) / (1 + 0.4 * self._shifts)
        return np.maximum(tint, grain), light

    def _hinted(self, reading: Reading) -> np.ndarray:
        grid = self._grid
        cells = np.zeros((grid.rows, grid.columns), bool)
        if reading.hands:
            reach = max(0.0, reading.hand_spacing - grid.cell) / 2
            for nudge in {(dx * reach, dy * reach) for dx in (-1, 1) for dy in (-1, 1)}:
                columns, rows = ((np.array(reading.hands) + nudge) // grid.cell).astype(int).T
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
