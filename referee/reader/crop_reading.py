"""Cuts a crop at every keypoint and has the networks read them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from referee.reader import networks
from referee.reader.alignment import aligned
from referee.reader.crops import Pyramid, face_crop, index_crop, upright_for
from referee.reader.finder import Keypoint, Keypoints
from referee.reader.grouping import RANKS_AGREE, apart
from referee.reader.labels import BACK, CLASSES, FACE_CLASSES, MIRRORED_SHARE, NOTHING, UNREADABLE
from referee.reader.networks import thresholds

MOST_EVIDENCE_FROM_A_CROP = 4.0
MIRROR_PRIOR = math.log(MIRRORED_SHARE / (1 - MIRRORED_SHARE))
_BACK, _UNREADABLE = FACE_CLASSES.index(BACK), FACE_CLASSES.index(UNREADABLE)  # every rank comes before them
# Quarter turns and scales for further looks: a misreading is seldom repeated in another crop.
_LOOKS = {
    "face": ((0, 1.0), (2, 1.06)),
    "numeral": ((0, 1.06), (1, 1.14), (2, 1.0), (3, 1.22)),
    "index": ((0, 1.0), (0, 0.87), (0, 1.15)),
}


@dataclass(frozen=True)
class CropReadings:
    faces: list[tuple[Keypoint, np.ndarray]]  # with each class's chance; "nothing" is the last
    indices: list[tuple[Keypoint, np.ndarray]]
    mirror_evidence: float  # log odds that the picture is mirrored


def read_crops(picture: Pyramid, keypoints: Keypoints, deck: str, settled: bool) -> CropReadings:
    """`settled` says that the picture is known to be the right way round."""
    printed, limit = deck == "printed", MOST_EVIDENCE_FROM_A_CROP
    middles = keypoints.middles
    faces, face_logits = _read("numeral" if printed else "face", middles, partial(_face, picture))
    shown = [keypoint for keypoint, row in zip(middles, faces, strict=True) if row[-1] < 0.5]
    corners, indices, index_logits = _read_indices(picture, [] if printed else keypoints.indices, shown)
    faint = [printed and _is_faint(_face(picture, keypoint, 0, 1.0)) for keypoint in middles]
    logits = [face_logits[i] for i, row in enumerate(faces) if row[:_BACK].max() > 0.9 and not faint[i]]
    logits += [index_logits[i] for i, row in enumerate(indices) if row[:-1].max() > 0.9]
    evidence = float(np.clip(np.array(logits) - MIRROR_PRIOR, -limit, limit).sum())
    # In a mirrored picture, a number that shows through from behind reads the right way round.
    trusted = 0.95 if settled or evidence <= -limit else math.inf
    for keypoint, row, is_faint in zip(middles, faces, faint, strict=True):
        plain = keypoint.heat > thresholds().plain_heat
        if is_faint and row[:_BACK].max() <= trusted and (plain or row[:_BACK].sum() > 0.5):
            row[:] = np.eye(len(row))[_BACK]
        elif plain:  # the finder's word is enough that it is a card
            row[_UNREADABLE], row[-1] = row[_UNREADABLE] + row[-1], 0
    return CropReadings([*zip(middles, faces, strict=True)], [*zip(corners, indices, strict=True)], evidence)


def _read_indices(
    picture: Pyramid, found: list[Keypoint], faces: list[Keypoint]
) -> tuple[list[Keypoint], np.ndarray, np.ndarray]:
    """A corner is aligned and read again if it is not read at once, or no face bears out its outline."""
    keypoints, cut = found.copy(), partial(_index, picture)
    chances, logits = _read("index", found, cut)
    doubtful = {
        i: keypoint
        for i, keypoint in enumerate(found)
        if chances[i, :-1].max() < thresholds().read_index
        or all(apart(face, keypoint) > RANKS_AGREE.apart for face in faces)
    }
    closer = aligned(picture, doubtful)
    again = _read("index", [keypoint for keypoint, _ in closer.values()], cut)
    for (i, (keypoint, is_whole)), row, logit in zip(closer.items(), *again, strict=True):
        keypoints[i], chances[i], logits[i] = keypoint, is_whole * row, logit
        chances[i, -1] += 1 - is_whole
    return keypoints, chances, logits


def _face(picture: Pyramid, keypoint: Keypoint, turns: int, scale: float) -> np.ndarray:
    return face_crop(picture, keypoint.scaled(scale)[[n - turns for n in range(4)]])


def _index(picture: Pyramid, keypoint: Keypoint, _turns: int, scale: float) -> np.ndarray:
    return index_crop(picture, upright_for(keypoint.scaled(scale), keypoint.point), keypoint.point)


def _is_faint(face: np.ndarray) -> bool:
    """It has no ink, dark or light, or ink so pale that it may be showing through."""
    levels = np.sort(face[12:-12:2, 12:-12].reshape(-1, 3), axis=0, kind="stable") + 1.0  # a radix sort
    darkest, paper, lightest = levels[[len(levels) // 64, len(levels) * 6 // 7, -len(levels) // 64]]
    return bool(np.min([darkest / paper, paper / lightest]) > 1 - thresholds().faint_ink)


def _read(
    network: str, keypoints: list[Keypoint], cut: Callable[[Keypoint, int, float], np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """Each keypoint's chances and mirror logit. A doubtful crop is cut again, and the looks are pooled."""
    if not keypoints:
        return np.empty(0), np.empty(0)
    first, *further = _LOOKS[network]
    chances, logits = networks.classify(network, [cut(keypoint, *first) for keypoint in keypoints])
    classes = CLASSES[network]
    has_no_rank = chances[:, classes.index(NOTHING)] > 0.95
    if BACK in classes:
        has_no_rank |= chances[:, classes.index(BACK)] > thresholds().sure
    doubtful = np.flatnonzero((chances.max(1) < thresholds().plain_crop) & ~has_no_rank)
    if len(doubtful):
        crops = [cut(keypoints[i], *look) for look in further for i in doubtful]
        more, more_logits = networks.classify(network, crops)
        looks = np.vstack([chances[doubtful], more]).reshape(1 + len(further), len(doubtful), -1)
        pooled = np.exp(thresholds().sharpness[network] * np.log(looks + 1e-6).mean(0))
        chances[doubtful] = pooled / pooled.sum(1, keepdims=True)
        logits[doubtful] = np.vstack([logits[doubtful], more_logits.reshape(len(further), -1)]).mean(0)
    return chances, logits
