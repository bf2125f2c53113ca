"""Straightened crops of a card's face and corners. Training cuts its crops with these too."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from referee.messages.detection import Box, Point

OUTSIDE_COLOUR = (110, 110, 110)
FACE_SIZE = 64
INDEX_WIDTH, INDEX_HEIGHT = 32, 48
CORNER_SIZE = 48

# From a face crop's pixels to its card, as a unit square. Two pixels of table are left around it.
_FACE_TO_CARD = np.array([(1 / 59, 0, -2 / 59), (0, 1 / 59, -2 / 59), (0, 0, 1)])
_CARD_WIDTH, _CARD_HEIGHT, _CARD_SIZE = 98, 140, 117  # in an index crop's pixels
_GLYPH_IN_CROP = 15.5, 16.5
_CORNER_SHRINK = 1.6  # an index crop's pixels to one of a corner crop
_GLYPH_IN_CORNER = 23.5, 20
_JUMBO_INSET = 33  # across plus down, of the largest glyph that fits the crop unshrunk


class Pyramid:
    """A picture and its halvings, made when first asked for. Shrinking in one step would drop thin ink."""

    def __init__(self, image: np.ndarray) -> None:
        self._levels = [image]

    def level(self, halvings: int) -> np.ndarray:
        while len(self._levels) <= halvings:
            last = self._levels[-1]
            height, width = max(1, last.shape[0] // 2), max(1, last.shape[1] // 2)
            self._levels.append(cv2.resize(last[: 2 * height, : 2 * width], (width, height)))
        return self._levels[halvings]

    def cut(self, to_picture: np.ndarray, size: tuple[int, int], shrink: float) -> np.ndarray:
        halvings = max(0, math.floor(math.log2(max(shrink, 1e-3) / 0.8)))
        if (scale := 0.5**halvings) < 1:
            to_picture = np.dot(
                ((scale, 0, (scale - 1) / 2), (0, scale, (scale - 1) / 2), (0, 0, 1)), to_picture
            )
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(
            self.level(halvings), to_picture, size, flags=flags, borderValue=OUTSIDE_COLOUR
        )


def region_of(image: np.ndarray, region: Box | None) -> tuple[np.ndarray, Point]:
    """As much of the region as lies in the picture, and where that begins."""
    left, top, right, bottom = (max(0, int(edge)) for edge in region or (0, 0, *image.shape[1::-1]))
    return image[top:bottom, left:right], (left, top)


def face_crop(picture: Pyramid, corners: np.ndarray) -> np.ndarray:
    """`corners` start at what becomes the top left. Given anticlockwise, they mirror the crop."""
    to_picture = np.array(_projection(corners)) @ _FACE_TO_CARD
    return picture.cut(to_picture, (FACE_SIZE, FACE_SIZE), card_size(corners) / 59)


def index_crop(picture: Pyramid, corners: np.ndarray, glyph: np.ndarray) -> np.ndarray:
    """The rank's glyph with the suit sign under it. `corners` are as for `face_crop`."""
    across, down = place_on(corners, glyph.tolist())
    x, y = (across + 0.5) * _CARD_WIDTH, (down + 0.5) * _CARD_HEIGHT
    # The larger a glyph, the further its middle is from the corner, so the crop takes in more there.
    zoom = min(2.0, max(1.0, (min(x, _CARD_WIDTH - x) + y) / _JUMBO_INSET))
    left, top = x - zoom * _GLYPH_IN_CROP[0], y - zoom * _GLYPH_IN_CROP[1]
    to_card = (
        (zoom / _CARD_WIDTH, 0, left / _CARD_WIDTH),
        (0, zoom / _CARD_HEIGHT, top / _CARD_HEIGHT),
        (0, 0, 1),
    )
    to_picture = np.dot(_projection(corners), to_card)
    return picture.cut(to_picture, (INDEX_WIDTH, INDEX_HEIGHT), zoom * card_size(corners) / _CARD_SIZE)


def corner_crop(picture: Pyramid, corners: np.ndarray, glyph: np.ndarray) -> np.ndarray:
    """An index with the card's edges around it. `corners` are as for `face_crop`."""
    steps = sides_of(corners) * _CORNER_SHRINK / ((_CARD_WIDTH,), (_CARD_HEIGHT,))
    to_picture = np.c_[np.vstack([steps, glyph - _GLYPH_IN_CORNER @ steps]), (0, 0, 1)].T
    return picture.cut(
        to_picture, (CORNER_SIZE, CORNER_SIZE), _CORNER_SHRINK * card_size(corners) / _CARD_SIZE
    )


def sides_of(corners: np.ndarray) -> np.ndarray:
    """The vectors across and down the card, as rows."""
    return np.asarray(np.array([(-1, 1, 1, -1), (-1, -1, 1, 1)]) @ corners / 2)


def upright_for(corners: np.ndarray, glyph: np.ndarray) -> np.ndarray:
    """The same corners, given a half turn if need be, so that the glyph is at the top."""
    a, b, c, d = (complex(*corner) for corner in corners.tolist())
    upward, across, from_middle = a + b - c - d, b + c - a - d, complex(*glyph.tolist()) - (a + b + c + d) / 4
    is_up = (from_middle * across.conjugate()).imag * (upward * across.conjugate()).imag > 0
    return corners if is_up else corners[[2, 3, 0, 1]]


def place_on(corners: np.ndarray, point: Iterable[float]) -> tuple[float, float]:
    """Across and down the card, from -0.5 to 0.5, allowing for perspective."""
    ((a, b, c), (d, e, f), (g, h, _)), (x, y) = _projection(corners), map(float, point)
    a, b, c, d, e, f = a - g * x, b - h * x, x - c, d - g * y, e - h * y, y - f
    depth = a * e - b * d
    return ((c * e - b * f) / depth - 0.5, (a * f - c * d) / depth - 0.5) if depth else (math.inf, math.inf)


def _projection(corners: np.ndarray) -> tuple[tuple[float, float, float], ...]:
    """The matrix from a unit square to the card. On four points, plain numbers are quicker than arrays."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = corners.tolist()
    skew_x, skew_y = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3
    area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2) or math.inf
    g, h = (skew_x * (y3 - y2) - skew_y * (x3 - x2)) / area, (skew_y * (x1 - x2) - skew_x * (y1 - y2)) / area
    return (x1 - x0 + g * x1, x3 - x0 + h * x3, x0), (y1 - y0 + g * y1, y3 - y0 + h * y3, y0), (g, h, 1)


def card_size(corners: np.ndarray) -> float:
    """The side of a square of the same area."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = corners.tolist()
    return math.sqrt(abs((x2 - x0) * (y3 - y1) - (x3 - x1) * (y2 - y0)) / 2)
