"""Weighs what the corners and the face of a card say, and names it only when they leave no real doubt."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from referee.messages.detection import Detection, outline_of
from referee.ranks import STANDARD
from referee.reader.grouping import Candidate, Crop, apart
from referee.reader.labels import (
    BACK,
    FACE_CLASSES,
    FACE_RANKS,
    FOREIGN_LETTERS,
    INDEX_CLASSES,
    MIRROR_TWINS,
    NUMBERS,
    READ_RANKS,
)
from referee.reader.manifest import thresholds

PLAIN_INDEX_SIZE = 160  # pixels; a larger card should show an index as well as its face
_BACK = FACE_CLASSES.index(BACK)
_V = INDEX_CLASSES.index("V")
_COURTS = [STANDARD.index(rank) for rank in ("J", "Q", "K")]
_SIX_AND_NINE = [NUMBERS.index("6"), NUMBERS.index("9")]


@dataclass(frozen=True)
class Verdict:
    card: Candidate
    detection: Detection
    other_deck: bool = False
    unsupported: bool = False  # doubted because of its surroundings, so a second look cannot help

    @property
    def presence(self) -> float:
        """Evidence of a card: each keypoint's heat, times the chance that its crop shows one."""
        if self.detection.face_down and self.card.keypoint.heat > thresholds().plain_heat:
            return self.card.keypoint.heat
        return float(sum(crop.keypoint.heat * (1 - crop.chances[-1]) for crop in self.card.crops))

    @property
    def is_a_card(self) -> bool:
        return self.presence > 0.5

    @property
    def is_promising(self) -> bool:
        """A printed card with low heat but a clear number. It is kept only if a second look names it."""
        printed = self.card.face is not None and self.card.face.paper is not None
        return printed and self.presence > 0.42 and self.detection.confidence > 0.88

    @property
    def deserves_second_look(self) -> bool:
        seen = self.detection
        return bool(
            seen.scores
            and seen.face_shows
            and seen.confidence < thresholds().beyond_doubt
            and not self.unsupported
        )


def scored(detection: Detection, scores: Mapping[str, float]) -> Detection:
    """The detection with these scores, and with a rank if the best reaches the threshold."""
    detection = replace(detection, scores=scores)
    return replace(
        detection, rank=detection.best_guess if detection.confidence >= thresholds().sure else None
    )


def doubted_as_a_mirror_twin(detection: Detection, wrong_way_round: float) -> Detection:
    """In a mirror, a printed 2 may be read as a 5, or a 5 as a 2."""
    if detection.best_guess not in MIRROR_TWINS:
        return detection
    scores, (two, five) = dict(detection.scores), MIRROR_TWINS
    moved = min(0.5, wrong_way_round) * (scores[two] - scores[five])
    return scored(detection, scores | {two: scores[two] - moved, five: scores[five] + moved})


def may_be_a_card(face: Crop, deck: str) -> bool:
    return bool(face.chances[-1] < 0.5) or _is_blank_paper(face, deck)


def is_same_card(one: Detection, other: Detection) -> bool:
    """Both would be counted as this rank, in about one place."""
    return one.rank == other.rank and math.dist(one.center, other.center) < 0.5 * one.length


def letters_to_ranks(letters_seen: set[str]) -> np.ndarray:
    """A matrix from the index network's classes to ranks. The deck's other letters say what its V is."""
    matrix = np.eye(len(INDEX_CLASSES), len(STANDARD))
    for letter, ranks in FOREIGN_LETTERS.items():
        matrix[INDEX_CLASSES.index(letter), [STANDARD.index(rank) for rank in ranks]] = 1
    french, dutch = bool(letters_seen & {"D", "R"}), bool(letters_seen & {"B", "H"})
    jack = 0.75 if french == dutch else float(french)
    matrix[_V, _COURTS[:2]] = jack, 1 - jack
    return matrix


def face_to_ranks(chances: np.ndarray, deck: str) -> np.ndarray:
    ranks = chances[FACE_RANKS[deck]].astype(np.float64)
    if deck == "standard":  # court pictures differ too much between decks to be told apart alone
        error = thresholds().court_error
        ranks[_COURTS] = ranks[_COURTS] * (1 - 3 * error) + ranks[_COURTS].sum() * error
        return ranks
    ranks, unmarked = ranks[:-1], ranks[-1]
    if unmarked > 0.25 * ranks[_SIX_AND_NINE].max():  # even shares, so that no lean adds up over a stream
        ranks[_SIX_AND_NINE] = ranks[_SIX_AND_NINE].mean()
    ranks[_SIX_AND_NINE] += unmarked / 2
    return ranks


def judge_all(cards: list[Candidate], deck: str, shape: tuple[int, ...]) -> list[Verdict]:
    kept: list[Verdict] = []
    for verdict in sorted((_judge(card, deck) for card in cards), key=lambda verdict: -verdict.presence):
        if (verdict.is_a_card or verdict.is_promising) and not any(
            _is_duplicate(verdict, other) for other in kept
        ):
            kept.append(verdict)
    return [_doubted(verdict) if _lacks_support(verdict, kept, deck, shape) else verdict for verdict in kept]


def _lacks_support(verdict: Verdict, everything: list[Verdict], deck: str, shape: tuple[int, ...]) -> bool:
    card = verdict.card
    if not verdict.detection.scores or card.face is None:
        return False
    if deck == "printed":
        return (
            _is_a_key(verdict, everything)
            or _is_undersized(verdict, everything)
            or _is_on_other_paper(card.face, everything)
            or _may_be_half_a_number(verdict, shape)
        )
    return (
        _is_a_letter_without_a_court(card.face, card.indices)
        if card.indices
        else card.keypoint.size > PLAIN_INDEX_SIZE
    )


def _is_a_letter_without_a_court(face: Crop, indices: list[Crop]) -> bool:
    """An open 4 is very like a Dutch H, and an 8 like a B. Other letters stand if two corners agree."""
    letters = {INDEX_CLASSES[crop.chances.argmax()] for crop in indices}
    suspect = {"B", "H"} if len(indices) > 1 else set(FOREIGN_LETTERS) - {"1"}
    return letters <= suspect and bool(face.ranks[_COURTS].sum() < 0.7)


def _may_be_half_a_number(verdict: Verdict, shape: tuple[int, ...]) -> bool:
    """The picture's edge may have cut a 10, 11 or 12 in two. A card that fills a photo is taken as whole."""
    keypoint, (height, width) = verdict.card.keypoint, shape[:2]
    if verdict.detection.best_guess not in ("1", "2") or keypoint.size > 0.5 * min(height, width):
        return False
    x, y = keypoint.middle
    return min(x, y, width - x, height - y) < 0.45 * keypoint.size


def _is_undersized(verdict: Verdict, everything: list[Verdict]) -> bool:
    """A deck is cut to one size, so this is half of a card with no visible edge, or a sign on the cloth."""
    keypoint = verdict.card.keypoint
    named = (other.card.keypoint for other in everything if other is not verdict and other.detection.rank)
    sizes = [other.size for other in named if apart(keypoint, other) < 2.4]
    return len(sizes) > 1 and 3 * sum(size > 1.25 * keypoint.size for size in sizes) > 2 * len(sizes)


def _is_on_other_paper(face: Crop, everything: list[Verdict]) -> bool:
    """Among many cards of one colour, a number on quite another is a sign or a logo."""
    faces = (other.card.face for other in everything if other.detection.rank)
    papers = [other.paper for other in faces if other and other is not face and other.paper is not None]
    if face.paper is None or len(papers) < 4:
        return False
    usual = np.median(np.log(np.array(papers) + 10), axis=0)
    own, *others = np.ptp(np.log(np.array([face.paper, *papers]) + 10) - usual, axis=1)
    return bool(own > 0.25 and np.percentile(others, 80) < 0.08)


def _is_a_key(verdict: Verdict, everything: list[Verdict]) -> bool:
    """A digit among plain tiles of its own size that bear no number is on a keyboard."""
    keypoint = verdict.card.keypoint
    tiles = (o.card.keypoint for o in everything if o.detection.scores and o.detection.confidence < 0.3)
    return (
        sum(t.heat > 0.75 and apart(keypoint, t) < 5 and 0.8 < t.size / keypoint.size < 1.25 for t in tiles)
        >= 4
    )


def _doubted(verdict: Verdict) -> Verdict:
    scores = {rank: 0.8 * score for rank, score in verdict.detection.scores.items()}
    return replace(verdict, detection=scored(verdict.detection, scores), unsupported=True)


def _judge(card: Candidate, deck: str) -> Verdict:
    glyphs = tuple((x, y) for x, y in (crop.keypoint.point.tolist() for crop in card.indices))
    seen = Detection(
        outline_of(card.keypoint.corners.tolist()), None, face_shows=bool(card.face), corners=glyphs
    )
    clear = [crop for crop in card.indices if crop.ranks.max() > 0.95]
    if card.face and clear and card.face.chances[_BACK] > 0.5:  # its corner peeps from under a face-down card
        seen = replace(seen, outline=outline_of(clear[0].keypoint.corners.tolist()), face_shows=False)
    if card.face and not clear:
        face = card.face.chances
        if face[_BACK] > 0.5 or _is_blank_paper(card.face, deck):
            return Verdict(card, replace(seen, face_down=True))
        if face[FACE_RANKS["printed" if deck == "standard" else "standard"]].sum() > 0.9:
            return Verdict(card, seen, other_deck=True)
    return Verdict(card, scored(seen, dict(zip(READ_RANKS[deck], _scores(card).tolist(), strict=True))))


def _is_blank_paper(face: Crop, deck: str) -> bool:
    """The back of a home-printed card is blank, so its crop may be classed as nothing."""
    return (
        deck == "printed"
        and face.keypoint.heat > thresholds().plain_heat
        and bool(face.chances[[_BACK, -1]].sum() > 0.6)
    )


def _scores(card: Candidate) -> np.ndarray:
    # A V is a Jack or a Queen by language, so more corners with a V add no evidence.
    open_vs = [
        crop for crop in card.indices if crop.chances.argmax() == _V and crop.ranks[_COURTS[:2]].min() > 0.1
    ]
    said = np.array([crop.ranks for crop in card.crops if not any(crop is v for v in open_vs[1:])])
    silent = np.maximum(0, 1 - said.sum(1, keepdims=True))  # a crop that reads nothing favours no rank
    odds = (said + (silent + thresholds().crop_error) / said.shape[1]).prod(0)
    scores = odds / odds.sum() * (1 - silent.prod())
    # Confident crops that disagree leave the card unsure, unless a clear majority agrees.
    confident = said.argmax(1)[said.max(1) > 0.9]
    against = np.count_nonzero(confident != scores.argmax())
    disputed = against > 0 and len(confident) - against <= against
    # A lone crop is discounted by its keypoint's heat: a bad outline can turn a 12 into a 2.
    heats = [crop.keypoint.heat for crop in card.crops if crop.ranks.max() > 0.5]
    found = min(1.0, 0.8 + 0.3 * heats[0]) if len(heats) == 1 else 1
    guessed = bool(open_vs) and scores.max() < thresholds().sure  # lowered, so that repeats do not add up
    return np.asarray(scores * (0.85 if guessed else 0.9 if disputed else found))


def _is_duplicate(weaker: Verdict, stronger: Verdict) -> bool:
    """A part of the stronger card, or a patch of table around it, that was taken for a card of its own."""
    distance, ratio = (
        apart(weaker.card.keypoint, stronger.card.keypoint),
        weaker.card.keypoint.size / stronger.card.keypoint.size,
    )
    rank = stronger.detection.rank
    if not 0.55 < ratio < 1.8:
        return distance < 0.7 and weaker.presence < 1.2 and (not weaker.detection.face_down or bool(rank))
    same_face = not weaker.card.indices and stronger.card.face is not None
    return same_face and distance < 0.42 and (weaker.detection.rank in (None, rank) or ratio < 0.75)
