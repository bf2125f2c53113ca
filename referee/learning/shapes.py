"""Finds card-shaped things on a plain table by their contours, whatever is printed on them."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.messages.detection import Box, Outline, Point, outline_of
from referee.placement.edges import snapped
from referee.reader.crops import Pyramid, card_size

_SIDE = 800  # pixels along a picture, once it is reduced
_SMALLEST, _LARGEST = 0.035, 0.36  # a card's size, as a share of the picture's longer side
_LONGEST = 2.4  # a card's length over its width, allowing for a slant
_FAINTEST_EDGE = 0.1  # the Sobel response to a step of about 6% in brightness
_LEAST_FILL, _MOST_FILL = 0.93, 1.2  # a contour's area over its quadrilateral's, which cuts rounded corners
_TAP_OFFSETS = (0, -0.15, 0.15, -0.3, 0.3)  # in card widths and lengths


def card_shapes(image: np.ndarray, region: Box | None = None) -> list[Outline]:
    """The outermost quadrilaterals of a card's size and proportions. They may be a few pixels out."""
    left, top, right, bottom = (max(0, int(edge)) for edge in region or (0, 0, *image.shape[1::-1]))
    part, scale = image[top:bottom, left:right], _SIDE / max(image.shape)
    if min(part.shape[:2]) * scale < _SMALLEST * _SIDE:
        return []
    edges = _edge_mask(cv2.resize(part, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    # Holes count too: cards that touch share an outer contour, but each has its own inner one.
    contours = cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    quads = [quad for quad in map(_quadrilateral, contours) if quad is not None]
    kept: list[np.ndarray] = []
    for quad in sorted(quads, key=card_size, reverse=True):
        if not any(contains(other, quad.mean(axis=0)) for other in kept) and not _is_pair(quad, quads):
            kept.append(quad)
    return [outline_of((quad / scale + (left, top)).tolist()) for quad in kept]


def shape_at(image: np.ndarray, point: Point, others: Sequence[Outline]) -> Outline:
    """The outline of a card that a person tapped, which is taken to be like the nearest of the `others`."""
    if others:
        nearest = min(np.array(others), key=lambda other: np.linalg.norm(other.mean(axis=0) - point))
        shapes = [nearest - nearest.mean(axis=0)]
    else:
        upright = np.array([(-0.35, -0.5), (0.35, -0.5), (0.35, 0.5), (-0.35, 0.5)]) * min(image.shape[:2])
        shapes = [upright * share for share in (0.15, 0.2, 0.27)]
    starts = [
        point + shape + x * (shape[1] - shape[0]) + y * (shape[3] - shape[0])
        for shape in shapes
        for x in _TAP_OFFSETS
        for y in _TAP_OFFSETS
    ]
    pyramid = Pyramid(image)
    return max((snapped(pyramid, start) for start in starts), key=lambda fit: fit.clarity).outline


def contains(outline: Outline | np.ndarray, point: Point) -> bool:
    return cv2.pointPolygonTest(np.array(outline, np.float32), (float(point[0]), float(point[1])), False) >= 0


def _edge_mask(image: np.ndarray) -> np.ndarray:
    """Where any colour changes far faster than the table's grain does. The log makes shade not matter."""
    smooth = np.log(cv2.GaussianBlur(image, (0, 0), 1).astype(np.float32) + 20)
    blue, green, red = cv2.split(cv2.magnitude(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1)))
    slope = cv2.max(cv2.max(blue, green), red)
    return (slope > max(_FAINTEST_EDGE, 3.5 * np.median(slope[::4, ::4]))).astype(np.uint8)


def _quadrilateral(contour: np.ndarray) -> np.ndarray | None:
    """Clockwise corners, if the contour has a card's shape."""
    area = cv2.contourArea(contour)
    if not _SMALLEST < area**0.5 / _SIDE < _LARGEST:
        return None
    hull = cv2.convexHull(contour)
    quad = cv2.approxPolyDP(hull, 0.04 * cv2.arcLength(hull, True), True).reshape(-1, 2).astype(np.float32)
    sides = np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1)
    fits = len(quad) == 4 and _LEAST_FILL < area / card_size(quad) ** 2 < _MOST_FILL
    return quad if fits and sides.max() < _LONGEST * sides.min() else None


def _is_pair(quad: np.ndarray, quads: Sequence[np.ndarray]) -> bool:
    """Two cards side by side make a card's shape too."""
    halves = [q for q in quads if 0.55 < card_size(q) / card_size(quad) < 0.75 and contains(quad, q.mean(0))]
    return any(not contains(halves[0], other.mean(axis=0)) for other in halves[1:])
