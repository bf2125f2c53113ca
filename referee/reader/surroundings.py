"""Doubts about a printed number that its own crop cannot show, since they lie in what is around it."""

import math

import numpy as np

from referee.messages.detection import Detection
from referee.reader.crops import card_size
from referee.reader.verdict import scored

_DOUBTED = 0.8  # so that the same reading, often made, does not settle the card


def doubted_in_place(cards: list[Detection], shape: tuple[int, ...]) -> list[Detection]:
    return [
        scored(card, {rank: _DOUBTED * score for rank, score in card.scores.items()})
        if _may_be_half_a_number(card, shape) or _is_odd_in_size(card, cards)
        else card
        for card in cards
    ]


def _may_be_half_a_number(card: Detection, shape: tuple[int, ...]) -> bool:
    """The picture's edge may have cut a 10, 11 or 12 in two. A card that fills a photo is taken as whole."""
    (x, y), (height, width), size = card.center, shape[:2], _size(card)
    at_edge = min(x, y, width - x, height - y) < 0.45 * size < 0.225 * min(height, width)
    return at_edge and card.best_guess in ("0", "1", "2")


def _is_odd_in_size(card: Detection, cards: list[Detection]) -> bool:
    """A deck is cut to one size, so this is half of a card with no visible edge, or a sign on the cloth."""
    named = [other for other in cards if other.rank and other is not card]
    sizes = [_size(other) for other in named if math.dist(card.center, other.center) < 2.4 * _size(other)]
    odd = sum(not 0.8 < size / _size(card) < 1.25 for size in sizes)
    return len(sizes) > 1 and 3 * odd > 2 * len(sizes)


def _size(card: Detection) -> float:
    return card_size(np.array(card.outline))
