"""Works out a card's outline afresh, from a close look at one corner.

With the rest of a card covered, the finder may be far out on its size and turn, so the index is cut askew.
"""

import math
from dataclasses import replace

import numpy as np

from referee.reader import networks
from referee.reader.crops import Pyramid, card_size, corner_crop, sides_of, upright_for
from referee.reader.finder import Keypoint

# The aligner's answer. The card's sides and the glyph's shift are measured in the sides that it was shown.
SIDES, SHIFT, INSET, ON_THE_LEFT, IS_WHOLE = slice(0, 4), slice(4, 6), slice(6, 8), 8, 9
ANSWERS = 10
_LEAST_CHANCES = 0.2, 0.5  # of a whole index, after each look; the second starts from the first one's outline
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def aligned(picture: Pyramid, keypoints: dict[int, Keypoint]) -> dict[int, tuple[Keypoint, float]]:
    """Those at which a whole index seems to show, each with a closer outline and the chance that it does."""
    found = {i: (keypoint, 1.0) for i, keypoint in keypoints.items()}
    for least in _LEAST_CHANCES:
        if not found:
            break
        shown = [replace(each, corners=upright_for(each.corners, each.point)) for each, _ in found.values()]
        answers = networks.run_on_crops("aligner", [corner_crop(picture, k.corners, k.point) for k in shown])
        corrected = zip(found, map(_corrected, shown, answers), strict=True)
        found = {i: (keypoint, chance) for i, (keypoint, chance) in corrected if chance > least}
    return found


def _corrected(shown: Keypoint, answer: np.ndarray) -> tuple[Keypoint, float]:
    sides, (across, down) = sides_of(shown.corners), answer[INSET]
    point = shown.point + answer[SHIFT] @ sides
    place = across if answer[ON_THE_LEFT] > 0 else 1 - across, down
    corners = point + (_SQUARE - place) @ answer[SIDES].reshape(2, 2) @ sides
    chance = (1 + math.tanh(answer[IS_WHOLE] / 2)) / 2
    return replace(shown, point=point, corners=corners, size=card_size(corners)), chance
