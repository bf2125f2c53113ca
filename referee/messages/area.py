"""Geometry without pixels: masks on a coarse grid, camera shifts and card poses."""

import cmath
import math
from dataclasses import dataclass
from functools import lru_cache

from referee.messages.detection import Outline, Point, outline_of

CellMask = int  # one bit for each cell of a `Grid`, so that `&`, `|` and `~` are the set operations
EVERYWHERE: CellMask = -1


@dataclass(frozen=True)
class Grid:
    columns: int = 64
    rows: int = 36
    cell: float = 20.0  # pixels

    @classmethod
    def over(cls, width: int, height: int) -> "Grid":
        cell = max(width, height) / 64
        return cls(max(1, round(width / cell)), max(1, round(height / cell)), cell)

    @property
    def everything(self) -> CellMask:
        return (1 << self.rows * self.columns) - 1

    def inside(self, outline: Outline) -> CellMask:
        """The cells whose middles lie in a convex outline."""
        return _inside(self, outline)

    def box(self, left: float, top: float, right: float, bottom: float) -> CellMask:
        first, end = (min(self.columns, max(0, round(x / self.cell))) for x in (left, right))
        row = ((1 << max(0, end - first)) - 1) << first
        rows = range(max(0, round(top / self.cell)), min(self.rows, round(bottom / self.cell)))
        return sum(row << (number * self.columns) for number in rows)


@lru_cache(maxsize=256)
def _inside(grid: Grid, outline: Outline) -> CellMask:
    points = [(x / grid.cell - 0.5, y / grid.cell - 0.5) for x, y in outline]
    lefts, rights = [math.inf] * grid.rows, [-math.inf] * grid.rows
    for (x0, y0), (x1, y1) in zip(points, points[1:] + points[:1], strict=True):
        low, high = (y0, y1) if y0 < y1 else (y1, y0)
        for row in range(max(0, math.ceil(low)), min(grid.rows, math.ceil(high))):
            x = x0 + (row - y0) * (x1 - x0) / (y1 - y0)
            if x < lefts[row]:
                lefts[row] = x
            if x > rights[row]:
                rights[row] = x
    area, columns = 0, grid.columns
    for row, right in enumerate(rights):
        if right > 0:
            first = math.ceil(lefts[row]) if lefts[row] > 0 else 0
            end = math.ceil(right) if right < columns else columns
            if end > first:
                area |= ((1 << (end - first)) - 1) << (row * columns + first)
    return area


def share(area: CellMask, within: CellMask) -> float:
    """How much of `area` lies in `within`, from 0 to 1."""
    common = area & within
    return common.bit_count() / area.bit_count() if common else 0.0


@dataclass(frozen=True)
class Shift:
    """A similarity transform of the whole picture. Pixels are complex numbers, x + iy."""

    rotation: complex = 1  # about the origin; its magnitude is the zoom
    translation: complex = 0

    def __call__(self, place: complex) -> complex:
        return self.rotation * place + self.translation

    def then(self, later: "Shift") -> "Shift":
        return Shift(later.rotation * self.rotation, later(self.translation))

    def undone(self) -> "Shift":
        return Shift(1 / self.rotation, -self.translation / self.rotation)

    def point(self, point: Point) -> Point:
        place = self(complex(*point))
        return place.real, place.imag

    def outline(self, outline: Outline) -> Outline:
        return outline_of([self.point(corner) for corner in outline])


class Pose:
    """A card's position, size and angle. Distances are in card lengths, so picture size does not matter."""

    __slots__ = ("across", "along", "center", "length", "outline")

    def __init__(self, outline: Outline) -> None:
        a, b, c, d = (complex(*point) for point in outline)
        self.outline = outline
        self.center = (a + b + c + d) / 4
        self.across = (b - a + c - d) / 2
        self.along = (d - a + c - b) / 2
        self.length = max(abs(self.across), abs(self.along), 1.0)

    @property
    def area(self) -> float:
        return max(1.0, abs((self.across.conjugate() * self.along).imag))

    def distance(self, place: complex) -> float:
        return abs(place - self.center) / self.length

    def departure(self, other: "Pose") -> float:
        """How far a corner would travel from one pose to the other, whichever corner they start from."""
        angles = (
            cmath.phase(side * self.across.conjugate()) % math.pi for side in (other.across, other.along)
        )
        angle = min(min(each, math.pi - each) for each in angles)
        return math.hypot(self.distance(other.center), 0.5 * angle)


SAME_PLACE = 0.06  # the departure of a card that has not moved stays under this, despite the reader's jitter
