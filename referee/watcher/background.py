"""What the table looks like with nothing on it, and how a picture differs from that."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.messages.area import Grid, Shift
from referee.watcher.motion import CELL, median, shifted

SETTLES_S = 4.0  # whatever has lain still this long is part of the table, though it look like a hand
_NOISE = 14  # grey levels; in the dark, a change of colour must be large to mean anything
_SHADED = 0.9


@dataclass(frozen=True)
class Difference:
    """For each cell."""

    pattern: np.ndarray  # over 1 is no mere shadow, which darkens smoothly and keeps the hue
    light: np.ndarray  # as a share of what it was

    @property
    def unlikeness(self) -> np.ndarray:
        return np.maximum(self.pattern, np.maximum((self.light - 1) / 0.15, (1 - self.light) / 0.55))


class BackgroundModel:
    def __init__(self, grid: Grid, thumb: np.ndarray) -> None:
        self._grid = grid
        self.now = self._soft(thumb)
        # An arm that rests is learned like anything else. What it hid is kept, for when it is lifted.
        self._bare, self._former = self.now.copy(), self.now.copy()
        cells = grid.rows, grid.columns
        self._shaded_since = np.full(cells, -np.inf)
        self._drift = Shift()  # the camera's moves that the two looks have not followed

    def shift(self, shift: Shift, thumb: np.ndarray) -> None:
        """Each move blurs the looks, so they stay put while a camera only trembles."""
        grid, drift = self._grid, self._drift.then(shift)
        corners = 0j, complex(grid.columns, grid.rows) * grid.cell
        if max(abs(drift(corner) - corner) for corner in corners) > grid.cell:
            now = self._soft(thumb)
            self._bare, self._former = (
                shifted(old, drift, grid.cell / 2, now) for old in (self._bare, self._former)
            )
            drift = Shift()
        self._drift = drift

    def compare(self, thumb: np.ndarray) -> Difference:
        """With whichever of its two looks is the nearer, cell by cell."""
        if self._drift != Shift():
            thumb = shifted(thumb, self._drift.undone(), self._grid.cell / CELL, thumb)
        self.now = self._soft(thumb)
        gains = [median(gains) for gains in cv2.split((self.now / self._bare)[::6, ::6])]
        self._bare *= gains
        self._former *= gains
        latest, former = self._against(self._bare), self._against(self._former)
        nearer = former.unlikeness < latest.unlikeness
        return Difference(
            np.where(nearer, former.pattern, latest.pattern), np.where(nearer, former.light, latest.light)
        )

    def learn(self, t: float, plain: np.ndarray, difference: Difference) -> None:
        """Takes the `plain` cells of the picture that was last compared for the table."""
        # A passing shadow must not be learned, or the table would seem too light once it has gone.
        lit = difference.light > _SHADED
        self._shaded_since[lit] = t
        plain = plain & (lit | (t - self._shaded_since > SETTLES_S))
        cv2.copyTo(self._bare, _pixels(plain & (difference.unlikeness > 1)), self._former)
        cv2.copyTo(self.now, _pixels(plain), self._bare)

    def _soft(self, thumb: np.ndarray) -> np.ndarray:
        """Four pixels to a cell."""
        size = 2 * self._grid.columns, 2 * self._grid.rows
        return cv2.resize(cv2.blur(thumb, (CELL - 2, CELL - 2)), size).astype(np.float32) + 1

    def _against(self, look: np.ndarray) -> Difference:
        now = self.now
        grey, bare = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (now, look))
        light: np.ndarray = grey / bare
        blue, green, red = cv2.split((now - look * light[..., None]) / (now + _NOISE))
        tint: np.ndarray = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
        grain: np.ndarray = abs(grey - bare * cv2.blur(light, (3, 3))) / (grey + _NOISE)
        size = self._grid.columns, self._grid.rows
        light, tint, grain = (cv2.resize(part, size) for part in (light, tint, grain))
        tint = tint / max(0.08, 3 * median(tint))
        grain = grain / max(0.03, 4 * median(grain))
        return Difference(np.maximum(tint, grain), light)


def _pixels(cells: np.ndarray) -> np.ndarray:
    return cells.view(np.uint8).repeat(2, 0).repeat(2, 1)
