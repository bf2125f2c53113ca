"""Looks around a badly drawn outline for a face that the deck knows.

The finder tends to centre a card on its ink, and a white card on a white table has no edge to put that right.
"""

from collections.abc import Iterator, Sequence
from itertools import product

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from referee.learning.deck import BACK, CARD_SIDE, PICTURE_MARGIN, Example
from referee.messages.detection import Outline, outline_of
from referee.placement.edges import SQUARE, straightened
from referee.reader.crops import Pyramid

TRIES = 3
_CARD, _RIM, _SHIFT = 28, 3, 7  # pixels: a card's side, the rim that is left out, and the farthest move
_SEEN = _CARD - 2 * _RIM
_AROUND = _SEEN + 2 * _SHIFT
_FINER = 4  # the surroundings are cut this much finer, and then reduced
_WIDE = 2 * _CARD * _FINER
_SCALES = (0.8, 1.0, 1.3)
_BENDS = [
    cv2.getRotationMatrix2D((0, 0), turn, 1)[:, :2] * (across, down) * _FINER
    for across, down, turn in product(_SCALES, _SCALES, (-14, 0, 14))
]
_PLACINGS = [np.c_[bend, (_WIDE - 1) / 2 - bend.sum(axis=1) * (_AROUND - 1) / 2] for bend in _BENDS]
# A face with less on it is not looked for, since it could be found in a corner of a fuller one.
_LEAST_INKED, _LEAST_INKED_AMONG_LOOKALIKES = 0.22, 0.36
_LOOKALIKE = 0.65


class Searcher:
    def __init__(self, examples: Sequence[Example]) -> None:
        cut = round(PICTURE_MARGIN + CARD_SIDE * _RIM / _CARD)
        examples = [example for example in examples if example.rank != BACK]
        inks = (_ink(example.picture)[cut:-cut, cut:-cut] for example in examples)
        faces = (cv2.resize(ink, (_SEEN, _SEEN), interpolation=cv2.INTER_AREA) for ink in inks)
        turned = _normalised(np.array([np.rot90(face, n) for face in faces for n in range(4)]))
        ranks = np.repeat([example.rank for example in examples], 4)
        inked = np.mean(np.abs(turned) > 0.3 * np.abs(turned).max(axis=1, keepdims=True), axis=1)
        has_lookalike = ((turned @ turned.T > _LOOKALIKE) & (ranks[:, None] != ranks)).any(axis=1)
        self._faces = turned[inked > np.where(has_lookalike, _LEAST_INKED_AMONG_LOOKALIKES, _LEAST_INKED)]

    def outlines(self, image: Pyramid, outline: Outline) -> Iterator[Outline]:
        """The likeliest first. Each still has to be matched."""
        if not len(self._faces):
            return
        wide, to_image = straightened(image, outline, _WIDE // 2, _WIDE // 4)
        wide = cv2.blur(_ink(wide), (_FINER + 1, _FINER + 1))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        views = np.array([cv2.warpAffine(wide, each, (_AROUND, _AROUND), flags=flags) for each in _PLACINGS])
        windows = sliding_window_view(views, (_SEEN, _SEEN), axis=(1, 2))
        likeness = _normalised(windows) @ self._faces.T
        for face in np.argsort(-likeness.max(axis=0))[:TRIES]:
            bend, y, x = np.unravel_index(likeness[:, face].argmax(), windows.shape[:3])
            in_view = SQUARE * _CARD - _RIM - 0.5 + (x, y)
            found = cv2.perspectiveTransform(cv2.transform(in_view[None], _PLACINGS[bend]), to_image)[0]
            yield outline_of(found.tolist())


def _ink(picture: np.ndarray) -> np.ndarray:
    """Fine detail, with the boldest held back so that a card's edge is no louder than its print."""
    grey = np.log(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32) + 10)
    return np.tanh(6 * (cv2.blur(grey, (3, 3)) - cv2.blur(grey, (21, 21))))


def _normalised(patches: np.ndarray) -> np.ndarray:
    rows = patches.reshape(-1, _SEEN * _SEEN)
    return rows / (np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None] + np.float32(1e-3))
