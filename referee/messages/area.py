"""Parts of a picture, and the way the whole of it moves. Plain data: no pixels."""

import cmath
import math
from dataclasses import dataclass
from functools import lru_cache

from referee.messages.detection import Outline, Point

Area = int  # one bit for each cell of a `Grid`, so that `&`, `|` and `~` are the set operations
EVERYWHERE: Area = -1


@dataclass(frozen=True)
class Grid:
    columns: int = 64
    rows: int = 36
    cell: float = 20.0  # pixels

    @classmethod
    def over(cls, width: int, height: int) -> "Grid":
        cell = max(width, height) / 64
        return cls(max(1, round(width / cell)), max(1, round(height / cell)), cell)

    def inside(self, outline: Outline) -> Area:
        """The cells whose middles lie in a convex outline."""
        return _inside(self, outline)

    def box(self, left: float, top: float, right: float, bottom: float) -> Area:
        first, end = (min(self.columns, max(0, round(x / self.cell))) for x in (left, right))
        row = ((1 << max(0, end - first)) - 1) << first
        rows = range(max(0, round(top / self.cell)), min(self.rows, round(bottom / self.cell)))
        return sum(row << (number * self.columns) for number in rows)


@lru_cache(maxsize=256)
def _inside(grid: Grid, outline: Outline) -> Area:
    points = [(x / grid.cell - 0.5, y / grid.cell - 0.5) for x, y in outline]
    edges = [(*points[n - 1], *points[n]) for n in range(4) if points[n - 1][1] != points[n][1]]
    heights = [y for _, y in points]
    area = 0
    for row in range(max(0, math.ceil(min(heights))), min(grid.rows, math.ceil(max(heights)))):
        crossings = [
            x0 + (row - y0) * (x1 - x0) / (y1 - y0)
            for x0, y0, x1, y1 in edges
            if y0 <= row <= y1 or y1 <= row <= y0
        ]
        first, end = max(0, math.ceil(min(crossings))), min(grid.columns, math.ceil(max(crossings)))
        if end > first:
            area |= ((1 << (end - first)) - 1) << (row * grid.columns + first)
    return area


def share(area: Area, within: Area) -> float:
    """How much of `area` lies in `within`, from 0 to 1."""
    common = area & within
    return common.bit_count() / area.bit_count() if common else 0.0


@dataclass(frozen=True)
class Shift:
    """A move of the whole picture: a turn and zoom about its origin, then a slide. Pixels are x + iy."""

    turn: complex = 1
    slide: complex = 0

    def __call__(self, place: complex) -> complex:
        return self.turn * place + self.slide

    def then(self, later: "Shift") -> "Shift":
        return Shift(later.turn * self.turn, later(self.slide))

    def undone(self) -> "Shift":
        return Shift(1 / self.turn, -self.slide / self.turn)

    def point(self, point: Point) -> Point:
        place = self(complex(*point))
        return place.real, place.imag

    def outline(self, outline: Outline) -> Outline:
        a, b, c, d = map(self.point, outline)
        return a, b, c, d


class Pose:
    """How a card lies. Distances between cards are given in card lengths, so that no picture size matters."""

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
        turns = (
            cmath.phase(side * self.across.conjugate()) % math.pi for side in (other.across, other.along)
        )
        angle = min(min(turn, math.pi - turn) for turn in turns)
        return math.hypot(self.distance(other.center), 0.5 * angle)


SAME_PLACE = 0.06  # a departure that the reader's own jitter stays under
