"""Finds the ranks that a learned deck cannot tell apart, by trying it on worse copies of its own pictures."""

from collections import Counter
from collections.abc import Callable, Sequence

import cv2
import numpy as np

from referee.learning.deck import PICTURE_SIZE, Example
from referee.learning.matcher import Matcher

TRIALS = 8  # for each card
TOO_OFTEN = 3


def find_confusions(examples: Sequence[Example], progress: Callable[[float], None]) -> list[tuple[str, str]]:
    matcher, rng = Matcher(examples), np.random.default_rng(0)
    ranks = list(dict.fromkeys(example.rank for example in examples))
    confused: dict[tuple[str, str], None] = {}
    for done, example in enumerate(examples, start=1):
        matches = [matcher.match(_as_in_play(example.picture, rng)) for _ in range(TRIALS)]
        mistaken = Counter(
            m.rival if m.rank == example.rank else m.rank
            for m in matches
            if not m.sure or m.rank != example.rank
        )
        mistaken.pop(None, None)
        if mistaken.total() >= TOO_OFTEN:
            first, second = sorted((example.rank, str(mistaken.most_common(1)[0][0])), key=ranks.index)
            confused[first, second] = None
        progress(done / len(examples))
    return list(confused)


def _as_in_play(picture: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Smaller, softer, noisier, turned, and cut along a slightly wrong outline."""
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * PICTURE_SIZE
    cut = np.roll(square, rng.integers(4), axis=0) + rng.normal(0, 2, (4, 2)).astype(np.float32)
    size = PICTURE_SIZE, PICTURE_SIZE
    picture = cv2.warpPerspective(
        picture, cv2.getPerspectiveTransform(cut, square), size, borderMode=cv2.BORDER_REPLICATE
    )
    picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.6, 1.6))
    return (picture * rng.uniform(0.5, 1) + rng.normal(0, 4, picture.shape)).clip(0, 255).astype(np.uint8)
