"""Reads a doubtful card again, from a patch in which it lies flat, upright and at the finder's best size.

Most doubt comes from a rough outline on a slanted or distant card. The patch takes most of the slant out, so
the outline found in it is closer.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from referee.vision.crops import Pyramid, card_size
from referee.vision.sighting import Sighting, outline_of

SIZE = 336
_CARD = np.array([(-68, -88), (68, -88), (68, 88), (-68, 88)], np.float32) + SIZE / 2
_CARD_SIZE = card_size(_CARD)


def second_look(picture: Pyramid, first: Sighting, read: Callable[[Pyramid], list[Sighting]]) -> Sighting:
    corners = np.array(first.outline, np.float32)
    if math.dist(corners[0], corners[1]) > 1.15 * math.dist(corners[1], corners[2]):
        corners = np.roll(corners, 1, 0)
    to_picture = np.vstack([_fitted(_CARD, corners), (0, 0, 1)])
    patch = picture.cut(to_picture, (SIZE, SIZE), card_size(corners) / _CARD_SIZE)
    for second in read(Pyramid(patch)):
        same_card = second.face_shows and math.dist(second.center, (SIZE / 2,) * 2) < 0.25 * _CARD_SIZE
        # It may confirm the first look's guess, but not overrule it.
        consistent = second.best_guess == first.best_guess
        if same_card and consistent and second.confidence > first.confidence:
            points = [(to_picture @ (x, y, 1))[:2] for x, y in (*second.outline, *second.corners)]
            glyphs = tuple((float(x), float(y)) for x, y in points[4:])
            return replace(second, outline=outline_of(np.array(points[:4]).tolist()), corners=glyphs)
    return first


def _fitted(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The nearest affine map: a rough outline's perspective would run wild beyond the card."""
    return np.linalg.lstsq(np.c_[source, np.ones(4)], target, rcond=None)[0].T
