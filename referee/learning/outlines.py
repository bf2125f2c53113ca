"""Outlines for cards whose faces mean nothing to the networks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.learning.shapes import card_shapes
from referee.messages.detection import Box, Detection, Outline, Reading
from referee.placement.edges import is_convex, snapped
from referee.reader.crops import Pyramid, card_size
from referee.reader.reader import CardReader

SAME_CARD = 0.55  # the share of the smaller outline that two must have in common


@dataclass(frozen=True)
class Found:
    card: Detection  # with what the networks made of it
    vouched_for: bool  # False for a card's shape whose face the networks took for clutter, or did not find
    clarity: float = 0.0  # of its edges, from 0 to 1


def find_cards(
    finder: CardReader, image: np.ndarray, region: Box | None, mirrored: bool | None
) -> tuple[Reading, list[Found]]:
    """The shipped reading, and everything shaped like a card whose middle shows."""
    reading, pyramid, found = finder.read(image, region, mirrored), Pyramid(image), list[Found]()
    faces = [Found(card, True) for card in reading.cards if card.face_shows]
    guesses = [outline for outline, _ in sorted(finder.outlines(image, region), key=lambda shape: -shape[1])]
    contoured = [_with_face(outline, faces) for outline in card_shapes(image, region)]
    for one in contoured + faces + [Found(Detection(outline, None), False) for outline in guesses]:
        # An outline that is far too large must not swallow the cards inside it.
        rivals = [other.card.outline for other in found if alike_in_size(one.card, other.card)]
        if is_convex(one.card.outline) and not any_same(one.card.outline, rivals):
            found.append(one)
    for number, one in enumerate(found):
        outline, clarity, _ = snapped(pyramid, one.card.outline)
        found[number] = Found(replace(one.card, outline=outline), one.vouched_for, clarity)
    return reading, found


def _with_face(outline: Outline, faces: Sequence[Found]) -> Found:
    """A contour is the better outline, but the networks may know what is inside it."""
    shape = Detection(outline, None)
    for face in faces:
        if alike_in_size(shape, face.card) and any_same(outline, [face.card.outline]):
            return Found(replace(face.card, outline=outline), True)
    return Found(shape, False)


def any_same(outline: Outline, others: Sequence[Outline]) -> bool:
    corners = np.array(outline, np.float32)
    for other in np.array(others, np.float32):
        shared = cv2.intersectConvexConvex(corners, other)[0]
        if shared > SAME_CARD * min(card_size(corners), card_size(other)) ** 2:
            return True
    return False


def alike_in_size(one: Detection, other: Detection) -> bool:
    return min(one.length, other.length) > 0.65 * max(one.length, other.length)
