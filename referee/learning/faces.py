"""A card's face as an array that can be compared with another, whatever the light and the outline's error."""

from collections.abc import Sequence
from functools import reduce

import cv2
import numpy as np

from referee.learning.deck import CARD_SIDE, PICTURE_MARGIN, PICTURE_SIZE
from referee.messages.detection import Outline
from referee.placement.edges import SQUARE, Corners, straightened
from referee.reader.crops import Pyramid

SIZE = 64
_CARD = (SQUARE * CARD_SIDE + PICTURE_MARGIN - 0.5) * (SIZE / PICTURE_SIZE)  # its corners in a face
_FROM_EDGE = (np.minimum(np.arange(SIZE), np.arange(SIZE)[::-1]) + 0.5) / SIZE - PICTURE_MARGIN / PICTURE_SIZE
_FADE, _DEEPER = (np.clip((_FROM_EDGE - rim) / 0.07, 0, 1).astype(np.float32) for rim in (0.03, 0.07))
# An outline is never exact, so the rim of a crop may be table, and counts for little.
WINDOW, INNER = np.outer(_FADE, _FADE), np.outer(_DEEPER, _DEEPER)
_WEIGHT_NEARBY = {reach: cv2.GaussianBlur(INNER + 0.01, (0, 0), reach) for reach in (3, 4)}
GREY = np.full((1, 3), 1 / 3)
_PALER = 0.5 * np.eye(3) + 0.5 * GREY  # cameras agree far less on colour than on lightness


def cut_picture(image: Pyramid, outline: Corners) -> np.ndarray:
    return straightened(image, outline, CARD_SIDE, PICTURE_MARGIN)[0]


def uncovered(outline: Outline, covers: Sequence[Outline], image_size: tuple[int, int]) -> np.ndarray:
    """1 where the card is in the picture and none of `covers` overlaps it, else 0."""
    corners, clear = np.array(outline, np.float32), np.zeros((SIZE, SIZE), np.uint8)
    to_face = cv2.getPerspectiveTransform(corners, _CARD)
    around = corners.mean(axis=0) + 1.2 * (corners - corners.mean(axis=0))
    for shape, within, shows in [(SQUARE * image_size, around, 1), *((over, corners, 0) for over in covers)]:
        area, shared = cv2.intersectConvexConvex(within, np.array(shape, np.float32))
        if area > 0:
            in_face = cv2.perspectiveTransform(shared, to_face)
            cv2.fillConvexPoly(clear, in_face.round().astype(np.int32), shows)
    return cv2.erode(clear, np.ones((5, 5), np.uint8)).astype(np.float32)


def reduced(picture: np.ndarray) -> np.ndarray:
    small = cv2.resize(picture, (SIZE, SIZE), interpolation=cv2.INTER_AREA).astype(np.float32)
    return cv2.GaussianBlur(small + 8, (0, 0), 0.7)


def relief(small: np.ndarray) -> np.ndarray:
    """Each colour against the card's brightness nearby, which takes away shadows and the lamp's colour."""
    face = cv2.transform(small, np.diag(INNER.sum() / np.tensordot(INNER, small, 2)))
    face = face / _nearby(cv2.transform(face, GREY), 4)[..., None] - 1
    face = cv2.transform(face, _PALER)
    # Evening out the contrast keeps a bold border or picture from drowning a thin numeral.
    energy = cv2.transform(face * face, GREY)
    usual = float((energy * INNER).sum() / INNER.sum())
    return face / np.sqrt(cv2.GaussianBlur(energy, (0, 0), 3) + 3 * usual + 0.001)[..., None]


def is_blank(small: np.ndarray) -> bool:
    """Plain paper, or the faintest show-through."""
    darkest = cv2.GaussianBlur(reduce(np.minimum, cv2.split(small)), (0, 0), 0.8)
    return bool(np.abs(darkest / _nearby(darkest, 3) - 1)[INNER > 0.7].max() < 0.055)


def _nearby(values: np.ndarray, reach: int) -> np.ndarray:
    """The mean around each pixel, to which the rim adds next to nothing."""
    return cv2.GaussianBlur(values * (INNER + 0.01), (0, 0), reach) / _WEIGHT_NEARBY[reach]


def weighted(face: np.ndarray, weight: np.ndarray) -> np.ndarray:
    return face * cv2.cvtColor(weight, cv2.COLOR_GRAY2BGR)


def unit(face: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """A vector of length 1, whose product with another is how alike they are where `weight` is not 0."""
    return _of_length_one(weighted(face, weight)).ravel()


def sketch(face: np.ndarray, weight: np.ndarray = WINDOW) -> np.ndarray:
    """So coarse that a few pixels' error in the outline hardly changes it."""
    small = cv2.resize(weighted(face, weight * INNER), (16, 16), interpolation=cv2.INTER_AREA)
    return _of_length_one(cv2.GaussianBlur(small, (0, 0), 0.7))


def _of_length_one(array: np.ndarray) -> np.ndarray:
    return array * np.float32(1 / (cv2.norm(array) + 1e-6))
