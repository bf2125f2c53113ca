"""What can be measured of one card's picture: its light, its sharpness and the angle it is seen from."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from referee.messages.detection import Outline
from referee.placement.edges import SQUARE

SIDE = 128  # cards are measured at this length, so that blur is judged against the size of their print
_EVEN_OUT = 0.8  # pixels of blur that take the sensor's noise away
_EXTRA_BLUR = 2.0


class CardMeasures(NamedTuple):
    length: float  # pixels along the longer side
    outside: float  # how far its farthest corner is out of the picture, in lengths; negative inside
    paper: float = 255  # brightness, from 0 to 255
    contrast: float = 1  # 1 for black ink on its paper, 0 for none
    hot: float = 0  # the share of it that is burnt white while the rest is not
    blur: float = 0  # in lengths
    tilt: float = 0  # degrees from straight down


def measure(image: np.ndarray, outline: Outline, aspect: float = 0.7) -> CardMeasures:
    """`aspect` is the card's true width over its length."""
    corners = np.array(outline, np.float32)
    sides = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    length = max(1.0, float(sides[0] + sides[2]) / 2, float(sides[1] + sides[3]) / 2)
    # The part of the picture that holds the card, scaled to `SIDE`, and which of its pixels are the card.
    (left, top), (right, bottom) = np.maximum([corners.min(axis=0), corners.max(axis=0)], 0).astype(int)
    patch, scale = image[top:bottom, left:right], SIDE / length
    if min(patch.shape[:2]) * min(scale, 1) < 4:
        return CardMeasures(length, outside=1.0)
    patch = cv2.resize(patch, None, None, scale, scale, cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    inset = (corners.mean(axis=0) + 0.88 * (corners - corners.mean(axis=0)) - (left, top)) * scale
    inside = cv2.fillConvexPoly(np.zeros(patch.shape[:2], np.uint8), inset.astype(np.int32), 1) > 0
    if not inside.any():
        return CardMeasures(length, outside=1.0)
    blue, green, red = cv2.split(patch)
    darkest = cv2.min(cv2.min(blue, green), red)  # coloured ink is dark in at least one channel
    paper = float(np.percentile(cv2.max(cv2.max(blue, green), red)[inside], 85))
    ink, white = np.percentile(darkest[inside], (0.5, 90))
    contrast = float(1 - ink / max(white, 1))
    unprinted = cv2.dilate(darkest, np.ones((15, 15), np.uint8))[inside]
    uneven = np.count_nonzero((unprinted < 249) & (unprinted > 130)) > 0.08 * len(unprinted)
    hot = float(np.mean(cv2.erode(darkest, np.ones((5, 5), np.uint8))[inside] >= 253)) if uneven else 0.0
    blur = _blur(darkest, inside) / SIDE if contrast > 0.15 else 0.0  # blank paper has no edges
    outside = float(np.maximum(-corners, corners - image.shape[1::-1]).max()) / length
    return CardMeasures(length, outside, paper, contrast, hot, blur, _tilt(corners, aspect, max(image.shape)))


def _blur(grey: np.ndarray, inside: np.ndarray) -> float:
    """In pixels. Blurring a sharp edge again flattens it far more than one that was already soft."""

    def steepest(picture: np.ndarray) -> float:
        slopes = cv2.magnitude(cv2.Sobel(picture, -1, 1, 0), cv2.Sobel(picture, -1, 0, 1))
        return float(np.percentile(slopes[inside], 99.5))

    before = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), _EVEN_OUT)
    ratio = steepest(before) / max(steepest(cv2.GaussianBlur(before, (0, 0), _EXTRA_BLUR)), 1e-3)
    return math.sqrt(max(0.0, _EXTRA_BLUR**2 / max(ratio**2 - 1, 0.01) - _EVEN_OUT**2))


def _tilt(corners: np.ndarray, aspect: float, focal_length: float) -> float:
    """From how squashed the card looks. One seen steeply from its end looks like one lying sideways under the
    camera, so the steeper of the two is believed only if the card's sides also converge."""
    a, b, c, d = corners.astype(float)
    across, down = (b - a + c - d) / 2, (d - a + c - b) / 2
    tilts = []
    for sides in ((across / aspect, down), (across, down / aspect)):
        longest, shortest = np.linalg.svd(np.array(sides), compute_uv=False)
        tilts.append(math.degrees(math.acos(shortest / longest)) if longest else 0.0)
    *slope, depth = cv2.getPerspectiveTransform(corners - corners.mean(axis=0), SQUARE)[2]
    converging = math.degrees(math.atan2(focal_length * math.hypot(*slope), abs(depth)))
    return max(tilts) if converging > max(tilts) - 8 else min(tilts)
