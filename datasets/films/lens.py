"""How the table maps to the picture."""

import cmath
import math
import random
from collections.abc import Iterable, Sequence

import numpy as np

DISTANCE = 8.0  # card lengths from the camera to the table
SMALLEST_VIEW = 3.7  # card lengths down the picture


class Lens:
    """A camera, tipped by `tilt` degrees, moved just near enough to see the cards at `places` whole."""

    def __init__(
        self, places: Sequence[complex], size: tuple[int, int], tilt: float, room: float, rng: random.Random
    ) -> None:
        self.size = size
        middle = sum(places) / len(places)
        tip, roll = math.radians(tilt), cmath.rect(1, rng.uniform(-0.04, 0.04))
        self.matrix = (
            np.array([[roll.real, -roll.imag, 0], [roll.imag, roll.real, 0], [0, 0, 1]])
            @ np.array([[1, 0, 0], [0, math.cos(tip), 0], [0, -math.sin(tip) / DISTANCE, 1]])
            @ np.array([[1, 0, -middle.real], [0, 1, -middle.imag], [0, 0, 1]])
        )
        seen = self.project(
            place + room * corner for place in places for corner in (-1 - 1j, 1 + 1j, 1j - 1, 1 - 1j)
        )
        low, high = seen.min(axis=0), seen.max(axis=0)
        self.scale = float(min(*(size / (high - low)), min(size) / SMALLEST_VIEW)) * rng.uniform(0.93, 1.0)
        x, y = np.array(size) / 2 - self.scale * (low + high) / 2
        self.matrix = np.array([[self.scale, 0, x], [0, self.scale, y], [0, 0, 1]]) @ self.matrix

    def project(self, places: Iterable[complex]) -> np.ndarray:
        points = np.array([(place.real, place.imag, 1.0) for place in places]) @ self.matrix.T
        return points[:, :2] / points[:, 2:]

    def out_of_view(self, place: complex, direction: complex) -> complex:
        """The first place, going that way, that is well outside the picture."""
        margin = 0.6 * self.scale
        while all(
            -margin < at < side + margin for at, side in zip(self.project([place])[0], self.size, strict=True)
        ):
            place += 0.25 * direction
        return place
