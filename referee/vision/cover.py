"""What lies between the camera and the table. The reader's word on hands is a hint, checked against change."""

import cv2
import numpy as np

from referee.vision.area import Grid, Shift
from referee.vision.motion import grown, median, shifted
from referee.vision.sighting import Reading

_SETTLES_S = 4.0  # whatever has lain still this long is part of the table, though it look like a hand


class Cover:
    """Remembers the colour of the bare table in each cell."""

    def __init__(self, grid: Grid, thumb: np.ndarray) -> None:
        self._grid = grid
        self._bare = self._colours(thumb)

    def shift(self, shift: Shift, thumb: np.ndarray) -> None:
        self._bare = shifted(self._bare, shift, self._grid.cell, self._colours(thumb))

    def find(
        self, thumb: np.ndarray, reading: Reading, cards: np.ndarray, seen: np.ndarray, still_s: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The cells under hands, and those under anything that reaches in, hands included.

        `cards` are the cells that cards take up, and `seen` those that were read at rest.
        """
        colours = self._colours(thumb)
        self._bare *= [median(gains) for gains in cv2.split((colours / self._bare)[::3, ::3])]
        blue, green, red = cv2.split(colours / self._bare)
        light = (blue + green + red) / 3
        tint = (np.maximum(np.maximum(blue, green), red) - np.minimum(np.minimum(blue, green), red)) / light
        lately = still_s < _SETTLES_S
        hands = self._hinted(reading) & lately & ((tint > 0.06) | (abs(light - 1) > 0.08))
        # A shadow darkens and keeps the hue.
        foreign = ((tint > 0.13) | (light > 1.2) | (light < 0.45)) & lately & ~cards
        covered = hands | _joined(foreign, hands)
        plain = seen & ~grown(covered | cards) & ~(foreign & lately)
        self._bare[plain] = colours[plain]
        return hands, covered

    def _colours(self, thumb: np.ndarray) -> np.ndarray:
        size = self._grid.columns, self._grid.rows
        return cv2.resize(thumb, size, interpolation=cv2.INTER_AREA).astype(np.float32) + 12

    def _hinted(self, reading: Reading) -> np.ndarray:
        grid = self._grid
        cells = np.zeros((grid.rows, grid.columns), bool)
        if reading.hands:
            reach = max(0.0, reading.hand_spacing - grid.cell) / 2
            for nudge in {(dx * reach, dy * reach) for dx in (-1, 1) for dy in (-1, 1)}:
                columns, rows = ((np.array(reading.hands) + nudge) // grid.cell).astype(int).T
                cells[rows.clip(0, grid.rows - 1), columns.clip(0, grid.columns - 1)] = True
        return cells


def _joined(foreign: np.ndarray, hands: np.ndarray) -> np.ndarray:
    """The patches that touch a hand or the picture's edge, as an arm must."""
    count, patches = cv2.connectedComponents(foreign.view(np.uint8), connectivity=4)
    touching = np.concatenate([patches[0], patches[-1], patches[:, 0], patches[:, -1], patches[hands]])
    return foreign & (np.bincount(touching, minlength=count) > 0)[patches]
