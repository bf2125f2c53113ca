"""Outlines for cards whose faces mean nothing to the networks: from their guesses, contours, or a tap."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from referee.messages.detection import Box, Detection, Outline, Point, Reading, outline_of
from referee.placement.edges import is_convex, snapped
from referee.reader.crops import Pyramid, card_size, region_of
from referee.reader.reader import CardReader

_SAME_CARD = 0.55  # the share of the smaller outline that two must have in common
_MOST_GROWTH = 1.3  # two cards side by side are 1.4 times the size of one
_CLEARER = 0.2
_SIDE = 800  # pixels along a picture, once it is reduced
_SMALLEST, _LARGEST = 0.035, 0.36  # a card's size, as a share of the picture's longer side
_LONGEST = 2.4  # a card's length over its width, allowing for a slant
_FAINTEST_EDGE = 0.1  # the Sobel response to a step of about 6% in brightness
_LEAST_FILL, _MOST_FILL = 0.93, 1.2  # a contour's area over its quadrilateral's, which cuts rounded corners
_TAP_OFFSETS = (0, -0.15, 0.15, -0.3, 0.3)  # in card widths and lengths


class Found(NamedTuple):
    card: Detection  # with what the networks made of it
    vouched_for: bool  # False for a card's shape whose face the networks took for clutter, or did not find
    clarity: float  # of its edges, from 0 to 1
    contoured: bool = False  # a closed contour on the table bears it out


def find_cards(
    finder: CardReader, image: np.ndarray, region: Box | None, mirrored: bool | None
) -> tuple[Reading, list[Found]]:
    """The shipped reading, and everything shaped like a card whose middle shows."""
    reading, pyramid, found = finder.read(image, region, mirrored), Pyramid(image), list[Found]()

    def fitted(card: Detection, vouched_for: bool = False, contoured: bool = False) -> Found:
        outline, clarity, _ = snapped(pyramid, card.outline)
        return Found(replace(card, outline=outline), vouched_for, clarity, contoured)

    def is_new(card: Detection) -> bool:
        return is_convex(card.outline) and not any(_same_card(card, other.card) for other in found)

    contours = [fitted(Detection(outline, None), contoured=True) for outline in card_shapes(image, region)]
    faces = [(card, True) for card in reading.cards if card.face_shows]
    guesses = sorted(finder.outlines(image, region), key=lambda guess: -guess[1])
    for card, vouched_for in faces + [(Detection(outline, None), False) for outline, _ in guesses]:
        if is_new(card) and is_new((one := _with_contour(fitted(card, vouched_for), contours)).card):
            found.append(one)
    return reading, found + [one for one in contours if is_new(one.card)]


def _with_contour(one: Found, contours: Sequence[Found]) -> Found:
    """Takes the contour's outline if that is larger or clearer. A smaller one may be a printed frame."""
    for contour in contours:
        if _same_card(one.card, contour.card):
            growth = card_size(np.array(contour.card.outline)) / card_size(np.array(one.card.outline))
            best = contour if 1 < growth < _MOST_GROWTH or contour.clarity > one.clarity + _CLEARER else one
            return Found(replace(one.card, outline=best.card.outline), one.vouched_for, best.clarity, True)
    return one


def same_place(one: Outline, other: Outline) -> bool:
    both = np.array([one, other], np.float32)
    return cv2.intersectConvexConvex(both[0], both[1])[0] > _SAME_CARD * min(map(card_size, both)) ** 2


def alike_in_size(card: Detection, *others: Detection) -> bool:
    """To any of the others."""
    return any(min(card.length, other.length) > 0.65 * max(card.length, other.length) for other in others)


def _same_card(one: Detection, other: Detection) -> bool:
    """An outline that is far too large must not swallow the cards inside it."""
    return alike_in_size(one, other) and same_place(one.outline, other.outline)


def card_shapes(image: np.ndarray, region: Box | None = None) -> list[Outline]:
    """The outermost quadrilaterals of a card's size and proportions. They may be a few pixels out."""
    part, origin = region_of(image, region)
    scale = _SIDE / max(image.shape)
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
    return [outline_of((quad / scale + origin).tolist()) for quad in kept]


def shape_at(image: np.ndarray, point: Point, others: Sequence[Outline]) -> Outline:
    """The outline of a card that a person tapped, which is taken to be like the nearest of the `others`."""
    if others:
        nearest = min(np.array(others), key=lambda other: np.linalg.norm(other.mean(axis=0) - point))
        shapes = [nearest - nearest.mean(axis=0)]
    else:
        upright = np.array([(-0.35, -0.5), (0.35, -0.5), (0.35, 0.5), (-0.35, 0.5)]) * min(image.shape[:2])
        shapes = [upright * share for share in (0.15, 0.2, 0.27)]
    tries, pyramid = product(shapes, _TAP_OFFSETS, _TAP_OFFSETS), Pyramid(image)
    starts = (point + shape + x * (shape[1] - shape[0]) + y * (shape[3] - shape[0]) for shape, x, y in tries)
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
