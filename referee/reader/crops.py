"""Straightened crops of a card's face and corners. Training cuts its crops with these too."""

import math

import cv2
import numpy as np

OUTSIDE_COLOUR = (110, 110, 110)
FACE_SIZE = 64
INDEX_WIDTH, INDEX_HEIGHT = 32, 48

_FACE_CORNERS = np.array([(2, 2), (61, 2), (61, 61), (2, 61)], np.float32)
_CARD_IN_INDEX_PIXELS = np.array([(0, 0), (98, 0), (98, 140), (0, 140)], np.float32)
_GLYPH_IN_CROP = np.array([15.5, 16.5])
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
        scale = 0.5**halvings
        to_level = np.array([[scale, 0, (scale - 1) / 2], [0, scale, (scale - 1) / 2], [0, 0, 1]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(
            self.level(halvings), to_level @ to_picture, size, flags=flags, borderValue=OUTSIDE_COLOUR
        )


def face_crop(picture: Pyramid, corners: np.ndarray) -> np.ndarray:
    """`corners` start at what becomes the top left. Given anticlockwise, they mirror the crop."""
    to_picture = cv2.getPerspectiveTransform(_FACE_CORNERS, corners.astype(np.float32))
    return picture.cut(to_picture, (FACE_SIZE, FACE_SIZE), card_size(corners) / 59)


def index_crop(picture: Pyramid, corners: np.ndarray, glyph: np.ndarray) -> np.ndarray:
    """The rank's glyph with the suit sign under it. `corners` are as for `face_crop`."""
    to_picture = cv2.getPerspectiveTransform(_CARD_IN_INDEX_PIXELS, corners.astype(np.float32))
    x, y, depth = np.linalg.solve(to_picture, (*glyph, 1))
    x, y = x / depth, y / depth
    # The larger a glyph, the further its middle is from the corner, so the crop takes in more there.
    zoom = min(2.0, max(1.0, (min(x, 98 - x) + y) / _JUMBO_INSET))
    left, top = (x, y) - zoom * _GLYPH_IN_CROP
    shifted = to_picture @ np.array([[zoom, 0, left], [0, zoom, top], [0, 0, 1]])
    return picture.cut(shifted, (INDEX_WIDTH, INDEX_HEIGHT), zoom * card_size(corners) / 117)


def upright_for(corners: np.ndarray, glyph: np.ndarray) -> np.ndarray:
    """The same corners, given a half turn if need be, so that the glyph is at the top."""
    upward = corners[0] + corners[1] - corners[2] - corners[3]
    across = corners[1] + corners[2] - corners[0] - corners[3]
    height = np.linalg.solve(np.stack([across, upward], 1), glyph - corners.mean(0))[1]
    return corners if height > 0 else corners[[2, 3, 0, 1]]


def card_size(corners: np.ndarray) -> float:
    """The side of a square of the same area."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = corners.tolist()
    return math.sqrt(abs((x2 - x0) * (y3 - y1) - (x3 - x1) * (y2 - y0)) / 2)
