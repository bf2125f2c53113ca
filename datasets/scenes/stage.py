"""Lays flat pictures on a table that a camera sees at a slant, and remembers what covers what."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from datasets.art.card_art import Patch
from datasets.art.paint import Rng, stamp

UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float64)
TABLE, HAND, THING, OUTSIDE = 0, 253, 254, 255  # in `Stage.owner`; the numbers between are cards
_GRID = np.stack(np.meshgrid(*[np.linspace(-0.45, 0.45, 7)] * 2), -1).reshape(-1, 2)


def project(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    return cv2.perspectiveTransform(np.asarray(points, np.float64).reshape(1, -1, 2), matrix)[0]


def turning(degrees: float, x: float = 0, y: float = 0) -> np.ndarray:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


@dataclass(frozen=True)
class Spot:
    """A place on the table, in card lengths from the middle of the view."""

    x: float
    y: float
    turn: float

    def moved(self, across: float, down: float, turn: float = 0) -> "Spot":
        """By a step measured along the card's own sides."""
        x, y, _ = turning(self.turn, self.x, self.y) @ (across, down, 1)
        return Spot(x, y, self.turn + turn)


class Stage:
    def __init__(self, rng: Rng, top: np.ndarray, card_length: float, tilt: float) -> None:
        self.height, self.width = top.shape[:2]
        distance = max(self.width, self.height) * rng.uniform(1.3, 3.5) / card_length
        lean = math.radians(tilt)
        slant = np.array(
            [[card_length, 0, 0], [0, card_length * math.cos(lean), 0], [0, -math.sin(lean) / distance, 1]]
        )
        roll = rng.uniform(0, 360) if rng.random() < 0.3 else rng.normal(0, 6)
        self.camera = turning(roll, self.width / 2, self.height / 2) @ slant
        self.picture = top
        self.owner = np.zeros(top.shape[:2], np.uint8)
        self.shadow_strength = rng.uniform(0, 0.55)
        self.shadow_shift = rng.normal(0, 0.4 + card_length * 0.004, 2)

    def spot_at(self, x: float, y: float, turn: float) -> Spot:
        across, down = project(np.linalg.inv(self.camera), np.array([x, y]))[0]
        return Spot(across, down, turn)

    def lay(
        self, sprite: np.ndarray, spot: Spot, owner: int, length: float = 1, light: float = 1
    ) -> np.ndarray | None:
        """Returns the map from the sprite's unit square to the picture, or None if it is out of view."""
        width = length * sprite.shape[1] / sprite.shape[0]
        centred = np.array([[width, 0, -width / 2], [0, length, -length / 2], [0, 0, 1]])
        placing = self.camera @ turning(spot.turn, spot.x, spot.y) @ centred
        if (np.c_[UNIT_SQUARE, np.ones(4)] @ placing[2]).min() < 0.3:
            return None
        corners = project(placing, UNIT_SQUARE)
        left, top = np.maximum(corners.min(0) - 5, 0).astype(int)
        right, bottom = np.minimum(corners.max(0) + 6, (self.width, self.height)).astype(int)
        if right - left < 4 or bottom - top < 4:
            return None
        sprite = _fitted(sprite, corners)
        rows, columns = sprite.shape[:2]
        to_unit = np.array([[1 / columns, 0, 0.5 / columns], [0, 1 / rows, 0.5 / rows], [0, 0, 1]])
        warp, size = turning(0, -left, -top) @ placing @ to_unit, (right - left, bottom - top)
        ink = cv2.warpPerspective(sprite, warp, size, borderMode=cv2.BORDER_REPLICATE)
        cover = cv2.warpPerspective(np.ascontiguousarray(sprite[..., 3]), warp, size)
        x, y = (left + right) / 2, (top + bottom) / 2
        shadow = cv2.convertScaleAbs(cv2.blur(cover, (3, 3)), alpha=self.shadow_strength)
        stamp(self.picture, shadow, x + self.shadow_shift[0], y + self.shadow_shift[1], (0, 0, 0))
        stamp(
            self.picture, cover, x, y, cv2.convertScaleAbs(cv2.cvtColor(ink, cv2.COLOR_BGRA2BGR), alpha=light)
        )
        self.owner[top:bottom, left:right][cover > 127] = owner
        return np.asarray(placing)

    def showing(self, placing: np.ndarray, owner: int, patch: Patch = (0.5, 0.5, 1, 1)) -> float:
        """The share of a patch of a card that the camera can see."""
        x, y = np.round(project(placing, _GRID * patch[2:] + patch[:2])).astype(int).T
        inside = (x >= 0) & (x < self.width) & (y >= 0) & (y < self.height)
        return float(np.count_nonzero(self.owner[y[inside], x[inside]] == owner) / len(x))


def _fitted(sprite: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """Shrinks the sprite to near its size in the picture, since warping alone would drop thin lines."""
    width, height = math.dist(corners[0], corners[1]) * 1.25, math.dist(corners[1], corners[2]) * 1.25
    while sprite.shape[0] > 2 * height and sprite.shape[1] > 2 * width and min(sprite.shape[:2]) > 8:
        sprite = cv2.resize(
            sprite, (sprite.shape[1] // 2, sprite.shape[0] // 2), interpolation=cv2.INTER_LINEAR
        )
    size = max(2, min(sprite.shape[1], round(width))), max(2, min(sprite.shape[0], round(height)))
    return cv2.resize(sprite, size, interpolation=cv2.INTER_AREA)
