"""Cuts a crop at every mark and has the index and face networks read them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import compress

import numpy as np

from referee.vision import networks
from referee.vision.crops import Pyramid, face_crop, index_crop, upright_for
from referee.vision.finder import Mark, Marks
from referee.vision.labels import BACK, FACE_CLASSES, MIRRORED_SHARE

MOST_EVIDENCE_FROM_A_CROP = 4.0
_FAINT_INK = 0.36  # how much darker than its paper
PLAIN = 0.998  # a first crop that is read this surely needs no more
# Looks are partly independent, so their agreement is worth more than their mean. Chosen on held-out scenes.
SHARPNESS = {"face": 1.5, "index": 1.0}
_MIRROR_TWINS = [FACE_CLASSES.index("printed 2"), FACE_CLASSES.index("printed 5")]
_MIRROR_ORDER = [1, 0, 3, 2]
# Quarter turns and scales for further looks: the networks' slips seldom survive a change of crop.
_FACE_LOOKS = {"standard": ((0, 1.0),), "printed": ((0, 1.0), (1, 1.08), (2, 0.94), (3, 1.2))}
_INDEX_LOOKS = ((0, 1.0), (0, 0.87), (0, 1.15))

Look = tuple[int, float]


@dataclass(frozen=True)
class _Tones:
    ink: np.ndarray  # blue, green and red
    paper: np.ndarray


@dataclass(frozen=True)
class CropReadings:
    faces: list[np.ndarray]  # each class's chance, for each middle
    indices: list[np.ndarray]
    papers: list[np.ndarray | None]  # for each middle that bears a printed number: the colour around it
    faint: list[bool]  # for each middle: its ink is so pale that it may be showing through from behind
    mirror_evidence: float  # log odds that the picture is mirrored

    def take_faint_cards_for_backs(self, unless_surer_than: float) -> None:
        for row in compress(self.faces, self.faint):
            if row.max() <= unless_surer_than:
                row[:] = np.eye(len(row))[FACE_CLASSES.index(BACK)]


def read_crops(picture: Pyramid, marks: Marks, deck: str, mirrored: bool) -> CropReadings:
    def posed(corners: np.ndarray, look: Look) -> np.ndarray:
        middle = corners.mean(0)
        corners = middle + (corners - middle) * look[1]
        return np.roll(corners[_MIRROR_ORDER] if mirrored else corners, look[0], 0)

    def face(mark: Mark, look: Look) -> np.ndarray:
        return face_crop(picture, posed(mark.corners, look))

    def index(mark: Mark, look: Look) -> np.ndarray:
        return index_crop(picture, posed(upright_for(mark.corners, mark.point), look), mark.point)

    faces, face_logits = _read("face", marks.middles, face, _FACE_LOOKS[deck])
    indices, index_logits = _read("index", marks.indices if deck == "standard" else [], index, _INDEX_LOOKS)
    ranks = slice(FACE_CLASSES.index(BACK))
    named = [row[ranks].max() > 0.9 for row in faces]
    tones = [
        _tones(face(mark, (0, 1.0))) if deck == "printed" and row[ranks].sum() > 0.5 else None
        for mark, row in zip(marks.middles, faces, strict=True)
    ]
    faint = [tone is not None and bool((tone.ink / tone.paper).min() > 1 - _FAINT_INK) for tone in tones]
    papers = [tone.paper if tone else None for tone in tones]
    logits = [logit for logit, sure, pale in zip(face_logits, named, faint, strict=True) if sure and not pale]
    logits += [logit for row, logit in zip(indices, index_logits, strict=True) if row[:-1].max() > 0.9]
    prior, limit = math.log(MIRRORED_SHARE / (1 - MIRRORED_SHARE)), MOST_EVIDENCE_FROM_A_CROP
    evidence = sum(max(-limit, min(limit, logit - prior)) for logit in logits)
    for row, logit in zip(faces, face_logits, strict=True):
        _doubt_mirror_twins(row, logit)
    return CropReadings(faces, indices, papers, faint, -evidence if mirrored else evidence)


def _tones(crop: np.ndarray) -> _Tones:
    levels = np.sort(crop[12:-12:2, 12:-12].reshape(-1, 3), axis=0) + 1.0
    return _Tones(levels[len(levels) // 64], levels[len(levels) * 6 // 7])


def _doubt_mirror_twins(chances: np.ndarray, mirror_logit: float) -> None:
    """A printed 2 that looks mirrored, when the picture is not, may well be a 5."""
    doubt = chances[_MIRROR_TWINS] / (1 + math.exp(min(30, 2.5 - mirror_logit)))
    chances[_MIRROR_TWINS] -= doubt
    chances[_MIRROR_TWINS[::-1]] += doubt


def _read(
    network: str, marks: list[Mark], cut: Callable[[Mark, Look], np.ndarray], looks: tuple[Look, ...]
) -> tuple[list[np.ndarray], list[float]]:
    if not marks:
        return [], []
    first = networks.classify(network, [cut(mark, looks[0]) for mark in marks])
    chances, mirror_logits = first.chances, first.mirror_logits
    doubtful = np.flatnonzero((chances.max(1) < PLAIN) & (chances[:, -1] < 0.95))
    if len(doubtful) and looks[1:]:
        more = networks.classify(network, [cut(marks[i], look) for i in doubtful for look in looks[1:]])
        every = np.concatenate(
            [chances[doubtful, None], more.chances.reshape(len(doubtful), len(looks) - 1, -1)], 1
        )
        pooled = np.exp(SHARPNESS[network] * np.log(every + 1e-6).mean(1))
        chances[doubtful] = pooled / pooled.sum(1, keepdims=True)
        later_logits = more.mirror_logits.reshape(len(doubtful), -1).sum(1)
        mirror_logits[doubtful] = (mirror_logits[doubtful] + later_logits) / len(looks)
    return list(chances), mirror_logits.tolist()
