"""Where two pictures differ, other than by noise, exposure or a soft shadow. Works on thumbnails."""

import cv2
import numpy as np

from referee.messages.area import CellMask, Grid, Shift

CELL = 5  # thumbnail pixels to a cell's side
_LEAST_STEP = 11  # grey levels; less than this is noise or compression
_BLACK = 6
_BRIGHT, _RELIGHTING_ERROR = 80, 0.12  # a shadow's edge cannot be relit exactly, and that shows on white
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def thumbnail(image: np.ndarray, grid: Grid) -> np.ndarray:
    """Averages 16 samples a pixel, whatever the picture's size: enough to quiet noise at a fixed cost."""
    width, height = grid.columns * CELL, grid.rows * CELL
    return cv2.resize(cv2.resize(image, (2 * width, 2 * height)), (width, height))


def is_black(thumb: np.ndarray) -> bool:
    return bool(thumb[::CELL, ::CELL].max() < _BLACK)


def differing_cells(now: np.ndarray, before: np.ndarray, slack: bool = False) -> np.ndarray:
    """A boolean for each cell. `slack` forgives a pixel's misalignment, for pictures that were shifted."""
    step = _grey(cv2.absdiff(now, before))
    cells = _cells(step, _LEAST_STEP)
    if not cells.any():
        return cells
    relit = _relit(before, now)
    if slack:
        now, relit = cv2.blur(now, (3, 3)), cv2.blur(relit, (3, 3))
        above = cv2.subtract(now, cv2.dilate(relit, _NEIGHBOURS))
        step = _grey(cv2.max(above, cv2.subtract(cv2.erode(relit, _NEIGHBOURS), now)))
    else:
        step = _grey(cv2.absdiff(now, relit))
    noise = median(step[::CELL, ::CELL])
    step = cv2.addWeighted(step, 1, np.maximum(_grey(now), _BRIGHT) - _BRIGHT, -_RELIGHTING_ERROR, 0)
    cells &= _cells(step, max(_LEAST_STEP, min(4 * noise, 2.5 * _LEAST_STEP)))
    if slack:  # fine print shimmers when it is shifted, so lone cells are dropped
        cells &= (
            cv2.boxFilter(cells.view(np.uint8), -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
            > 3
        )
    return cells


def edge_cells(thumb: np.ndarray) -> np.ndarray:
    """The cells with a strong edge in them, which change with the least move of the camera."""
    return _cells(cv2.morphologyEx(_grey(thumb), cv2.MORPH_GRADIENT, _NEIGHBOURS), 3 * _LEAST_STEP)


def shifted(picture: np.ndarray, shift: Shift, pixel: float, onto: np.ndarray) -> np.ndarray:
    """Moves a picture whose pixels are `pixel` wide. What comes into view is taken from `onto`."""
    middle = complex(pixel - 1, pixel - 1) / 2
    turn, slide = shift.rotation, (shift(middle) - middle) / pixel
    matrix = np.array([[turn.real, -turn.imag, slide.real], [turn.imag, turn.real, slide.imag]])
    return cv2.warpAffine(picture, matrix, onto.shape[1::-1], onto.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def grown(cells: np.ndarray, by: int = 1) -> np.ndarray:
    return cv2.dilate(cells.view(np.uint8), _NEIGHBOURS, iterations=by).view(bool)


def median(values: np.ndarray) -> float:
    """Several times quicker than numpy's, on arrays this small."""
    return float(np.partition(values, values.size // 2, axis=None)[values.size // 2])


def to_mask(cells: np.ndarray) -> CellMask:
    return int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little")


def to_cells(area: CellMask, grid: Grid) -> np.ndarray:
    count = grid.rows * grid.columns
    packed = np.frombuffer((area & grid.everything).to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").view(bool).reshape(grid.rows, grid.columns)


def _grey(picture: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def _cells(step: np.ndarray, threshold: float) -> np.ndarray:
    """The cells in which at least three pixels pass the threshold. Fewer are noise."""
    passed = cv2.threshold(step, threshold, 1, cv2.THRESH_BINARY)[1]
    return cv2.boxFilter(passed, -1, (CELL, CELL), normalize=False)[CELL // 2 :: CELL, CELL // 2 :: CELL] > 2


def _relit(before: np.ndarray, now: np.ndarray) -> np.ndarray:
    """`before` under the light of `now`: any change of exposure, and some from place to place."""
    size = now.shape[1] // CELL, now.shape[0] // CELL
    old, new = (cv2.blur(cv2.resize(_grey(p), size).astype(np.float32), (2, 2)) + 2 for p in (before, now))
    ratio = cv2.medianBlur(cv2.divide(new, old), 3)
    exposure = median(ratio[::2, ::2])
    gain = np.clip(np.clip(ratio, 0.6 * exposure, 1.65 * exposure) * 64, 0, 255).round().astype(np.uint8)
    spread = cv2.cvtColor(cv2.resize(gain, now.shape[1::-1]), cv2.COLOR_GRAY2BGR)
    return cv2.multiply(before, spread, scale=1 / 64)
