"""Mends the outlines in a lay-out, whose cards all have one shape. A card cut badly is learned badly."""

from collections.abc import Sequence

import numpy as np

from referee.messages.detection import Outline
from referee.placement.edges import Fit, snapped
from referee.reader.crops import Pyramid

FEWEST_CARDS = 6  # to tell the usual shape from
MOST_MISFIT = 0.09
_STARTS = [(0, 0), (-0.18, 0), (0.18, 0), (0, -0.18), (0, 0.18)]  # in widths and lengths


def with_one_shape(image: Pyramid, outlines: Sequence[Outline]) -> tuple[list[Outline], bool]:
    """Also says whether they all came out the same shape."""
    if len(outlines) < FEWEST_CARDS:
        return list(outlines), True
    corners = np.array([_from_like_corner(outline, outlines[0]) for outline in np.array(outlines) @ (1, 1j)])
    middles = corners.mean(axis=1)
    usual = _smoothed(corners - middles[:, None], middles)
    step = np.median([snapped(image, outline).step for outline in outlines], axis=0)
    known_step = step if np.linalg.norm(step) > 0.15 else None
    mended = [_best_fit(image, seen, shape, known_step) for seen, shape in zip(corners, usual, strict=True)]
    return mended, max(map(_misfit, np.array(mended) @ (1, 1j), usual)) < MOST_MISFIT


def _from_like_corner(corners: np.ndarray, like: Outline) -> np.ndarray:
    pattern = np.array(like) @ (1, 1j)
    return max(
        (np.roll(corners, n) for n in range(4)), key=lambda c: np.vdot(c, pattern - pattern.mean()).real
    )


def _smoothed(shapes: np.ndarray, middles: np.ndarray) -> np.ndarray:
    """Perspective changes the shape evenly across the picture. Shapes far off that trend count less."""
    offsets = (middles - middles.mean()) / np.abs(shapes).mean()
    basis = np.column_stack([np.ones(len(middles)), offsets.real, offsets.imag])
    fitted = np.median(shapes.real, axis=0) + 1j * np.median(shapes.imag, axis=0) + 0 * shapes
    for _ in range(4):
        trust = 1 / (0.02 + np.array([_misfit(*pair) for pair in zip(shapes, fitted, strict=True)]))[:, None]
        fitted = basis @ np.linalg.lstsq(basis * trust, shapes * trust, rcond=0.05)[0]
    return fitted


def _misfit(corners: np.ndarray, shape: np.ndarray) -> float:
    """As a share of the card's size, wherever it lies and however it is turned."""
    corners = corners - corners.mean()
    turn = np.vdot(shape, corners)
    return float(np.linalg.norm(corners - shape * turn / abs(turn)) / np.linalg.norm(shape))


def _best_fit(image: Pyramid, seen: np.ndarray, shape: np.ndarray, step: np.ndarray | None) -> Outline:
    across, down = shape[1] - shape[0], shape[3] - shape[0]
    starts = [seen, *(seen.mean() + shape + x * across + y * down for x, y in _STARTS)]
    fits = [snapped(image, np.column_stack([start.real, start.imag]), step) for start in starts]

    def merit(fit: Fit) -> float:
        corners = np.array(fit.outline) @ (1, 1j)
        return fit.clarity - 3 * _misfit(corners, shape) - 0.2 * abs((corners - seen).mean() / across)

    return max(fits, key=merit).outline
