"""Outlines for cards whose faces mean nothing to the networks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.vision.crops import Pyramid, card_size
from referee.vision.reader import CardReader
from referee.vision.sighting import Box, Outline, Reading, Sighting

SAME_CARD = 0.55  # the share of the smaller outline that two must have in common
_SIDE, _REACH = 96, 18  # pixels of a straightened card, and of how far its true edge is looked for
_MARGIN = _REACH + 2
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * _SIDE + _MARGIN - 0.5
_ALONG = np.linspace(0.12, 0.88, 20)
# Every line that a side might really be, by how far it is out at its start and at its end.
_LINES = np.array(
    [(a, b) for a in range(-_REACH, _REACH + 1) for b in range(-_REACH, _REACH + 1) if abs(a - b) <= 16]
)
_ROWS = np.round(_MARGIN + np.outer(_LINES[:, 0], 1 - _ALONG) + np.outer(_LINES[:, 1], _ALONG)).astype(int)
_SAMPLES = _ROWS * (_SIDE + 2 * _MARGIN) + np.round(_MARGIN + _SIDE * _ALONG).astype(int)
_PLAUSIBLE = np.exp(-(_LINES.astype(np.float32) ** 2).mean(axis=1) / (2 * 12**2))


@dataclass(frozen=True)
class Found:
    card: Sighting  # with what the networks made of it
    vouched_for: bool  # False where they saw only a card's shape, and took the face for clutter
    clarity: float = 0.0  # of its edges, from 0 to 1


def find_cards(
    finder: CardReader, image: np.ndarray, region: Box | None, mirrored: bool | None
) -> tuple[Reading, list[Found]]:
    """The shipped reading, and everything shaped like a card whose middle shows."""
    reading, pyramid, found = finder.read(image, region, mirrored), Pyramid(image), list[Found]()
    faces = [Found(card, True) for card in reading.cards if card.face_shows]
    shapes = sorted(finder.outlines(image, region), key=lambda shape: -shape[1])
    for one in faces + [Found(Sighting(outline, None), False) for outline, _ in shapes]:
        if _is_convex(one.card.outline) and not any_same(one.card.outline, [f.card.outline for f in found]):
            found.append(one)
    for number, one in enumerate(found):
        outline, clarity = snapped(pyramid, one.card.outline)
        found[number] = Found(replace(one.card, outline=outline), one.vouched_for, clarity)
    return reading, found


def any_same(outline: Outline, others: Sequence[Outline]) -> bool:
    corners = np.array(outline, np.float32)
    for other in np.array(others, np.float32):
        shared = cv2.intersectConvexConvex(corners, other)[0]
        if shared > SAME_CARD * min(card_size(corners), card_size(other)) ** 2:
            return True
    return False


def alike_in_size(one: Sighting, other: Sighting) -> bool:
    return 0.6 < one.length / other.length < 1 / 0.6


def snapped(image: Pyramid, outline: Outline | np.ndarray) -> tuple[Outline, float]:
    """Moves each side onto the nearest straight edge: the finder is a few pixels out on odd cards.

    Also says how clear those edges are, from 0 to 1.
    """
    corners = np.array(outline, np.float32)
    to_image = cv2.getPerspectiveTransform(_SQUARE, corners)
    size = _SIDE + 2 * _MARGIN
    crop = np.log(image.cut(to_image, (size, size), card_size(corners) / _SIDE).astype(np.float32) + 20)
    # How far each side moves inwards at its start and end, clockwise from the top.
    edges = [_nearest_edge(np.ascontiguousarray(np.rot90(crop, turns))) for turns in range(4)]
    top, right, bottom, left = (line for line, _ in edges)
    moves = [(left[1], top[0]), (-right[0], top[1]), (-right[1], -bottom[0]), (left[0], -bottom[1])]
    moved = cv2.perspectiveTransform((_SQUARE + moves)[None], to_image)[0]
    a, b, c, d = ((x, y) for x, y in (moved if _is_convex(moved) else corners).tolist())
    return (a, b, c, d), sum(clarity for _, clarity in edges) / 4


def _nearest_edge(crop: np.ndarray) -> tuple[np.ndarray, float]:
    """Of the top side. Being unbroken counts for more than being bold, since print is bolder than an edge."""
    slope = cv2.Sobel(crop[: 2 * _MARGIN + 1], -1, 0, 1)
    slope /= np.sqrt(cv2.transform(slope * slope, np.ones((1, 3))))[..., None] + 0.5
    along = np.einsum("lsc->lc", slope.reshape(-1, 3).take(_SAMPLES, axis=0)) / len(_ALONG)
    clarity = np.linalg.norm(along, axis=1)
    best = (clarity * _PLAUSIBLE).argmax()
    return (_LINES[best], float(clarity[best])) if clarity[best] > 0.15 else (np.zeros(2), 0.0)


def _is_convex(outline: Outline | np.ndarray) -> bool:
    corners = np.array(outline, np.float32)
    return bool(np.isfinite(corners).all() and cv2.isContourConvex(corners) and card_size(corners) > 8)
