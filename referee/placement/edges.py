"""Fits an outline to the edges that the picture really shows."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from referee.messages.detection import Outline, Point, outline_of
from referee.reader.crops import Pyramid, card_size

Corners = Sequence[Point] | np.ndarray
SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
_SIDE, _REACH = 96, 18  # pixels of a straightened card, and of how far its true edge is looked for
_MARGIN = _REACH + 2
_ALONG = np.linspace(0.12, 0.88, 20)
# Every line that a side might really be, by how far it is out at its start and at its end.
_LINES = np.array([(a, b) for a, b in product(range(-_REACH, _REACH + 1), repeat=2) if abs(a - b) <= 16])
_ROWS = np.round(_MARGIN + np.outer(_LINES[:, 0], 1 - _ALONG) + np.outer(_LINES[:, 1], _ALONG)).astype(int)
_SAMPLES = _ROWS * (_SIDE + 2 * _MARGIN) + np.round(_MARGIN + _SIDE * _ALONG).astype(int)
_PLAUSIBLE = np.exp(-(_LINES.astype(np.float32) ** 2).mean(axis=1) / (2 * 12**2))


class Fit(NamedTuple):
    outline: Outline
    clarity: float  # of its edges, from 0 to 1
    step: np.ndarray  # how the colour changes across them, going in


def straightened(image: Pyramid, card: Corners, side: int, margin: int) -> tuple[np.ndarray, np.ndarray]:
    """A card stretched to a square, with some of the table around it, and the matrix back to the picture."""
    corners = np.array(card, np.float32)
    to_image = cv2.getPerspectiveTransform(SQUARE * side + margin - 0.5, corners)
    return image.cut(to_image, (side + 2 * margin, side + 2 * margin), card_size(corners) / side), to_image


def snapped(image: Pyramid, outline: Corners, step: np.ndarray | None = None) -> Fit:
    """Moves each side onto the nearest straight edge: the finder is a few pixels out on odd cards.

    Given the `step` of a card's edge, it passes over those of the card next to it, which step the other way.
    """
    crop, to_image = straightened(image, outline, _SIDE, _MARGIN)
    crop = np.log(crop.astype(np.float32) + 20)
    # How far each side moves inwards at its start and end, clockwise from the top.
    edges = [_nearest_edge(np.ascontiguousarray(np.rot90(crop, turns)), step) for turns in range(4)]
    (top, right, bottom, left), clarities, steps = zip(*edges, strict=True)
    moves = [(left[1], top[0]), (-right[0], top[1]), (-right[1], -bottom[0]), (left[0], -bottom[1])]
    moved = cv2.perspectiveTransform((SQUARE * _SIDE + _MARGIN - 0.5 + moves)[None], to_image)[0]
    fitted = moved if is_convex(moved) else np.array(outline, np.float32)
    return Fit(outline_of(fitted.tolist()), sum(clarities) / 4, np.mean(steps, axis=0))


def _nearest_edge(crop: np.ndarray, step: np.ndarray | None) -> tuple[np.ndarray, float, np.ndarray]:
    """Of the top side. A continuous edge is preferred to a strong one, since print has more contrast."""
    slope: np.ndarray = cv2.Sobel(crop[: 2 * _MARGIN + 1], -1, 0, 1)
    slope /= np.sqrt(cv2.transform(slope * slope, np.ones((1, 3))))[..., None] + 0.5
    along = np.einsum("lsc->lc", slope.reshape(-1, 3).take(_SAMPLES, axis=0)) / len(_ALONG)
    clarity = np.linalg.norm(along, axis=1) if step is None else along @ step / np.linalg.norm(step)
    best = (clarity * _PLAUSIBLE).argmax()
    if clarity[best] > 0.15:
        return _LINES[best], float(clarity[best]), along[best]
    return np.zeros(2), 0.0, np.zeros(3)


def is_convex(outline: Corners) -> bool:
    corners = np.array(outline, np.float32)
    return bool(np.isfinite(corners).all() and cv2.isContourConvex(corners) and card_size(corners) > 8)
