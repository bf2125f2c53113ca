"""Weighs what the corners and the face of a card say, and names it only when they leave no real doubt."""

import math
from dataclasses import dataclass, replace

import numpy as np

from referee.ranks import RANKS, STANDARD
from referee.vision.grouping import Card, apart
from referee.vision.labels import BACK, FACE_CLASSES, FACE_RANKS, FOREIGN_LETTERS, INDEX_CLASSES
from referee.vision.sighting import Sighting, outline_of

SURE = {"standard": 0.97, "printed": 0.945}  # chosen on held-out scenes
DOUBT = 0.0005  # no view is believed without limit: each may be this wrong about any rank
COURT_DOUBT = 0.04  # court pictures differ too much between decks for a face alone to tell them apart
PLAIN_INDEX_SIZE = 160  # pixels; a larger card should show an index as well as its face
_COURTS = [STANDARD.index(rank) for rank in ("J", "Q", "K")]


@dataclass(frozen=True)
class Verdict:
    card: Card
    deck: str
    scores: dict[str, float]
    face_down: bool = False
    other_deck: bool = False
    unsupported: bool = False  # doubted for what is missing or around it, which a closer look cannot mend

    @property
    def confidence(self) -> float:
        return max(self.scores.values(), default=0)

    @property
    def rank(self) -> str | None:
        return max(self.scores, key=self.scores.__getitem__) if self.confidence >= SURE[self.deck] else None

    @property
    def presence(self) -> float:
        """How plainly it is a card at all: the heat of its marks, as far as their crops bear them out."""
        return float(sum(view.mark.heat * (1 - view.chances[-1]) for view in self.card.views))

    @property
    def deserves_second_look(self) -> bool:
        return bool(self.scores and self.card.face and not self.rank and not self.unsupported)

    def sighting(self) -> Sighting:
        glyphs = (view.mark.point.tolist() for view in self.card.indices)
        return Sighting(
            outline=outline_of(self.card.mark.corners.tolist()),
            rank=self.rank,
            scores=self.scores,
            face_down=self.face_down,
            face_shows=self.card.face is not None,
            corners=tuple((x, y) for x, y in glyphs),
        )


def is_same_card(one: Sighting, other: Sighting) -> bool:
    """Both would be counted as this rank, in about one place."""
    return one.rank == other.rank and math.dist(one.center, other.center) < 0.5 * one.length


def letters_to_ranks(letters_seen: set[str]) -> np.ndarray:
    """A matrix from the index network's classes to ranks. The deck's other letters say what its V is."""
    matrix = np.eye(len(INDEX_CLASSES), len(STANDARD))
    for letter, ranks in FOREIGN_LETTERS.items():
        matrix[INDEX_CLASSES.index(letter), [STANDARD.index(rank) for rank in ranks]] = 1
    french, dutch = bool(letters_seen & {"D", "R"}), bool(letters_seen & {"B", "H"})
    jack = 0.75 if french == dutch else float(french)
    matrix[INDEX_CLASSES.index("V"), _COURTS[:2]] = jack, 1 - jack
    return matrix


def face_to_ranks(chances: np.ndarray, deck: str) -> np.ndarray:
    ranks = chances[FACE_RANKS[deck]].astype(np.float64)
    if deck == "standard":
        ranks[_COURTS] = ranks[_COURTS] * (1 - 3 * COURT_DOUBT) + ranks[_COURTS].sum() * COURT_DOUBT
    return ranks


def judge_all(cards: list[Card], deck: str) -> list[Verdict]:
    kept: list[Verdict] = []
    for verdict in sorted((_judge(card, deck) for card in cards), key=lambda verdict: -verdict.presence):
        if verdict.presence > 0.5 and not any(_is_echo(verdict, other) for other in kept):
            kept.append(verdict)
    return [_doubted(verdict) if _lacks_support(verdict, kept, deck) else verdict for verdict in kept]


def _lacks_support(verdict: Verdict, everything: list[Verdict], deck: str) -> bool:
    """Something that should come with such a card is missing."""
    card, mark = verdict.card, verdict.card.mark
    if not verdict.scores or card.face is None:
        return False
    if card.indices:
        # An open 4 is very like a Dutch H, and an 8 like a B, so those letters need a court picture.
        letters = {INDEX_CLASSES[view.chances.argmax()] for view in card.indices}
        return letters <= set(FOREIGN_LETTERS) - {"1"} and bool(card.face.ranks[_COURTS].sum() < 0.7)
    if deck == "standard":
        return mark.size > PLAIN_INDEX_SIZE
    # A digit among tiles of its own size that bear no number is a key on a keyboard.
    others = (other.card.mark for other in everything if other.scores and other.confidence < 0.3)
    return sum(apart(mark, tile) < 5 and 0.8 < tile.size / mark.size < 1.25 for tile in others) >= 4


def _doubted(verdict: Verdict) -> Verdict:
    scores = {rank: 0.8 * score for rank, score in verdict.scores.items()}
    return replace(verdict, scores=scores, unsupported=True)


def _judge(card: Card, deck: str) -> Verdict:
    if card.face and not any(view.ranks.max() > 0.95 for view in card.indices):
        face = card.face.chances
        if face[FACE_CLASSES.index(BACK)] > 0.5:
            return Verdict(card, deck, {}, face_down=True)
        if face[FACE_RANKS["printed" if deck == "standard" else "standard"]].sum() > 0.9:
            return Verdict(card, deck, {}, other_deck=True)
    return Verdict(card, deck, dict(zip(RANKS[deck], _scores(card).tolist(), strict=True)))


def _scores(card: Card) -> np.ndarray:
    said = np.array([view.ranks for view in card.views])
    silent = np.maximum(0, 1 - said.sum(1, keepdims=True))  # a view that reads nothing favours no rank
    odds = (said + silent / said.shape[1] + DOUBT).prod(0)
    scores = odds / odds.sum() * (1 - silent.prod())
    # One confident view against another settles nothing, however the odds multiply out.
    confident = said.argmax(1)[said.max(1) > 0.9]
    against = np.count_nonzero(confident != scores.argmax())
    disputed = against > 0 and len(confident) - against <= against
    # A single crop is only as good as its outline: half a 12 is a fine 2, and a fork is a fine 1.
    heats = [view.mark.heat for view in card.views if view.ranks.max() > 0.5]
    found = min(1.0, 0.8 + 0.3 * heats[0]) if len(heats) == 1 else 1
    return np.asarray(scores * (0.9 if disputed else found))


def _is_echo(weaker: Verdict, stronger: Verdict) -> bool:
    """A part of the stronger card, or a patch of table around it, that was taken for a card of its own."""
    distance, ratio = (
        apart(weaker.card.mark, stronger.card.mark),
        weaker.card.mark.size / stronger.card.mark.size,
    )
    if not 0.55 < ratio < 1.8:
        return distance < 0.7 and weaker.presence < 1.2 and (not weaker.face_down or bool(stronger.rank))
    same_face = not weaker.card.indices and stronger.card.face is not None
    return same_face and distance < 0.42 and (weaker.rank in (None, stronger.rank) or ratio < 0.75)
