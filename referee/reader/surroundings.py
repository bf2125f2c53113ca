"""Doubts about a printed number that its own crop cannot show, since they lie in what is around it."""

import math

import numpy as np

from referee.messages.detection import Detection, Point
from referee.reader.crops import card_size
from referee.reader.verdict import scored

_DOUBTED = 0.8  # so that the same reading, often made, does not settle the card
_Place = tuple[Point, float]  # a card's middle and size


def doubted_in_place(cards: list[Detection], shape: tuple[int, ...]) -> list[Detection]:
    places = [(card.center, card_size(np.array(card.outline))) for card in cards]
    named = [place for card, place in zip(cards, places, strict=True) if card.rank]
    return [
        scored(card, {rank: _DOUBTED * score for rank, score in card.scores.items()})
        if _may_be_half_a_number(card, place, shape) or _is_odd_in_size(place, named)
        else card
        for card, place in zip(cards, places, strict=True)
    ]


def _may_be_half_a_number(card: Detection, place: _Place, shape: tuple[int, ...]) -> bool:
    """The picture's edge may have cut a 10, 11 or 12 in two. A card that fills a photo is taken as whole."""
    ((x, y), size), (height, width) = place, shape[:2]
    at_edge = min(x, y, width - x, height - y) < 0.45 * size < 0.225 * min(height, width)
    return at_edge and card.best_guess in ("0", "1", "2")


def _is_odd_in_size(place: _Place, named: list[_Place]) -> bool:
    """A deck is cut to one size, so this is half of a card with no visible edge, or a sign on the cloth."""
    others = (other for other in named if other is not place)
    sizes = [size for middle, size in others if math.dist(place[0], middle) < 2.4 * size]
    odd = sum(not 0.8 < size / place[1] < 1.25 for size in sizes)
    return len(sizes) > 1 and 3 * odd > 2 * len(sizes)
