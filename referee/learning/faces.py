"""A card's face as an array that can be compared with another, whatever the light and the outline's error."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.learning.deck import PICTURE_MARGIN, PICTURE_SIZE
from referee.vision.crops import Pyramid, card_size
from referee.vision.sighting import Outline

SIZE = 64
_NEAR, _FAR = PICTURE_MARGIN - 0.5, PICTURE_SIZE - PICTURE_MARGIN - 0.5
_CARD = np.array([(_NEAR, _NEAR), (_FAR, _NEAR), (_FAR, _FAR), (_NEAR, _FAR)], np.float32)
_FROM_EDGE = (np.minimum(np.arange(SIZE), np.arange(SIZE)[::-1]) + 0.5) / SIZE - PICTURE_MARGIN / PICTURE_SIZE
_FADE, _INNER_FADE = (np.clip((_FROM_EDGE - rim) / 0.07, 0, 1).astype(np.float32) for rim in (0.03, 0.07))
# An outline is never exact, so the rim of a crop may be table, and counts for little.
WINDOW, _INNER = np.outer(_FADE, _FADE), np.outer(_INNER_FADE, _INNER_FADE)
_Y, _X = np.mgrid[-1 : 1 : SIZE * 1j, -1 : 1 : SIZE * 1j].astype(np.float32)
_TO_PIXELS = np.array([[(SIZE - 1) / 2, 0, (SIZE - 1) / 2], [0, (SIZE - 1) / 2, (SIZE - 1) / 2], [0, 0, 1]])
_GREY = np.full((1, 3), 1 / 3)
_PALER = 0.5 * np.eye(3) + 0.5 * _GREY  # cameras agree far less on colour than on lightness
_TO_UNITS = np.linalg.inv(_TO_PIXELS)


def cut_picture(image: Pyramid, outline: Outline | np.ndarray) -> np.ndarray:
    corners = np.array(outline, np.float32)
    to_image = cv2.getPerspectiveTransform(_CARD, corners)
    return image.cut(to_image, (PICTURE_SIZE, PICTURE_SIZE), card_size(corners) / (_FAR - _NEAR))


def uncovered(outline: Outline, others: Sequence[Outline], image_size: tuple[int, int]) -> np.ndarray:
    """1 where the card is in the picture and no other card overlaps it, else 0."""
    to_face = cv2.getPerspectiveTransform(np.array(outline, np.float32), _CARD * (SIZE / PICTURE_SIZE))
    x, y = cv2.perspectiveTransform(
        np.dstack(np.mgrid[:SIZE, :SIZE][::-1]).astype(float), np.linalg.inv(to_face)
    ).T
    clear = ((x >= 0) & (y >= 0) & (x < image_size[0]) & (y < image_size[1])).T.astype(np.uint8, order="C")
    for other in others:
        area, shared = cv2.intersectConvexConvex(np.array(outline, np.float32), np.array(other, np.float32))
        if area > 0:
            cv2.fillConvexPoly(clear, cv2.perspectiveTransform(shared, to_face).round().astype(np.int32), 0)
    return cv2.erode(clear, np.ones((5, 5), np.uint8)).astype(np.float32)


def reduced(picture: np.ndarray) -> np.ndarray:
    small = cv2.resize(picture, (SIZE, SIZE), interpolation=cv2.INTER_AREA).astype(np.float32)
    return cv2.GaussianBlur(small + 8, (0, 0), 0.7)


def relief(small: np.ndarray) -> np.ndarray:
    """Each colour against the card's brightness nearby, which takes away shadows and the lamp's colour."""
    face = cv2.transform(small, np.diag(_INNER.sum() / np.tensordot(_INNER, small, 2)))
    face = face / _nearby(cv2.transform(face, _GREY), 6)[..., None] - 1
    face = cv2.transform(face, _PALER)
    # Evening out the contrast keeps a bold border or picture from drowning a thin numeral.
    energy = cv2.transform(face * face, _GREY)
    usual = float((energy * _INNER).sum() / _INNER.sum())
    return face / np.sqrt(cv2.GaussianBlur(energy, (0, 0), 3) + usual + 0.001)[..., None]


def is_blank(small: np.ndarray) -> bool:
    """Plain paper, or the faintest show-through."""
    grey = cv2.GaussianBlur(cv2.transform(small, _GREY), (0, 0), 0.8)
    return bool(np.abs(grey / _nearby(grey, 3) - 1)[_INNER > 0.9].max() < 0.06)


def _nearby(values: np.ndarray, reach: float) -> np.ndarray:
    weight = _INNER + 0.01
    return cv2.GaussianBlur(values * weight, (0, 0), reach) / cv2.GaussianBlur(weight, (0, 0), reach)


def unit(face: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """A vector of length 1, whose product with another is how alike they are where `weight` is not 0."""
    vector = (face * weight[..., None]).ravel()
    return vector / (np.linalg.norm(vector) + 1e-6)


def where_unlike(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Weights that pick out the places in which two faces differ most."""
    difference = (unit(one, WINDOW) - unit(other, WINDOW)).reshape(one.shape)
    energy = cv2.GaussianBlur(cv2.transform(difference**2, _GREY), (0, 0), 1.5) * (0.3 + 0.7 * _INNER)
    return np.repeat(np.clip(2.5 * energy / (energy.max() + 1e-12) - 0.4, 0, 1).ravel(), 3)


def sketch(face: np.ndarray, weight: np.ndarray = WINDOW) -> np.ndarray:
    """So coarse that a few pixels' error in the outline hardly changes it."""
    small = cv2.resize(face * (weight * _INNER)[..., None], (16, 16), interpolation=cv2.INTER_AREA)
    return unit(cv2.GaussianBlur(small, (0, 0), 0.7), np.ones((16, 16), np.float32))


def warp(face: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(face, matrix, (SIZE, SIZE), flags=flags, borderMode=cv2.BORDER_REPLICATE)


class Aligner:
    """Finds the small change of perspective that lays a face over this one (inverse-compositional Lucas–Kanade)."""

    _PASSES = ((2.0, 5), (0.6, 3))  # blur, and steps: first roughly from afar, then exactly
    _STIFFNESS = 0.5  # a face with little on it must not be bent to fit

    def __init__(self, face: np.ndarray) -> None:
        self._passes = []
        for blur, _ in self._PASSES:
            grey = _grey(face, blur)
            across, down = (cv2.Sobel(grey, -1, *axis) * (SIZE / 16) for axis in ((1, 0), (0, 1)))
            outward = across * _X + down * _Y
            slopes = [
                across * _X,
                across * _Y,
                across,
                down * _X,
                down * _Y,
                down,
                -outward * _X,
                -outward * _Y,
            ]
            self._passes.append((grey[::2, ::2].ravel(), np.array(slopes)[:, ::2, ::2].reshape(8, -1)))

    def align(self, face: np.ndarray, weight: np.ndarray) -> np.ndarray:
        """The matrix to `warp` the face with."""
        matrix, weights = np.eye(3), (weight * _INNER)[::2, ::2].ravel()
        for (blur, steps), (target, slopes) in zip(self._PASSES, self._passes, strict=True):
            grey, size = _grey(face, blur), float(np.linalg.norm(target * weights)) + 1e-6
            target, slopes = target * weights / size, slopes * (weights / size)
            solver = np.linalg.inv(slopes @ slopes.T + self._STIFFNESS * np.eye(8)) @ slopes
            for _ in range(steps):
                seen = warp(grey, matrix)[::2, ::2].ravel() * weights
                step = np.append(solver @ (seen / (np.linalg.norm(seen) + 1e-6) - target), 0)
                matrix = matrix @ _TO_PIXELS @ np.linalg.inv(np.eye(3) + step.reshape(3, 3)) @ _TO_UNITS
        return matrix


def _grey(face: np.ndarray, blur: float) -> np.ndarray:
    grey = cv2.transform(face, _GREY)
    return cv2.GaussianBlur(grey * (WINDOW > 0), (0, 0), blur)
