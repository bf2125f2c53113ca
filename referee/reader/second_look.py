"""Reads a doubtful card again, from a patch in which it lies flat, upright and at the finder's best size.

Most doubt comes from a rough outline on a slanted or distant card. The patch takes most of the slant out, so
the outline found in it is closer.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from referee.messages.detection import Detection, outline_of
from referee.reader.crops import Pyramid, card_size, place_on
from referee.reader.networks import thresholds
from referee.reader.verdict import Verdict, scored

SIZE = 336
MOST_LOOKS = 16  # a picture, so that a table of strange cards stays quick
_UNCONFIRMED = 0.95  # a card that cannot be found a second time may be none
_CARD = np.array([(-68, -88), (68, -88), (68, 88), (-68, 88)], np.float32) + SIZE / 2

Read = Callable[[Pyramid], list[Detection]]


def with_second_looks(picture: Pyramid, verdicts: list[Verdict], read: Read) -> list[Detection]:
    """A card that was found only faintly is kept if its crop leaves no doubt."""
    cards, limits = [said.detection for said in verdicts], thresholds()
    doubtful = [
        i
        for i, said in enumerate(verdicts)
        if limits.promising < said.detection.confidence < limits.beyond_doubt and not said.is_a_guess
    ]
    for i in sorted(doubtful, key=lambda i: -cards[i].confidence)[:MOST_LOOKS]:
        cards[i] = _second_look(picture, cards[i], read)
    kept, faces = list[Detection](), list[Detection]()
    for card, said in zip(cards, verdicts, strict=True):
        is_there = card.rank or said.is_surely_rankless or said.presence > 0.5
        if is_there and not any(_repeats(card, face) for face in faces):
            kept.append(card)
            faces += [card] if said.face_is_read else []
    return kept


def _repeats(card: Detection, other: Detection) -> bool:
    """All that was read of it lies on the face of another card of its rank."""
    read_at = (*card.corners, card.center) if card.face_shows else card.corners
    alike = other.rank is not None and other.rank == card.best_guess
    return alike and all(np.abs(place_on(np.array(other.outline), point)).max() < 0.52 for point in read_at)


def _second_look(picture: Pyramid, first: Detection, read: Read) -> Detection:
    corners = np.array(first.outline, np.float32)
    if math.dist(corners[0], corners[1]) > 1.15 * math.dist(corners[1], corners[2]):
        corners = np.roll(corners, 1, 0)
    # The nearest affine map: errors in an outline's perspective grow large outside the card.
    to_picture = np.linalg.lstsq(np.c_[_CARD, np.ones(4)], corners, rcond=None)[0].T
    shrink = card_size(corners) / card_size(_CARD)
    found = read(Pyramid(picture.cut(np.vstack([to_picture, (0, 0, 1)]), (SIZE, SIZE), shrink)))
    same = (card for card in (_mapped(card, to_picture) for card in found) if _is_same_card(first, card))
    second = max((card for card in same if card.scores), key=lambda card: card.confidence, default=None)
    if second is None:
        return scored(first, {rank: _UNCONFIRMED * score for rank, score in first.scores.items()})
    better = second.best_guess == first.best_guess and second.confidence > first.confidence
    return scored(second if better else first, _pooled(first.scores, second.scores))


def _mapped(card: Detection, affine: np.ndarray) -> Detection:
    points = [(affine @ (x, y, 1)).tolist() for x, y in (*card.outline, *card.corners)]
    return replace(card, outline=outline_of(points[:4]), corners=tuple((x, y) for x, y in points[4:]))


def _is_same_card(one: Detection, other: Detection) -> bool:
    if one.face_shows and other.face_shows:
        return math.dist(one.center, other.center) < 0.2 * one.length
    return any(math.dist(a, b) < 0.07 * one.length for a in one.corners for b in other.corners)


def _pooled(first: Mapping[str, float], second: Mapping[str, float]) -> dict[str, float]:
    """Two looks that agree are worth a little more than one. A look that doubts is never outvoted."""
    looks = np.array([[*look.values(), 1 - sum(look.values())] for look in (first, second)])
    odds = looks.clip(thresholds().look_error).prod(0) ** thresholds().look_weight
    return dict(zip(first, (odds[:-1] / odds.sum()).tolist(), strict=True))
