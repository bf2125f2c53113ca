"""Weighs what the corners and the face of a card say, and names it only when they leave no real doubt."""

from dataclasses import dataclass

import numpy as np

from referee.ranks import PRINTED, STANDARD
from referee.vision.grouping import Card, View
from referee.vision.labels import BACK, FACE_CLASSES, FACE_RANKS, FOREIGN_LETTERS, INDEX_CLASSES, NOTHING

SURE = 0.97
# No view is believed without limit: each may be this wrong about any rank.
INDEX_DOUBT, FACE_DOUBT = 0.0005, 0.0005
# Court pictures differ too much between decks for a face alone to settle which one it is.
COURT_DOUBT = 0.04
_COURTS = [STANDARD.index(rank) for rank in ("J", "Q", "K")]
_FACE_BACK, _FACE_NOTHING = FACE_CLASSES.index(BACK), FACE_CLASSES.index(NOTHING)


@dataclass(frozen=True)
class Verdict:
    scores: dict[str, float]
    face_down: bool = False
    other_deck: bool = False

    @property
    def best_guess(self) -> str | None:
        return max(self.scores, key=self.scores.__getitem__, default=None)

    @property
    def rank(self) -> str | None:
        return self.best_guess if max(self.scores.values(), default=0) >= SURE else None


def letters_to_ranks(letters_seen: set[str]) -> np.ndarray:
    """A matrix from the index network's classes to ranks. The deck's other letters say what its V is."""
    matrix = np.eye(len(INDEX_CLASSES), len(STANDARD))
    for letter, ranks in FOREIGN_LETTERS.items():
        matrix[INDEX_CLASSES.index(letter), [STANDARD.index(rank) for rank in ranks]] = 1
    french, dutch = bool(letters_seen & {"D", "R"}), bool(letters_seen & {"B", "H"})
    jack = 0.75 if french == dutch else float(french)
    matrix[INDEX_CLASSES.index("V"), _COURTS[:2]] = jack, 1 - jack
    return matrix


def judge(card: Card, deck: str, to_ranks: np.ndarray) -> Verdict | None:
    """None for something that is no card."""
    face = card.face.chances if card.face else None
    best_index = max((1 - view.chances[-1] for view in card.indices), default=0)
    if face is None or face[_FACE_NOTHING] > 0.5:
        return _standard(card, to_ranks) if best_index > 0.5 else None
    if face[_FACE_BACK] > 0.5 and best_index < 0.95:
        return Verdict({}, face_down=True)
    if face[FACE_RANKS["printed" if deck == "standard" else "standard"]].sum() > 0.9 and best_index < 0.95:
        return Verdict({}, other_deck=True)
    if deck == "standard":
        return _standard(card, to_ranks)
    return Verdict(dict(zip(PRINTED, face[FACE_RANKS["printed"]].tolist(), strict=True)))


def _standard(card: Card, to_ranks: np.ndarray) -> Verdict:
    said = [_index_says(view, to_ranks) for view in card.indices]
    if card.face:
        said.append(_face_says(card.face))
    ranks, no_rank = np.ones(len(STANDARD)), 1.0
    for chances, doubt in said:
        silent = max(0.0, 1 - chances.sum())  # a view that reads nothing favours no rank
        ranks *= chances + silent / len(STANDARD) + doubt
        no_rank *= silent + doubt
    scores = ranks / ranks.sum() * (1 - min(1.0, no_rank))
    # Outvoting a confident view is how wrong calls are made.
    against = max(float(np.delete(chances, scores.argmax()).max()) for chances, _ in said)
    if against > 0.9:
        scores *= 0.9
    return Verdict(dict(zip(STANDARD, scores.tolist(), strict=True)))


def _index_says(view: View, to_ranks: np.ndarray) -> tuple[np.ndarray, float]:
    return view.chances @ to_ranks, INDEX_DOUBT


def _face_says(view: View) -> tuple[np.ndarray, float]:
    chances = view.chances[FACE_RANKS["standard"]].astype(np.float64)
    chances[_COURTS] = chances[_COURTS] * (1 - 3 * COURT_DOUBT) + chances[_COURTS].sum() * COURT_DOUBT
    return chances, FACE_DOUBT
