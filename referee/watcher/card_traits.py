"""Features other than rank: the colour of the ink, and the look of a back."""

import cv2
import numpy as np

from referee.messages.area import Pose
from referee.messages.detection import Detection
from referee.messages.observation import BackAppearance

_RED, _BLACK = 0.6, 0.88  # red light that the ink absorbs, as a share of the green that it absorbs
_LEAST_INK = 0.08


def ink_is_red(card: Detection, image: np.ndarray) -> bool | None:
    """None unless all its corner indices clearly agree, since fingers and glare change how a card looks."""
    side, colours = 2 * max(2, round(0.04 * card.length)) + 1, set[bool | None]()
    for glyph in card.corners:
        pixels = cv2.getRectSubPix(image, (side, side), glyph).reshape(-1, 3) + 1.0
        _, green, red = 1 - pixels.mean(0) / pixels[np.argsort(pixels[:, 1])[-len(pixels) // 5 :]].mean(0)
        colours.add(None if green < _LEAST_INK or _RED < red / green < _BLACK else bool(red / green <= _RED))
    return colours.pop() if len(colours) == 1 else None


def back_appearance(card: Detection, image: np.ndarray) -> BackAppearance:
    pose, side, span = Pose(card.outline), 24, 0.7
    steps = (span / (side - 1) * each for each in (pose.across, pose.along))
    to_picture = np.array([*steps, pose.center - span / 2 * (pose.across + pose.along)])
    matrix, flags = np.array([to_picture.real, to_picture.imag]), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    pixels = cv2.warpAffine(image, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    greys = pixels.mean(2)
    return BackAppearance(tuple(pixels.mean((0, 1)).tolist()), float(greys.std() / (greys.mean() + 10)))
