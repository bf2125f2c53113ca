"""Finds the ranks that a learned deck cannot tell apart, by trying it on worse copies of its own pictures."""

from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from referee.learning.deck import PICTURE_SIZE, Example
from referee.learning.matcher import Matcher
from referee.placement.edges import SQUARE

TRIALS, TRIALS_IF_ALL_GO_WELL = 8, 3  # for each card
TOO_OFTEN = 4


def find_confusions(examples: Sequence[Example]) -> list[tuple[str, str]]:
    matcher, rng = Matcher(examples), np.random.default_rng(0)
    ranks = list(dict.fromkeys(example.rank for example in examples))
    confused: dict[tuple[str, str], None] = {}
    for example in examples:
        mistaken: Counter[str] = Counter()
        for trial in range(TRIALS):
            if trial == TRIALS_IF_ALL_GO_WELL and not mistaken:
                break
            match = matcher.match(_as_in_play(example.picture, rng))
            if match.rank != example.rank:
                mistaken[match.rank] += 1
            elif match.rival and not match.sure:
                mistaken[match.rival] += 1
        if mistaken.total() >= TOO_OFTEN:
            first, second = sorted((example.rank, mistaken.most_common(1)[0][0]), key=ranks.index)
            confused[first, second] = None
    return list(confused)


# The type is quoted, or numpy would load its random module at every start.
def _as_in_play(picture: np.ndarray, rng: "np.random.Generator") -> np.ndarray:
    """Smaller, softer, noisier, turned, and cut along a slightly wrong outline."""
    square, size = SQUARE * PICTURE_SIZE, (PICTURE_SIZE, PICTURE_SIZE)
    cut = np.roll(square, rng.integers(4), axis=0) + rng.normal(0, 2, (4, 2)).astype(np.float32)
    matrix = cv2.getPerspectiveTransform(cut, square)
    picture = cv2.warpPerspective(picture, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    dim = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.6, 1.6)) * rng.uniform(0.5, 1)
    return (dim + 4 * rng.standard_normal((*size, 1), np.float32)).clip(0, 255).astype(np.uint8)
