"""A quick tone map for HDR phone video, which is grey and flat if its values are taken as they are."""

from functools import cache

import cv2
import numpy as np

PQ, HLG = 16, 18  # transfer characteristics, as ITU-T H.273 numbers them
_PAPER_WHITE = 203  # nits, by ITU-R BT.2408
_KNEE = 0.7  # of paper white; brighter light is compressed, so that glare does not hide a card's ink
_BT2020_TO_709_BGR = np.array([[1.119, -0.101, -0.018], [-0.008, 1.133, -0.125], [-0.073, -0.588, 1.661]])


def tone_map(image: np.ndarray, transfer: int) -> np.ndarray:
    """The gamut is converted after the gamma curve, which is near enough and far cheaper than before it."""
    return cv2.transform(cv2.LUT(image, _curve(transfer)), _BT2020_TO_709_BGR)


@cache
def _curve(transfer: int) -> np.ndarray:
    """The formulas are those of ITU-R BT.2100."""
    signal = np.linspace(0, 1, 256)
    if transfer == PQ:
        root = signal ** (1 / 78.84375)
        nits = 10_000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593018)
    else:
        bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        nits = 1000 * np.where(signal <= 0.5, signal**2 / 3, bright) ** 1.2
    light = nits / _PAPER_WHITE
    over = np.maximum(light - _KNEE, 0)
    light = np.minimum(light, _KNEE) + over / (1 + over / (1 - _KNEE))
    return np.rint(255 * light ** (1 / 2.4)).astype(np.uint8)
