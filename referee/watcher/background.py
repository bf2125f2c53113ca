"""The background model: what the empty table looks like, and how a picture differs from it."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.messages.area import Grid, Shift
from referee.watcher.motion import CELL, median, shifted

SETTLES_S = 4.0  # anything that is still for this long becomes background, even if it looks like an arm
_NOISE = 14  # grey levels; in the dark, a change of colour must be large to mean anything
_SHADED = 0.9


@dataclass(frozen=True)
class Difference:
    """How each cell differs from the background."""

    pattern: np.ndarray  # change of hue or texture; a shadow changes neither, and stays under 1
    light: np.ndarray  # brightness, as a share of the background's

    @property
    def score(self) -> np.ndarray:
        """Over 1 is foreground."""
        return np.maximum(self.pattern, np.maximum((self.light - 1) / 0.15, (1 - self.light) / 0.55))


class BackgroundModel:
    def __init__(self, grid: Grid, thumb: np.ndarray) -> None:
        self._grid = grid
        self.now = self._soft(thumb)
        # A resting arm is learned too, so the former background is kept for when it is lifted.
        self._latest, self._former = self.now.copy(), self.now.copy()
        cells = grid.rows, grid.columns
        self._shaded_since = np.full(cells, -np.inf)
        self._drift = Shift()  # camera motion not yet applied to the two backgrounds

    def shift(self, shift: Shift, thumb: np.ndarray) -> None:
        """Warping blurs the backgrounds, so small shifts are added up until they exceed a cell."""
        grid, drift = self._grid, self._drift.then(shift)
        corners = 0j, complex(grid.columns, grid.rows) * grid.cell
        if max(abs(drift(corner) - corner) for corner in corners) > grid.cell:
            now = self._soft(thumb)
            self._latest, self._former = (
                shifted(old, drift, grid.cell / 2, now) for old in (self._latest, self._former)
            )
            drift = Shift()
        self._drift = drift

    def compare(self, thumb: np.ndarray) -> Difference:
        """Compares each cell with the latest or the former background, whichever is more like it."""
        if self._drift != Shift():
            thumb = shifted(thumb, self._drift.undone(), self._grid.cell / CELL, thumb)
        self.now = self._soft(thumb)
        gains = [median(gains) for gains in cv2.split((self.now / self._latest)[::6, ::6])]
        self._latest *= gains
        self._former *= gains
        latest, former = self._against(self._latest), self._against(self._former)
        nearer = former.score < latest.score
        return Difference(
            np.where(nearer, former.pattern, latest.pattern), np.where(nearer, former.light, latest.light)
        )

    def learn(self, t: float, plain: np.ndarray, difference: Difference) -> None:
        """Copies the `plain` cells of the last compared picture into the background."""
        # A passing shadow must not be learned, or the table would seem too light once it has gone.
        lit = difference.light > _SHADED
        self._shaded_since[lit] = t
        plain = plain & (lit | (t - self._shaded_since > SETTLES_S))
        cv2.copyTo(self._latest, _pixels(plain & (difference.score > 1)), self._former)
        cv2.copyTo(self.now, _pixels(plain), self._latest)

    def _soft(self, thumb: np.ndarray) -> np.ndarray:
        """A blurred copy with two by two pixels to a cell."""
        size = 2 * self._grid.columns, 2 * self._grid.rows
        return cv2.resize(cv2.blur(thumb, (CELL - 2, CELL - 2)), size).astype(np.float32) + 1

    def _against(self, background: np.ndarray) -> Difference:
        now = self.now
        grey, old = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (now, background))
        light: np.ndarray = grey / old
        blue, green, red = cv2.split((now - background * light[..., None]) / (now + _NOISE))
        tint: np.ndarray = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
        grain: np.ndarray = abs(grey - old * cv2.blur(light, (3, 3))) / (grey + _NOISE)
        size = self._grid.columns, self._grid.rows
        light, tint, grain = (cv2.resize(part, size) for part in (light, tint, grain))
        tint = tint / max(0.08, 3 * median(tint))
        grain = grain / max(0.03, 4 * median(grain))
        return Difference(np.maximum(tint, grain), light)


def _pixels(cells: np.ndarray) -> np.ndarray:
    return cells.view(np.uint8).repeat(2, 0).repeat(2, 1)
