"""Where two pictures differ, other than by noise, exposure or a soft shadow. Works on thumbnails."""

import cv2
import numpy as np

from referee.messages.area import CellMask, Grid, Shift

CELL = 4  # thumbnail pixels to a cell's side
_LEAST_STEP = 11  # grey levels; less than this is noise or compression
_BRIGHT, _RELIGHTING_ERROR = 80, 0.12  # a shadow's edge cannot be relit exactly, and that shows on white
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def thumbnail(image: np.ndarray, grid: Grid) -> np.ndarray:
    """Four samples to a pixel, whatever the picture's size, so that its cost is fixed."""
    return cv2.resize(image, (grid.columns * CELL, grid.rows * CELL))


def soft_grey(thumb: np.ndarray) -> np.ndarray:
    """What thumbnails are compared by. The blur quiets noise."""
    return cv2.blur(grey(thumb), (2, 2))


def coarse(thumb: np.ndarray) -> np.ndarray:
    """The colour of each cell, as a plane each of blue, green and red."""
    rows = thumb[1::CELL].astype(np.uint16) + thumb[2::CELL] + thumb[3::CELL]
    planes = rows.transpose(2, 0, 1)
    sums = planes[..., 1::CELL].astype(np.float32, order="C")
    return np.asarray((sums + planes[..., 2::CELL] + planes[..., 3::CELL]) / 9)


def grey(picture: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def stepped_cells(now: np.ndarray, before: np.ndarray) -> np.ndarray:
    """A boolean for each cell of two grey thumbnails: whether it differs, if only in its light."""
    return _cells(cv2.absdiff(now, before), _LEAST_STEP)


def differing_cells(now: np.ndarray, before: np.ndarray, slack: bool = False) -> np.ndarray:
    """The same, whatever the light. `slack` forgives a pixel's misalignment, as of a shifted picture."""
    cells = stepped_cells(now, before)
    if not cells.any():
        return cells
    relit = _relit(before, now)
    if slack:
        now, relit = cv2.blur(now, (3, 3)), cv2.blur(relit, (3, 3))
        relit = np.clip(now, cv2.erode(relit, _NEIGHBOURS), cv2.dilate(relit, _NEIGHBOURS))
    step = cv2.absdiff(now, relit)
    noise = median(step[:: 2 * CELL, :: 2 * CELL])
    step = cv2.addWeighted(step, 1, np.maximum(now, _BRIGHT), -_RELIGHTING_ERROR, _RELIGHTING_ERROR * _BRIGHT)
    cells &= _cells(step, max(_LEAST_STEP, min(4 * noise, 2.5 * _LEAST_STEP)))
    if slack:  # fine print shimmers when it is shifted, so lone cells are dropped
        cells &= _crowded(cells)
    return cells


def edge_cells(picture: np.ndarray) -> np.ndarray:
    """The cells with a strong edge in them, which change with the least move of the camera."""
    return _cells(cv2.dilate(picture, _NEIGHBOURS) - picture, 2 * _LEAST_STEP)


def matrix_of(shift: Shift) -> np.ndarray:
    turn, slide = shift.rotation, shift.translation
    return np.array([[turn.real, -turn.imag, slide.real], [turn.imag, turn.real, slide.imag]])


def shifted(picture: np.ndarray, shift: Shift, pixel: float, onto: np.ndarray) -> np.ndarray:
    """Moves a picture whose pixels are `pixel` wide. What comes into view is taken from `onto`."""
    middle = complex(pixel - 1, pixel - 1) / 2
    matrix = matrix_of(Shift(shift.rotation, (shift(middle) - middle) / pixel))
    return cv2.warpAffine(picture, matrix, onto.shape[1::-1], onto.copy(), borderMode=cv2.BORDER_TRANSPARENT)


class Memory:
    """A thumbnail that keeps up with the camera. Warping blurs it, so shifts are only added up."""

    def __init__(self, picture: np.ndarray, grid: Grid) -> None:
        self._picture, self._pixel, self._drift = picture, grid.cell / CELL, Shift()

    @property
    def has_moved(self) -> bool:
        return self._drift != Shift()

    def shift(self, shift: Shift) -> None:
        self._drift = self._drift.then(shift)

    def aligned(self, edge: np.ndarray) -> np.ndarray:
        """What has slid into view is taken from `edge`."""
        return shifted(self._picture, self._drift, self._pixel, edge) if self.has_moved else self._picture

    def learn(self, now: np.ndarray, cells: np.ndarray, edge: np.ndarray) -> None:
        self._picture, self._drift = self.aligned(edge).copy(), Shift()
        blocks = len(cells), CELL, cells.shape[1], -1
        self._picture.reshape(blocks).swapaxes(1, 2)[cells] = now.reshape(blocks).swapaxes(1, 2)[cells]


def grown(cells: np.ndarray, by: int = 1) -> np.ndarray:
    return cv2.dilate(cells.view(np.uint8), _NEIGHBOURS, iterations=by).view(bool)


def solid(cells: np.ndarray) -> np.ndarray:
    """Without specks and lines that are one cell thin."""
    block = np.ones((2, 2), np.uint8)
    return cv2.dilate(cv2.erode(cells.view(np.uint8), block, anchor=(0, 0)), block, anchor=(1, 1)).view(bool)


def median(values: np.ndarray) -> float:
    """Several times quicker than numpy's, on arrays this small."""
    ranked = values.flatten()
    ranked.partition(values.size // 2)
    return float(ranked[values.size // 2])


def to_mask(cells: np.ndarray) -> CellMask:
    return int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little")


def to_cells(area: CellMask, grid: Grid) -> np.ndarray:
    count = grid.rows * grid.columns
    packed = np.frombuffer((area & grid.everything).to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").view(bool).reshape(grid.rows, grid.columns)


def _crowded(cells: np.ndarray) -> np.ndarray:
    """The places that have more than three of the nine cells around them."""
    padded = np.pad(cells.view(np.uint8), 1)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] > 3


def _cells(step: np.ndarray, threshold: float) -> np.ndarray:
    """The cells in which at least three pixels pass the threshold. Fewer are noise."""
    # A cell's four marks across are the bytes of one word, and multiplying adds them up in its top byte.
    rows = (step > int(threshold)).view(np.uint32)
    return (rows[::4] + rows[1::4] + rows[2::4] + rows[3::4]) * np.uint32(0x01010101) >= 3 << 24


def _relit(before: np.ndarray, now: np.ndarray) -> np.ndarray:
    """`before` under the light of `now`: any change of exposure, and some from place to place."""
    old, new = (cv2.blur(p[2::CELL, 2::CELL].astype(np.float32), (2, 2)) + 2 for p in (before, now))
    ratio = cv2.medianBlur(np.asarray(new / old), 3)
    exposure = median(ratio[::2, ::2])
    gain = (ratio * 64 + 0.5).clip(min(255, 38 * exposure), min(255, 106 * exposure)).astype(np.uint8)
    return cv2.multiply(before, cv2.resize(gain, now.shape[::-1]), scale=1 / 64)
