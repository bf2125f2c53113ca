"""Puts laid-out cards in the order in which they were laid, from whichever side the camera sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from referee.messages.detection import Outline
from referee.reader.crops import card_size

ROW = 5  # cards. Neither 12, 13 nor 14 fills its last row, and the gap shows which corner is the first.


@dataclass(frozen=True)
class Order:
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
        rows = [
            row[np.argsort(x[row])]
            for row in np.split(by_height, np.flatnonzero(np.diff(y[by_height]) > 0.45) + 1)
        ]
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
    straight = sides / turn
    axes = [
        sides[along > np.abs(other)].mean()
        for along, other in ((straight.real, straight.imag), (straight.imag, straight.real))
    ]
    return np.linalg.solve(np.array([np.real(axes), np.imag(axes)]), flat.mean(axis=1).T).T
