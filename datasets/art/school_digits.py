"""Digits as school and rounded typefaces draw them: an open 4, a crossed 7, a straight-backed 9.

Few of the downloaded typefaces have these forms, and worksheets for children are full of them.
"""

import cv2
import numpy as np

from datasets.art.paint import GLYPH_SIZE, Rng, pick, side_by_side, trimmed

Stroke = list[tuple[float, float]]  # points in a unit box, y down


def _arc(x: float, y: float, across: float, down: float, start: float, end: float) -> Stroke:
    return [(x + across * np.cos(a), y + down * np.sin(a)) for a in np.radians(np.linspace(start, end, 18))]


def _half_turned(strokes: list[Stroke]) -> list[Stroke]:
    return [[(1 - x, 1 - y) for x, y in stroke] for stroke in strokes]


_STEM: Stroke = [(0.5, 0), (0.5, 1)]
_FLAG: Stroke = [(0.12, 0.22), (0.5, 0)]
_LONG_FLAG: Stroke = [(-0.05, 0.36), (0.5, 0)]
_FLAT_FLAG: Stroke = [(0.14, 0), (0.5, 0)]
_FOOT: Stroke = [(0.12, 1), (0.88, 1)]
_BOWL = _arc(0.5, 0.68, 0.5, 0.32, 0, 360)
_SIXES = [[_BOWL, _arc(0.75, 0.68, 0.75, 0.68, 180, 275)], [_BOWL, [(0.08, 0.52), (0.62, 0)]]]
_SEVEN: Stroke = [(0, 0), (1, 0), (0.35, 1)]
_FOUR_STEM: Stroke = [(0.78, 0.05), (0.78, 1)]
FORMS: dict[str, list[list[Stroke]]] = {
    "0": [[_arc(0.5, 0.5, 0.5, 0.5, 0, 360)]],
    "1": [[_STEM], [_STEM, _FLAG], [_STEM, _FLAG, _FOOT], [_STEM, _LONG_FLAG], [_STEM, _FLAT_FLAG]],
    "2": [[[*_arc(0.5, 0.27, 0.46, 0.27, 190, 390), (0, 1), (1, 1)]]],
    "3": [
        [_arc(0.48, 0.24, 0.44, 0.24, 205, 450), _arc(0.48, 0.74, 0.52, 0.26, 270, 515)],
        [[(0.05, 0), (0.92, 0), *_arc(0.48, 0.69, 0.52, 0.31, 262, 512)]],
    ],
    "4": [
        [[(0.05, 0), (0, 0.62), (1, 0.62)], _FOUR_STEM],
        [[(0.22, 0), (0, 0.58), (0.78, 0.58)], _FOUR_STEM],
        [[(0.5, 0), (0, 0.72), (1, 0.72)], [(0.74, 0.4), (0.74, 1)]],
    ],
    "5": [[[(0.9, 0), (0.16, 0), *_arc(0.48, 0.68, 0.52, 0.32, 222, 508)]]],
    "6": _SIXES,
    "7": [[_SEVEN], [_SEVEN, [(0.35, 0.52), (0.98, 0.52)]], [[(0, 0.18), *_SEVEN]]],
    "8": [[_arc(0.5, 0.23, 0.42, 0.23, 0, 360), _arc(0.5, 0.73, 0.5, 0.27, 0, 360)]],
    "9": [*map(_half_turned, _SIXES), [*_half_turned([_BOWL]), [(1, 0.05), (1, 1)]]],
}


class SchoolDigits:
    def __init__(self, rng: Rng, pens: tuple[int, int] = (8, 28)) -> None:
        pen, width, slant = int(rng.integers(*pens)), rng.uniform(0.5, 0.72), rng.normal(0.03, 0.06)
        self._masks = {}
        for digit, forms in FORMS.items():
            mask = np.zeros((2 * GLYPH_SIZE,) * 2, np.uint8)
            shape = np.array([[width, 0], [-slant, 1]]) + rng.normal(0, 0.02, (2, 2))
            for stroke in pick(rng, forms):
                points = (np.array(stroke) - 0.5 + rng.normal(0, 0.012, 2)) @ shape * 90 + GLYPH_SIZE
                cv2.polylines(mask, [points.astype(np.int32)], False, 255, pen, cv2.LINE_AA)
            self._masks[digit] = trimmed(mask)
        self._gap = int(rng.integers(8, 22))

    def lettering(self, number: str) -> np.ndarray:
        first, *rest = (self._masks[digit] for digit in number)
        return side_by_side(first, rest[0], self._gap) if rest else first
