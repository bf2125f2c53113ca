"""Suit signs of our own drawing, and where they go on a card."""

from functools import cache

import cv2
import numpy as np

from datasets.art.paint import trimmed

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)


def _sides(*rows: float) -> list[tuple[float, float]]:
    return [(x, y) for y in rows for x in (-1, 1)]


# From -1 to 1, across and down the field of pips.
LAYOUTS: dict[str, list[tuple[float, float]]] = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _sides(-1, 1),
    "5": [*_sides(-1, 1), (0, 0)],
    "6": _sides(-1, 0, 1),
    "7": [*_sides(-1, 0, 1), (0, -0.5)],
    "8": [*_sides(-1, 0, 1), (0, -0.5), (0, 0.5)],
    "9": [*_sides(-1, -1 / 3, 1 / 3, 1), (0, 0)],
    "10": [*_sides(-1, -1 / 3, 1 / 3, 1), (0, -2 / 3), (0, 2 / 3)],
}
EIGHT_IN_TWO_COLUMNS = _sides(-1, -1 / 3, 1 / 3, 1)


@cache
def suit_sign(suit: int, plumpness: int) -> np.ndarray:
    """`plumpness` runs from 0 to 4."""
    mask = np.zeros((140, 140), np.uint8)
    turn = np.linspace(0, 2 * np.pi, 90)
    sin, cos = np.sin(turn), np.cos(turn)

    def fill(x: np.ndarray, y: np.ndarray) -> None:
        cv2.fillPoly(mask, [np.round(np.stack([x, y], 1) + 70).astype(np.int32)], 255, cv2.LINE_AA)

    def bent(values: np.ndarray, power: float) -> np.ndarray:
        return np.asarray(np.sign(values) * np.abs(values) ** power)

    heart_x = 50 * bent(sin, 2.8 - 0.25 * plumpness)
    heart_y = -3.6 * (13 * cos - 5 * np.cos(2 * turn) - 2 * np.cos(3 * turn) - np.cos(4 * turn))
    if suit == DIAMONDS:
        fill(48 * bent(sin, 2.6 - 0.15 * plumpness), 62 * bent(cos, 2.6 - 0.15 * plumpness))
    elif suit == HEARTS:
        fill(heart_x, heart_y)
    else:
        fill(np.array([0, 4, 18, -18, -4]), np.array([-5, 40, 60, 60, 40]))
        if suit == SPADES:
            fill(heart_x, -0.95 * heart_y)
        for x, y in ((0, -32), (-28, 12), (28, 12), (0, 0)) if suit == CLUBS else ():
            radius = 22 + plumpness if x or y else 13
            fill(x + radius * sin, y + radius * cos)
    return trimmed(mask)
