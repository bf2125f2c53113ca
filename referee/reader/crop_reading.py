"""Cuts a crop at every keypoint and has the networks read them."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from referee.reader import networks
from referee.reader.crops import Pyramid, face_crop, index_crop, upright_for
from referee.reader.finder import Keypoint, Keypoints
from referee.reader.labels import BACK, FACE_CLASSES, MIRRORED_SHARE, UNREADABLE
from referee.reader.manifest import thresholds

MOST_EVIDENCE_FROM_A_CROP = 4.0
_BACK = FACE_CLASSES.index(BACK)  # every rank comes before it
_UNREADABLE = FACE_CLASSES.index(UNREADABLE)
_MIRROR_PRIOR, _PRIOR_WHEN_SETTLED = math.log(MIRRORED_SHARE / (1 - MIRRORED_SHARE)), -6.0  # log odds
# Quarter turns and scales for further looks: a misreading is seldom repeated in another crop.
_LOOKS = {
    "face": ((0, 1.0),),
    "numeral": ((0, 1.06), (1, 1.14), (2, 1.0), (3, 1.22)),
    "index": ((0, 1.0), (0, 0.87), (0, 1.15)),
}

Look = tuple[int, float]


@dataclass(frozen=True)
class Tones:
    ink: np.ndarray  # blue, green and red
    paper: np.ndarray
    lightest: np.ndarray  # the ink, on a dark card

    @classmethod
    def of(cls, face: np.ndarray) -> "Tones":
        levels = np.sort(face[12:-12:2, 12:-12].reshape(-1, 3), axis=0) + 1.0
        return cls(levels[len(levels) // 64], levels[len(levels) * 6 // 7], levels[-len(levels) // 64])

    @property
    def faint(self) -> bool:
        """The ink is so pale that it may be showing through from behind."""
        return bool(np.min([self.ink / self.paper, self.paper / self.lightest]) > 1 - thresholds().faint_ink)


@dataclass(frozen=True)
class CropReadings:
    faces: list[np.ndarray]  # each class's chance, for each middle
    indices: list[np.ndarray]
    tones: list[Tones | None]  # for each middle that bears a printed number
    mirror_evidence: float  # log odds that the picture is mirrored

    def take_faint_cards_for_backs(self, unless_surer_than: float) -> None:
        for row, tones in zip(self.faces, self.tones, strict=True):
            if tones and tones.faint and row.max() <= unless_surer_than:
                row[:] = np.eye(len(row))[_BACK]

    def chance_of_wrong_way_round(self, settled: bool) -> float:
        """That the picture is mirrored, perhaps although it is `settled` that it is not."""
        log_odds = (_PRIOR_WHEN_SETTLED if settled else _MIRROR_PRIOR) + self.mirror_evidence
        return (1 + math.tanh(log_odds / 2)) / 2


def read_crops(picture: Pyramid, keypoints: Keypoints, deck: str) -> CropReadings:
    def posed(corners: np.ndarray, look: Look) -> np.ndarray:
        middle = corners.mean(0)
        return np.roll(middle + (corners - middle) * look[1], look[0], 0)

    def face(keypoint: Keypoint, look: Look) -> np.ndarray:
        return face_crop(picture, posed(keypoint.corners, look))

    def index(keypoint: Keypoint, look: Look) -> np.ndarray:
        return index_crop(picture, posed(upright_for(keypoint.corners, keypoint.point), look), keypoint.point)

    printed = deck == "printed"
    faces, face_logits = _read("numeral" if printed else "face", keypoints.middles, face)
    indices, index_logits = _read("index", [] if printed else keypoints.indices, index)
    for keypoint, row in zip(keypoints.middles, faces, strict=True):
        strange = printed and row[-1] > 0.5 and keypoint.heat > thresholds().plain_heat
        if strange and not Tones.of(face(keypoint, (0, 1.0))).faint:  # ink, so not a blank back
            row[_UNREADABLE], row[-1] = row[_UNREADABLE] + row[-1], 0
    tones = [
        Tones.of(face(keypoint, (0, 1.0))) if printed and row[:_BACK].sum() > 0.5 else None
        for keypoint, row in zip(keypoints.middles, faces, strict=True)
    ]
    logits = [
        logit
        for row, tone, logit in zip(faces, tones, face_logits, strict=True)
        if row[:_BACK].max() > 0.9 and not (tone and tone.faint)
    ]
    logits += [logit for row, logit in zip(indices, index_logits, strict=True) if row[:-1].max() > 0.9]
    limit = MOST_EVIDENCE_FROM_A_CROP
    evidence = sum(max(-limit, min(limit, logit - _MIRROR_PRIOR)) for logit in logits)
    return CropReadings(faces, indices, tones, evidence)


def _read(
    network: str, keypoints: list[Keypoint], cut: Callable[[Keypoint, Look], np.ndarray]
) -> tuple[list[np.ndarray], list[float]]:
    if not keypoints:
        return [], []
    looks = _LOOKS[network]
    first = networks.classify(network, [cut(keypoint, looks[0]) for keypoint in keypoints])
    chances, mirror_logits = first.chances, first.mirror_logits
    doubtful = np.flatnonzero((chances.max(1) < thresholds().plain_crop) & (chances[:, -1] < 0.95))
    if len(doubtful) and looks[1:]:
        more = networks.classify(network, [cut(keypoints[i], look) for i in doubtful for look in looks[1:]])
        every = np.concatenate(
            [chances[doubtful, None], more.chances.reshape(len(doubtful), len(looks) - 1, -1)], 1
        )
        pooled = np.exp(thresholds().sharpness[network] * np.log(every + 1e-6).mean(1))
        chances[doubtful] = pooled / pooled.sum(1, keepdims=True)
        later_logits = more.mirror_logits.reshape(len(doubtful), -1).sum(1)
        mirror_logits[doubtful] = (mirror_logits[doubtful] + later_logits) / len(looks)
    return list(chances), mirror_logits.tolist()
