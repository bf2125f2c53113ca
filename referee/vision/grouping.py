"""Decides which marks belong to one physical card.

Pairing corners by rank and distance fails on four Queens or a cascade. Here every mark predicts its whole
card, so marks are one card when they predict the same outline from different corners of it.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from referee.vision.crops import upright_for
from referee.vision.finder import Mark

SAME_PLACE = 0.27  # how far apart two predictions of one card's middle may be, in card sizes
SAME_PLACE_IF_SAME_RANK = 0.55


@dataclass
class View:
    """One crop of a card, and what a network made of it."""

    mark: Mark
    chances: np.ndarray = field(default_factory=lambda: np.zeros(0))
    mirror_logit: float = 0.0


@dataclass
class Card:
    face: View | None
    indices: list[View]

    @property
    def corners(self) -> np.ndarray:
        return (self.face or self.indices[0]).mark.corners

    def upright_corners(self, index: View) -> np.ndarray:
        """The middle knows the outline best, unless it has the card lying the other way."""
        own = upright_for(index.mark.corners, index.mark.point)
        turns = [np.roll(self.corners, turn, 0) for turn in range(4)]
        return min(turns, key=lambda corners: float(np.abs(corners - own).sum())) if self.face else own


def by_outline(middles: list[Mark], indices: list[Mark]) -> list[Card]:
    """Gives each index to the middle that it points at. The others become cards of their own."""
    cards = [Card(View(middle), []) for middle in middles]
    pairs = sorted(
        (_apart(index, middle), i, m)
        for i, index in enumerate(indices)
        for m, middle in enumerate(middles)
        if math.dist(index.point, middle.point) < middle.size
    )
    free = set(range(len(indices)))
    for distance, i, m in pairs:
        if distance < SAME_PLACE and i in free and _has_room(cards[m], indices[i], reach=0.53):
            cards[m].indices.append(View(indices[i]))
            free.remove(i)
    return cards + [Card(None, [View(indices[i])]) for i in sorted(free)]


def join_by_rank(ranked: list[tuple[Card, str | None]]) -> list[Card]:
    """A corner alone predicts its card roughly, so allow it more room where the ranks agree."""
    joined: list[tuple[Card, str | None]] = []
    for card, rank in ranked:
        homes = [
            (_apart(card.indices[0].mark, (other.face or other.indices[0]).mark), place)
            for place, (other, other_rank) in enumerate(joined)
            if card.face is None and rank == other_rank and _has_room(other, card.indices[0].mark, reach=0.75)
        ]
        if homes and min(homes)[0] < SAME_PLACE_IF_SAME_RANK:
            joined[min(homes)[1]][0].indices += card.indices
        else:
            joined.append((card, rank))
    return [card for card, _ in joined]


def place_on(corners: np.ndarray, point: np.ndarray) -> np.ndarray:
    """Across and down the card, from -0.5 to 0.5."""
    across = corners[1] + corners[2] - corners[0] - corners[3]
    down = corners[2] + corners[3] - corners[0] - corners[1]
    return np.linalg.solve(np.stack([across, down], 1) / 2, point - corners.mean(0))


def _apart(one: Mark, other: Mark) -> float:
    return math.dist(one.corners.mean(0), other.corners.mean(0)) / other.size


def _has_room(card: Card, index: Mark, reach: float) -> bool:
    """The index is at a corner of the card, and no other index has that corner."""
    place = place_on(card.corners, index.point)
    taken = (np.sign(place_on(card.corners, view.mark.point)) for view in card.indices)
    at_corner = np.abs(place).min() > 0.2 and np.abs(place).max() < reach
    return bool(at_corner and not any((corner == np.sign(place)).all() for corner in taken))
