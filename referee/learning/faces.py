"""A card's face as an array that can be compared with another, whatever the light and the outline's error."""

from collections.abc import Sequence
from functools import cache, reduce

import cv2
import numpy as np

from referee.learning.deck import PICTURE_MARGIN, PICTURE_SIZE
from referee.messages.detection import Outline
from referee.reader.crops import Pyramid, card_size

SIZE = 64
_NEAR, _FAR = PICTURE_MARGIN - 0.5, PICTURE_SIZE - PICTURE_MARGIN - 0.5
_CARD = np.array([(_NEAR, _NEAR), (_FAR, _NEAR), (_FAR, _FAR), (_NEAR, _FAR)], np.float32)
_FROM_EDGE = (np.minimum(np.arange(SIZE), np.arange(SIZE)[::-1]) + 0.5) / SIZE - PICTURE_MARGIN / PICTURE_SIZE
_FADE, _DEEPER = (np.clip((_FROM_EDGE - rim) / 0.07, 0, 1).astype(np.float32) for rim in (0.03, 0.07))
# An outline is never exact, so the rim of a crop may be table, and counts for little.
WINDOW, INNER = np.outer(_FADE, _FADE), np.outer(_DEEPER, _DEEPER)
GREY = np.full((1, 3), 1 / 3)
_PALER = 0.5 * np.eye(3) + 0.5 * GREY  # cameras agree far less on colour than on lightness


def cut_picture(image: Pyramid, outline: Outline | np.ndarray) -> np.ndarray:
    corners = np.array(outline, np.float32)
    to_image = cv2.getPerspectiveTransform(_CARD, corners)
    return image.cut(to_image, (PICTURE_SIZE, PICTURE_SIZE), card_size(corners) / (_FAR - _NEAR))


def uncovered(outline: Outline, covers: Sequence[Outline], image_size: tuple[int, int]) -> np.ndarray:
    """1 where the card is in the picture and none of `covers` overlaps it, else 0."""
    corners, (width, height) = np.array(outline, np.float32), image_size
    to_face = cv2.getPerspectiveTransform(corners, _CARD * (SIZE / PICTURE_SIZE))
    clear = np.zeros((SIZE, SIZE), np.uint8)
    picture = (0, 0), (width, 0), (width, height), (0, height)
    around = corners.mean(axis=0) + 1.2 * (corners - corners.mean(axis=0))
    for shape, within, shows in [(picture, around, 1), *((cover, corners, 0) for cover in covers)]:
        area, shared = cv2.intersectConvexConvex(within, np.array(shape, np.float32))
        if area > 0:
            cv2.fillConvexPoly(
                clear, cv2.perspectiveTransform(shared, to_face).round().astype(np.int32), shows
            )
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
    return cv2.GaussianBlur(values * (INNER + 0.01), (0, 0), reach) / _weight_nearby(reach)


@cache
def _weight_nearby(reach: int) -> np.ndarray:
    return cv2.GaussianBlur(INNER + 0.01, (0, 0), reach)


def weighted(face: np.ndarray, weight: np.ndarray) -> np.ndarray:
    return face * cv2.cvtColor(weight, cv2.COLOR_GRAY2BGR)


def unit(face: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """A vector of length 1, whose product with another is how alike they are where `weight` is not 0."""
    return _of_length_one(weighted(face, weight)).ravel()


def where_unlike(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Weights that pick out the places in which two faces differ most."""
    difference = (unit(one, WINDOW) - unit(other, WINDOW)).reshape(one.shape)
    energy = cv2.GaussianBlur(cv2.transform(difference**2, GREY), (0, 0), 1.5) * (0.3 + 0.7 * INNER)
    return np.clip(2.5 * energy / (energy.max() + 1e-12) - 0.4, 0, 1)


def blot(one: np.ndarray, other: np.ndarray, weight: np.ndarray) -> float:
    """The worst difference at any one spot: near 0 for the same print, near 1 for a missing mark."""
    weight = weight * INNER
    first, second = (cv2.transform(unit(face, weight).reshape(face.shape), GREY) for face in (one, other))
    strongest = cv2.GaussianBlur(second**2, (0, 0), 2.5).max()
    return float(cv2.GaussianBlur((first - second) ** 2, (0, 0), 2.5).max() / (strongest + 1e-12))


def sketch(face: np.ndarray, weight: np.ndarray = WINDOW) -> np.ndarray:
    """So coarse that a few pixels' error in the outline hardly changes it."""
    small = cv2.resize(weighted(face, weight * INNER), (16, 16), interpolation=cv2.INTER_AREA)
    return _of_length_one(cv2.GaussianBlur(small, (0, 0), 0.7))


def _of_length_one(array: np.ndarray) -> np.ndarray:
    return array * np.float32(1 / (cv2.norm(array) + 1e-6))
