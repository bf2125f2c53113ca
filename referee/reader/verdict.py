"""Weighs what the corners and the face of a card say, and names it only when they leave no real doubt."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from referee.messages.detection import Detection, outline_of
from referee.ranks import STANDARD
from referee.reader import labels
from referee.reader.crop_reading import CropReadings
from referee.reader.grouping import Candidate, Crop, apart, group
from referee.reader.labels import FACE_RANKS, FOREIGN_LETTERS, INDEX_CLASSES
from referee.reader.networks import thresholds

_BACK, _V = labels.FACE_CLASSES.index(labels.BACK), INDEX_CLASSES.index("V")
_COURTS = [STANDARD.index(rank) for rank in ("J", "Q", "K")]
_SIX_AND_NINE = [labels.NUMBERS.index("6"), labels.NUMBERS.index("9")]
_GUESSED = 0.85  # so that the same guess, often made, does not settle the card


@dataclass(frozen=True)
class Verdict:
    card: Candidate
    detection: Detection
    other_deck: bool = False
    is_a_guess: bool = False  # the doubt is not in the picture's detail, so no second look can lessen it

    @property
    def face_is_read(self) -> bool:
        return self.card.face is not None and bool(self.card.face.ranks.sum() > 0.5)

    @property
    def is_surely_rankless(self) -> bool:
        """Its face is a back, or an unreadable card as surely as a rank must be to be named."""
        back, unreadable = self.card.face.chances[_BACK:-1] if self.card.face else (0, 0)
        return bool(back >= thresholds().likely_back or unreadable >= thresholds().sure)

    @cached_property
    def presence(self) -> float:
        """Evidence of a card: each keypoint's heat, times the chance that its crop shows one."""
        return float(sum(crop.keypoint.heat * (1 - crop.chances[-1]) for crop in self.card.crops))


def judge(crops: CropReadings, deck: str, letters_seen: set[str]) -> list[Verdict]:
    """What may be a card, the plainest first. Keypoints whose crop shows nothing of one are left out."""
    to_ranks, kept = _letters_to_ranks(frozenset(letters_seen)), list[Verdict]()
    cards = group(
        [Crop(keypoint, row, _face_to_ranks(row, deck)) for keypoint, row in crops.faces if row[-1] < 0.5],
        [Crop(keypoint, row, row @ to_ranks) for keypoint, row in crops.indices if row[-1] < 0.5],
    )
    for verdict in sorted((_judge(card, deck) for card in cards), key=lambda verdict: -verdict.presence):
        if not any(_is_duplicate(verdict, other) for other in kept):
            kept.append(verdict)
    return kept


def scored(detection: Detection, scores: Mapping[str, float]) -> Detection:
    """The detection with these scores, and with a rank if the best reaches the threshold."""
    seen = replace(detection, scores=scores)
    return replace(seen, rank=seen.best_guess if seen.confidence >= thresholds().sure else None)


def doubted_as_a_mirror_twin(detection: Detection, wrong_way_round: float) -> Detection:
    """In a mirror, a printed 2 may be read as a 5, or a 5 as a 2."""
    if detection.best_guess not in labels.MIRROR_TWINS:
        return detection
    scores, (two, five) = dict(detection.scores), labels.MIRROR_TWINS
    moved = min(0.5, wrong_way_round) * (scores[two] - scores[five])
    return scored(detection, scores | {two: scores[two] - moved, five: scores[five] + moved})


@lru_cache
def _letters_to_ranks(letters_seen: frozenset[str]) -> np.ndarray:
    """A matrix from the index network's classes to ranks. The deck's other letters say what its V is."""
    matrix = np.eye(len(INDEX_CLASSES), len(STANDARD))
    for letter, ranks in FOREIGN_LETTERS.items():
        matrix[INDEX_CLASSES.index(letter), [STANDARD.index(rank) for rank in ranks]] = 1
    french, dutch = bool(letters_seen & {"D", "R"}), bool(letters_seen & {"B", "H"})
    jack = 0.75 if french == dutch else float(french)
    matrix[_V, _COURTS[:2]] = jack, 1 - jack
    return matrix


def _face_to_ranks(chances: np.ndarray, deck: str) -> np.ndarray:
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


def _judge(card: Candidate, deck: str) -> Verdict:
    glyphs = tuple((x, y) for x, y in (crop.keypoint.point.tolist() for crop in card.indices))
    outline = outline_of(card.keypoint.corners.tolist())
    seen = Detection(outline, None, face_shows=bool(card.face), corners=glyphs)
    clear = [crop for crop in card.indices if crop.sureness > 0.95]
    if card.face and card.face.chances[_BACK] > 0.5:
        if not clear:
            return Verdict(card, replace(seen, face_down=True))
        # Its corner peeps from under a face-down card.
        seen = replace(seen, outline=outline_of(clear[0].keypoint.corners.tolist()), face_shows=False)
    other_ranks = FACE_RANKS["printed" if deck == "standard" else "standard"]
    if card.face and not clear and card.face.chances[other_ranks].sum() > 0.9:
        return Verdict(card, seen, other_deck=True)
    # A V is a Jack or a Queen by language, so more corners with a V add no evidence.
    open_vs = [c for c in card.indices if c.chances.argmax() == _V and c.ranks[_COURTS[:2]].min() > 0.1]
    scores = _scores(card, repeats=open_vs[1:])
    is_a_guess = (
        (bool(open_vs) and scores.max() < thresholds().sure)
        or _may_be_an_ornament(card, deck)
        or _is_a_letter_on_another_face(card)
    )
    scores *= _GUESSED if is_a_guess else 1
    named = scored(seen, dict(zip(labels.READ_RANKS[deck], scores.tolist(), strict=True)))
    return Verdict(card, named, is_a_guess=is_a_guess)


def _may_be_an_ornament(card: Candidate, deck: str) -> bool:
    """On the cloth, any figure is a fair joker, any ring a 0, and a faint outline round any pips a card."""
    rank, heat = labels.READ_RANKS[deck][card.crops[0].ranks.argmax()], card.keypoint.heat
    if deck == "printed":
        return rank == "0" and heat < thresholds().plain_heat
    return not card.indices and (rank == "JOKER" or heat < 0.5)


def _is_a_letter_on_another_face(card: Candidate) -> bool:
    """Any stroke is a French 1, an open 4 is a Dutch H and an 8 a German B, so the face has to agree."""
    letters = {INDEX_CLASSES[crop.chances.argmax()] for crop in card.indices}
    if not (card.face and letters and letters <= ({"B", "H"} if card.indices[1:] else set(FOREIGN_LETTERS))):
        return False
    return bool(card.face.ranks[[STANDARD.index("A")] if letters == {"1"} else _COURTS].sum() < 0.7)


def _scores(card: Candidate, repeats: list[Crop]) -> np.ndarray:
    said = np.array([crop.ranks for crop in card.crops if not any(crop is other for other in repeats)])
    silent = np.maximum(0, 1 - said.sum(1, keepdims=True))  # a crop that reads nothing favours no rank
    odds = (said + (silent + thresholds().crop_error) / said.shape[1]).prod(0)
    scores = odds / odds.sum() * (1 - silent.prod())
    # Confident crops that disagree leave the card unsure, unless a clear majority agrees.
    confident = said.argmax(1)[said.max(1) > 0.9]
    against = np.count_nonzero(confident != scores.argmax())
    disputed = against > 0 and len(confident) - against <= against
    # A lone crop is discounted by its keypoint's heat: a bad outline can turn a 12 into a 2.
    heats = [crop.keypoint.heat for crop in card.crops if crop.sureness > 0.5]
    found = min(1.0, 0.8 + 0.3 * heats[0]) if len(heats) == 1 else 1
    return np.asarray(scores * (0.9 if disputed else found))


def _is_duplicate(weaker: Verdict, stronger: Verdict) -> bool:
    """A part of the stronger card, or a patch of table around it, that was taken for a card of its own."""
    one, other, rank = weaker.card.keypoint, stronger.card.keypoint, stronger.detection.rank
    distance, ratio = apart(one, other), one.size / other.size
    if not 0.55 < ratio < 1.8:
        return distance < 0.7 and weaker.presence < 1.2 and (not weaker.detection.face_down or bool(rank))
    same_face = not weaker.card.indices and stronger.card.face is not None
    return same_face and distance < 0.42 and (weaker.detection.rank in (None, rank) or ratio < 0.75)
