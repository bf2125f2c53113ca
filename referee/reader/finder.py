"""Finds where to look: the middles of cards and their corner indices, each with its card's outline."""

import math
from dataclasses import dataclass
from functools import cached_property
from statistics import median

import cv2
import numpy as np

from referee.messages.detection import Point
from referee.reader import labels, outline_code
from referee.reader.crops import OUTSIDE_COLOUR, Pyramid, card_size
from referee.reader.exposure import brightened, finder_input
from referee.reader.networks import run_finder, thresholds

LONGEST_VIEW = 960  # pixels that the network is given, at most
ZOOM_STEP = 2.7
# A card's size, as the side of a square of its area in the network's view.
SMALL, IDEAL, LARGE = 40, 80, 175
MOST_KEYPOINTS = 400


@dataclass(frozen=True)
class Keypoint:
    point: np.ndarray
    corners: np.ndarray  # clockwise from the card's top left or bottom right
    heat: float
    size: float
    zoom: float

    @cached_property
    def middle(self) -> list[float]:
        return [sum(axis) / 4 for axis in self.corners.T.tolist()]

    @property
    def merit(self) -> float:
        """Of two keypoints for one thing, the better is the one seen nearer the ideal size."""
        return self.heat - 0.3 * abs(math.log(self.size * self.zoom / IDEAL))

    def scaled(self, scale: float) -> np.ndarray:
        return self.corners if scale == 1 else self.middle + (self.corners - self.middle) * scale


@dataclass(frozen=True)
class Keypoints:
    middles: list[Keypoint]
    indices: list[Keypoint]
    skin: tuple[Point, ...]
    skin_spacing: float


def find(picture: Pyramid, least_heat: float | None = None) -> Keypoints:
    longest = max(picture.level(0).shape[:2])
    zoom = min(0.5, LONGEST_VIEW / longest)
    views = [look(picture, zoom, least_heat)]
    sizes = [keypoint.size * zoom for keypoint in views[0].middles + views[0].indices if keypoint.heat > 0.4]
    if sizes and median(sizes) < SMALL:
        views.append(look(picture, 2 * zoom, least_heat))
    while longest * zoom > 1.3 * LARGE and not _sees_whole_cards(views[-1]):
        zoom /= ZOOM_STEP
        views.append(look(picture, zoom, least_heat, smallest=SMALL))
    return Keypoints(
        _best_of([keypoint for view in views for keypoint in view.middles], apart=0.3),
        _best_of([keypoint for view in views for keypoint in view.indices], apart=0.11),
        views[0].skin,
        views[0].skin_spacing,
    )


def _sees_whole_cards(view: Keypoints) -> bool:
    """Cards on one table are of about one size, so no look at a smaller scale is then needed."""
    sizes = [keypoint.size * keypoint.zoom for keypoint in view.middles + view.indices if keypoint.heat > 0.5]
    return any(keypoint.heat > 0.85 for keypoint in view.middles) and max(sizes) < 0.7 * LARGE


def look(picture: Pyramid, zoom: float, least_heat: float | None = None, smallest: float = 0) -> Keypoints:
    halvings = max(0, math.floor(math.log2(1 / zoom) + 1e-6))
    view, rest = picture.level(halvings), zoom * 2**halvings
    if rest < 0.999:
        size = max(1, round(view.shape[1] * rest)), max(1, round(view.shape[0] * rest))
        view = cv2.resize(view, size)
    height, width = view.shape[:2]
    spare_x, spare_y = _spare(width), _spare(height)
    left, top = spare_x // 2, spare_y // 2
    padded = cv2.copyMakeBorder(
        brightened(view), top, spare_y - top, left, spare_x - left, cv2.BORDER_CONSTANT, value=OUTSIDE_COLOUR
    )
    answer = run_finder(finder_input(padded))
    origin = np.array([4 - left, 4 - top])

    def keypoints(channel: int) -> list[Keypoint]:
        found = _peaks(answer, channel, least_heat or thresholds().least_heat, origin, zoom)
        return [keypoint for keypoint in found if smallest < keypoint.size * zoom < 1.25 * LARGE]

    cells = np.argwhere(answer[labels.SKIN_HEAT] > 0)[:, ::-1]
    skin = tuple((x, y) for x, y in ((cells * labels.STRIDE + origin) / zoom).tolist())
    return Keypoints(keypoints(labels.MIDDLE_HEAT), keypoints(labels.INDEX_HEAT), skin, labels.STRIDE / zoom)


def _spare(side: int) -> int:
    """The network takes multiples of 32, and a card that fills a small picture needs room around it."""
    margin = 24 if side < 200 else 0
    return margin + -(side + margin) % 32


def _peaks(
    answer: np.ndarray, channel: int, least_heat: float, origin: np.ndarray, zoom: float
) -> list[Keypoint]:
    """Every cell over the threshold votes for a place. Votes near each other average to one keypoint."""
    rows, columns = np.nonzero(answer[channel] > math.log(least_heat / (1 - least_heat)))
    cells = answer[:, rows, columns].T.astype(np.float64)
    heats = 1 / (1 + np.exp(-cells[:, channel]))
    places = np.stack([columns, rows], 1) * labels.STRIDE + origin
    radii = outline_code.USUAL_RADIUS * np.exp(cells[:, labels.SHAPE.start])
    middles = places + cells[:, labels.TO_MIDDLE] * radii[:, None]
    is_index = channel == labels.INDEX_HEAT
    votes = places + cells[:, labels.TO_INDEX] * labels.STRIDE if is_index else middles
    ballots, spots = np.hstack([votes, middles, cells[:, labels.SHAPE]]), votes[:, 0] + 1j * votes[:, 1]
    keypoints, free = list[Keypoint](), heats**3
    while len(keypoints) < MOST_KEYPOINTS and len(free) and free[best := free.argmax()]:
        near = (abs(spots - spots[best]) < max(3, radii[best] * (0.15 if is_index else 0.35))).nonzero()[0]
        weights, free[near] = free[near], 0
        x, y, across, down, *code = (weights @ ballots[near] / weights.sum()).tolist()
        outline = [
            (corner + complex(across, down)) / zoom - (0.5 + 0.5j) for corner in outline_code.decode(code)
        ]
        if _is_convex(outline):
            point, corners = (
                np.array((x / zoom - 0.5, y / zoom - 0.5)),
                np.array(outline).view(float).reshape(4, 2),
            )
            keypoints.append(Keypoint(point, corners, float(heats[best]), card_size(corners), zoom))
    return keypoints


def _is_convex(outline: list[complex]) -> bool:
    sides = [outline[n] - outline[n - 1] for n in range(4)]
    return len({(sides[n] * sides[n - 1].conjugate()).imag > 0 for n in range(4)}) == 1


def _best_of(keypoints: list[Keypoint], apart: float) -> list[Keypoint]:
    kept: list[Keypoint] = []
    for keypoint in sorted(keypoints, key=lambda keypoint: -keypoint.merit)[:MOST_KEYPOINTS]:
        if not any(_is_same(keypoint, other, apart) for other in kept):
            kept.append(keypoint)
    return kept


def _is_same(one: Keypoint, other: Keypoint, apart: float) -> bool:
    """Sizes count too: from afar a plain table looks like a card, and would hide one in its middle."""
    small, large = sorted((one.size, other.size))
    return large < 4 * small and math.dist(one.point.tolist(), other.point.tolist()) <= apart * small
