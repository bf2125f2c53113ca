"""Reads a doubtful card again, from a patch in which it lies flat, upright and at the finder's best size.

Most doubt comes from a rough outline on a slanted or distant card. The patch takes most of the slant out, so
the outline found in it is closer.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from referee.messages.detection import Detection, outline_of
from referee.reader.crops import Pyramid, card_size
from referee.reader.networks import thresholds
from referee.reader.verdict import Verdict, scored

SIZE = 336
MOST_LOOKS = 16  # a picture, so that a table of strange cards stays quick
_UNCONFIRMED = 0.95  # a card that cannot be found a second time may be none
_CARD = np.array([(-68, -88), (68, -88), (68, 88), (-68, 88)], np.float32) + SIZE / 2
_CARD_SIZE = card_size(_CARD)

Read = Callable[[Pyramid], list[Detection]]


def with_second_looks(picture: Pyramid, verdicts: list[Verdict], read: Read) -> list[Detection]:
    """A card that was found only faintly is kept if it can be named."""
    verdicts = [
        v for v in verdicts if v.presence > 0.5 or (v.presence > 0.42 and v.detection.confidence > 0.88)
    ]
    cards = [said.detection for said in verdicts]
    doubtful = [
        i
        for i, c in enumerate(cards)
        if c.scores and c.face_shows and c.confidence < thresholds().beyond_doubt
    ]
    for i in sorted(doubtful, key=lambda i: -cards[i].confidence)[:MOST_LOOKS]:
        second = _second_look(picture, cards[i], read)
        alike = (
            other for other in cards if other is not cards[i] and other.rank and other.rank == second.rank
        )
        if all(math.dist(second.center, other.center) > 0.5 * second.length for other in alike):
            cards[i] = second
    return [card for card, said in zip(cards, verdicts, strict=True) if card.rank or said.presence > 0.5]


def _second_look(picture: Pyramid, first: Detection, read: Read) -> Detection:
    corners = np.array(first.outline, np.float32)
    if math.dist(corners[0], corners[1]) > 1.15 * math.dist(corners[1], corners[2]):
        corners = np.roll(corners, 1, 0)
    to_picture = np.vstack([_fitted(_CARD, corners), (0, 0, 1)])
    patch = picture.cut(to_picture, (SIZE, SIZE), card_size(corners) / _CARD_SIZE)
    found = (card for card in read(Pyramid(patch)) if card.face_shows and card.scores and _is_central(card))
    second = max(found, key=lambda card: card.confidence, default=None)
    if second is None:
        return scored(first, {rank: _UNCONFIRMED * score for rank, score in first.scores.items()})
    kept = first
    if second.best_guess == first.best_guess and second.confidence > first.confidence:
        points = [(to_picture @ (x, y, 1))[:2].tolist() for x, y in (*second.outline, *second.corners)]
        kept = replace(second, outline=outline_of(points[:4]), corners=tuple((x, y) for x, y in points[4:]))
    return scored(kept, _pooled(first.scores, second.scores))


def _is_central(card: Detection) -> bool:
    return math.dist(card.center, (SIZE / 2, SIZE / 2)) < 0.25 * _CARD_SIZE


def _pooled(first: Mapping[str, float], second: Mapping[str, float]) -> dict[str, float]:
    """Two looks that agree are worth a little more than one. A look that doubts is never outvoted."""
    looks = np.array([[*look.values(), 1 - sum(look.values())] for look in (first, second)])
    odds = looks.clip(thresholds().look_error).prod(0) ** thresholds().look_weight
    return dict(zip(first, (odds[:-1] / odds.sum()).tolist(), strict=True))


def _fitted(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The nearest affine map: errors in an outline's perspective grow large outside the card."""
    return np.linalg.lstsq(np.c_[source, np.ones(4)], target, rcond=None)[0].T
