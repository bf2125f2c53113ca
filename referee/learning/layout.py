"""The geometry of a set laid out in rows, from whichever side it is seen: its order, and its cards' shape."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from referee.messages.detection import Outline
from referee.placement.edges import Fit, snapped
from referee.reader.crops import Pyramid, card_size

ROW = 5  # cards. Neither 12, 13 nor 14 fills its last row, and the gap shows which corner is the first.
FEWEST_CARDS = 6  # to tell the usual shape from
MOST_MISFIT = 0.09
_STARTS = [(0, 0), (-0.18, 0), (0.18, 0), (0, -0.18), (0, 0.18)]  # in widths and lengths


class Order(NamedTuple):
    cards: list[int]
    mirrored: bool
    neatness: int  # 2 as asked; 1 other equal rows, but for a shorter last one; 0 ragged


def possible_orders(outlines: Sequence[Outline]) -> list[Order]:
    """Row by row from each corner, each way. The picture's own reading order is first."""
    places = _on_table(np.array(outlines, float))
    orders = []
    for swap, down, across in product((False, True), (1, -1), (1, -1)):
        x, y = (places[:, ::-1] if swap else places).T * np.array([[across], [down]])
        by_height = np.argsort(y)
        breaks = np.flatnonzero(np.diff(y[by_height]) > 0.45) + 1
        rows = [row[np.argsort(x[row])] for row in np.split(by_height, breaks)]
        mirrored = swap != (down != across)
        orders.append(Order(np.concatenate(rows).tolist(), mirrored, _neatness([x[row] for row in rows])))
    return orders


def _neatness(rows: list[np.ndarray]) -> int:
    *full, last = rows
    if not full or len({len(row) for row in full}) > 1 or len(last) > len(full[0]):
        return 0
    gap_before, gap_after = last[0] - full[-1][0], full[-1][-1] - last[-1]
    if len(last) < len(full[0]) and gap_before > gap_after + 0.5:
        return 0
    return 2 if len(full[0]) == ROW else 1


def _on_table(outlines: np.ndarray) -> np.ndarray:
    """The cards' middles seen from above, in card widths and lengths along the rows and columns."""
    outlines = outlines - outlines.mean(axis=(0, 1))
    # In perspective, the cube root of a card's area falls evenly across the picture, to 0 at the horizon.
    nearness = np.array([card_size(outline) ** (2 / 3) for outline in outlines])
    slope = np.linalg.lstsq(outlines.mean(axis=1), nearness / nearness.mean() - 1, rcond=0.1)[0]
    flat = outlines / (1 + outlines @ slope)[..., None]
    sides = (np.roll(flat, -1, axis=1) - flat).reshape(-1, 2) @ (1, 1j)
    turn = np.exp(0.25j * np.angle(np.sum((sides / np.abs(sides)) ** 4)))
    across, down = (sides / turn).real, (sides / turn).imag
    axes = [sides[across > abs(down)].mean(), sides[down > abs(across)].mean()]
    return np.linalg.solve(np.array([np.real(axes), np.imag(axes)]), flat.mean(axis=1).T).T


def with_one_shape(image: Pyramid, outlines: Sequence[Outline]) -> tuple[list[Outline], bool]:
    """Mends the outlines, since a card cut badly is learned badly, and says whether they came out alike."""
    if len(outlines) < FEWEST_CARDS:
        return list(outlines), True
    given = np.array(outlines) @ (1, 1j)
    turned = np.array([np.roll(given, n, axis=1) for n in range(4)])  # each is to start from a like corner
    corners = turned[(turned.conj() @ (given[0] - given[0].mean())).real.argmax(axis=0), range(len(given))]
    middles = corners.mean(axis=1)
    usual = _smoothed(corners - middles[:, None], middles)
    step = np.median([snapped(image, outline).step for outline in outlines], axis=0)
    known_step = step if np.linalg.norm(step) > 0.15 else None
    mended = [_best_fit(image, seen, shape, known_step) for seen, shape in zip(corners, usual, strict=True)]
    return mended, max(map(_misfit, np.array(mended) @ (1, 1j), usual)) < MOST_MISFIT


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
