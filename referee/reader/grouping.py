"""Decides which keypoints belong to one physical card.

Pairing corners by rank and distance fails on four Queens or a cascade. Here every keypoint predicts its whole
card, so keypoints are one card when they predict the same outline from different corners of it. Ranks only
decide how exactly the predictions must match.
"""

import cmath
import itertools
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from referee.reader.crops import place_on
from referee.reader.finder import Keypoint


@dataclass(frozen=True)
class Crop:
    """One crop of a card, and what a network made of it."""

    keypoint: Keypoint
    chances: np.ndarray  # of each of the network's classes
    ranks: np.ndarray  # of each rank in the deck; they add up to less than 1 when it may be no rank

    @cached_property
    def sureness(self) -> float:
        """Of its best rank."""
        return float(self.ranks.max())


@dataclass
class Candidate:
    face: Crop | None
    indices: list[Crop]

    @property
    def crops(self) -> list[Crop]:
        return [self.face, *self.indices] if self.face else self.indices

    @property
    def keypoint(self) -> Keypoint:
        """The middle if it was found, as that predicts the outline best."""
        return self.crops[0].keypoint


@dataclass(frozen=True)
class Leeway:
    apart: float  # between two predictions of the card's middle, in card sizes
    reach: float  # of an index from the middle, where the card's edge is 0.5


RANKS_AGREE, NO_OPINION, RANKS_DIFFER = Leeway(0.62, 0.72), Leeway(0.33, 0.56), Leeway(0.2, 0.48)
SAME_GLYPH = 0.17  # in card sizes


def group(faces: list[Crop], indices: list[Crop]) -> list[Candidate]:
    """Joins the best-fitting pair first, so that a neighbour cannot take a card's own corner."""
    cards, alone = [Candidate(face, []) for face in faces], set(range(len(indices)))
    pairs = [(_misfit(card, index), i, c) for i, index in enumerate(indices) for c, card in enumerate(cards)]
    for _, i, c in sorted(pair for pair in pairs if pair[0] < 1):
        if i in alone and _misfit(cards[c], indices[i]) < 1 and _take(cards[c], indices[i]):
            alone.remove(i)
    return _with_halves_joined(cards + [Candidate(None, [indices[i]]) for i in sorted(alone)])


def apart(one: Keypoint, other: Keypoint) -> float:
    return math.dist(one.middle, other.middle) / max(one.size, other.size)


def _misfit(card: Candidate, index: Crop) -> float:
    """Below 1 where the index could be one of the card's corners."""
    distance = apart(card.keypoint, index.keypoint)
    if distance > RANKS_AGREE.apart or not 0.5 < index.keypoint.size / card.keypoint.size < 2:
        return math.inf
    leeway = _leeway(card, index)
    across, down = map(abs, place_on(card.keypoint.corners, index.keypoint.point))
    at_corner = min(across, down) > 0.18 and max(across, down) < leeway.reach
    return distance / leeway.apart if at_corner else math.inf


def _leeway(card: Candidate, index: Crop) -> Leeway:
    if any(crop.ranks @ index.ranks > 0.3 for crop in card.crops):
        return RANKS_AGREE
    opinion = max(crop.sureness for crop in card.crops)
    return RANKS_DIFFER if min(opinion, index.sureness) > 0.8 else NO_OPINION


def _take(card: Candidate, index: Crop) -> bool:
    """A card has one index to a corner. A second one there is the same glyph again, or the next card's."""

    def corner(crop: Crop) -> list[bool]:
        return [side > 0 for side in place_on(card.keypoint.corners, crop.keypoint.point)]

    for other in card.indices:
        if corner(other) == corner(index):
            return _same_glyph(index, other)
    card.indices.append(index)
    return True


def _with_halves_joined(cards: list[Candidate]) -> list[Candidate]:
    """A card whose middle is covered, or that is very near, is first found as separate corners."""
    pairs = [(_gap(one, other), i, j) for j, other in enumerate(cards) for i, one in enumerate(cards[:j])]
    home = list(range(len(cards)))
    for _, i, j in sorted(pair for pair in pairs if pair[0] < 1):
        kept, joined = cards[home[i]], cards[home[j]]
        if kept is not joined and _gap(kept, joined) < 1:
            kept.face = max((kept, joined), key=_face_support).face
            kept.indices += [
                new for new in joined.indices if not any(_same_glyph(new, old) for old in kept.indices)
            ]
            home = [home[i] if place == home[j] else place for place in home]
    return [card for i, card in enumerate(cards) if home[i] == i]


def _gap(one: Candidate, other: Candidate) -> float:
    """Below 1 where the two are corners of one card."""
    distance = apart(one.keypoint, other.keypoint)
    if distance > 1.3:
        return math.inf
    weaker, stronger = sorted((one, other), key=_face_support)
    places = [place_on(stronger.keypoint.corners, crop.keypoint.point) for crop in weaker.indices]
    off_its_face = _face_support(stronger) > 0.5 and np.abs(places).max(initial=0) > RANKS_AGREE.reach
    if distance > 0.3 and (off_its_face or _face_support(weaker) > 0.5):
        return math.inf
    gaps = [math.inf]
    for a, b in itertools.product(one.indices, other.indices):
        if _same_glyph(a, b):
            return 0
        inward_a, inward_b = _inward(a), _inward(b)
        if a.ranks @ b.ranks < 0.3 or abs(cmath.phase(inward_a / inward_b)) < math.radians(35):
            if min(a.sureness, b.sureness) > 0.8:
                return math.inf  # another rank, or the same corner of the next card in a cascade
            continue
        gaps.append(apart(a.keypoint, b.keypoint) / 0.45)
        # A corner predicts the direction of its card's middle better than the distance to it.
        half = complex(*(b.keypoint.point - a.keypoint.point)) / 2
        errors = cmath.log(half / inward_a), cmath.log(-half / inward_b)
        gaps.append(max(max(abs(error.imag) / 0.35, abs(error.real) / 0.5) for error in errors))
    return min(gaps)


def _inward(index: Crop) -> complex:
    return complex(*(index.keypoint.middle - index.keypoint.point)) or 1e-6


def _same_glyph(one: Crop, other: Crop) -> bool:
    near = math.dist(one.keypoint.point, other.keypoint.point) < SAME_GLYPH * max(
        one.keypoint.size, other.keypoint.size
    )
    return (
        near
        and abs(cmath.phase(_inward(one) / _inward(other))) < math.pi / 2
        and one.ranks @ other.ranks > 0.3
    )


def _face_support(card: Candidate) -> float:
    """The face's heat, weighted by how well its rank agrees with the corners."""
    if card.face is None:
        return -1
    return card.face.keypoint.heat * max(
        (float(card.face.ranks @ crop.ranks) for crop in card.indices), default=1
    )
