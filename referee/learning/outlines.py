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
MOST_GROWTH = 1.3  # two cards side by side are 1.4 times the size of one
CLEARER = 0.2


@dataclass(frozen=True)
class Found:
    card: Detection  # with what the networks made of it
    vouched_for: bool  # False for a card's shape whose face the networks took for clutter, or did not find
    clarity: float  # of its edges, from 0 to 1
    contoured: bool = False  # a closed contour on the table bears it out


def find_cards(
    finder: CardReader, image: np.ndarray, region: Box | None, mirrored: bool | None
) -> tuple[Reading, list[Found]]:
    """The shipped reading, and everything shaped like a card whose middle shows."""
    reading, pyramid, found = finder.read(image, region, mirrored), Pyramid(image), list[Found]()

    def fitted(card: Detection, vouched_for: bool = False, contoured: bool = False) -> Found:
        outline, clarity, _ = snapped(pyramid, card.outline)
        return Found(replace(card, outline=outline), vouched_for, clarity, contoured)

    def is_new(card: Detection) -> bool:
        # An outline that is far too large must not swallow the cards inside it.
        rivals = [other.card.outline for other in found if alike_in_size(card, other.card)]
        return is_convex(card.outline) and not any_same(card.outline, rivals)

    contours = [fitted(Detection(outline, None), contoured=True) for outline in card_shapes(image, region)]
    faces = [(card, True) for card in reading.cards if card.face_shows]
    guesses = sorted(finder.outlines(image, region), key=lambda guess: -guess[1])
    for card, vouched_for in faces + [(Detection(outline, None), False) for outline, _ in guesses]:
        if is_new(card) and is_new((one := _with_contour(fitted(card, vouched_for), contours)).card):
            found.append(one)
    return reading, found + [one for one in contours if is_new(one.card)]


def _with_contour(one: Found, contours: Sequence[Found]) -> Found:
    """Takes the contour's outline if that is larger or clearer. A smaller one may be a printed frame."""
    for contour in contours:
        if alike_in_size(one.card, contour.card) and any_same(one.card.outline, [contour.card.outline]):
            growth = card_size(np.array(contour.card.outline)) / card_size(np.array(one.card.outline))
            best = contour if 1 < growth < MOST_GROWTH or contour.clarity > one.clarity + CLEARER else one
            return Found(replace(one.card, outline=best.card.outline), one.vouched_for, best.clarity, True)
    return one


def any_same(outline: Outline, others: Sequence[Outline]) -> bool:
    corners = np.array(outline, np.float32)
    for other in np.array(others, np.float32):
        shared = cv2.intersectConvexConvex(corners, other)[0]
        if shared > SAME_CARD * min(card_size(corners), card_size(other)) ** 2:
            return True
    return False


def alike_in_size(one: Detection, other: Detection) -> bool:
    return min(one.length, other.length) > 0.65 * max(one.length, other.length)
