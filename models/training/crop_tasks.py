"""What the networks that read crops are shown, what they should answer, and how wrong they are."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from datasets.art.paint import Rng, pick
from datasets.scenes.scene import OWNER_STEP, CardLabel, LabelledScene
from datasets.scenes.stage import OUTSIDE, THING, UNIT_SQUARE
from referee.reader import finder
from referee.reader.crops import Pyramid, card_size, face_crop, index_crop, upright_for
from referee.reader.exposure import crop_input
from referee.reader.labels import (
    BACK,
    FACE_CLASSES,
    INDEX_CLASSES,
    MIRROR_TWINS,
    MIRRORED_SHARE,
    NOTHING,
    UNREADABLE,
)

BATCH, POOL = 128, 2048
# In this share of scenes the shipped finder chooses the crops, so that its real mistakes are learned.
FOUND_SHARE, FAINT_HEAT = 0.15, 0.2
WHOLE, COVERED = 0.88, 0.6  # how much of an index shows; between them either answer would be fair
Example = TypeVar("Example")
Examples = Iterator[tuple[np.ndarray, int]]


def face_label(card: CardLabel) -> str | None:
    """None where either answer would be fair."""
    if not card.middle_on_top or card.showing < 0.3:
        return UNREADABLE if card.kind != "back" else None
    if card.kind == "standard":
        return f"standard {card.rank}"
    if card.kind == "printed" and card.number_showing > 0.72:
        return f"printed {card.rank}" if card.number_showing > 0.9 else None
    return BACK if card.kind == "back" else UNREADABLE


def face_examples(scene: LabelledScene, rng: Rng) -> Examples:
    """Number cards need only be told from ordinary cards."""
    if all(card.kind != "printed" for card in scene.cards) or rng.random() < 0.1:
        yield from _faces(scene, rng, FOUND_SHARE, roughness=1.0)


def numeral_examples(scene: LabelledScene, rng: Rng) -> Examples:
    """Ordinary cards need only be told from number cards. Plain paper is outlined less closely than they."""
    if all(card.kind != "standard" for card in scene.cards) or rng.random() < 0.15:
        yield from _faces(scene, rng, 2 * FOUND_SHARE, roughness=1.4)


def _faces(scene: LabelledScene, rng: Rng, found_share: float, roughness: float) -> Examples:
    picture = Pyramid(scene.image)
    if not scene.cards:
        yield from _whole_photo(scene, picture, rng)
    if rng.random() < found_share:
        yield from _found_faces(scene, picture, rng)
    for card in scene.cards:
        label = face_label(card)
        buried = not card.middle_on_top or card.showing < 0.3
        if buried and (rng.random() < 0.8 or card.showing < 0.2 or _squarely_under(card, scene)):
            continue
        if label:
            any_way_up = card.kind != "standard" or rng.random() < 0.06
            turns = rng.integers(4) if any_way_up else 2 * rng.integers(2)
            corners = _jittered(card.corners, rng, roughness * (1.6 - 0.8 * card.showing))
            if card.kind == "printed":  # an underline may lie at the very edge
                corners += (corners - corners.mean(0)) * rng.uniform(0, 0.16)
            yield face_crop(picture, np.roll(corners, turns, 0)), FACE_CLASSES.index(label)
    corners = _stray_outline(scene, rng)
    if rng.random() < 0.6 and not any(_alike(corners, card.corners) for card in scene.cards):
        yield face_crop(picture, corners), FACE_CLASSES.index(NOTHING)


def index_examples(scene: LabelledScene, rng: Rng) -> Examples:
    glyphs = [(card, index) for card in scene.cards for index in card.indices]
    if not glyphs and rng.random() < 0.9:
        return
    picture, nothing = Pyramid(scene.image), INDEX_CLASSES.index(NOTHING)
    if rng.random() < FOUND_SHARE:
        yield from _found_indices(scene, picture)
        return
    for card, index in glyphs:
        clear = index.showing > WHOLE
        if not clear and not (0.1 < index.showing < COVERED and rng.random() < 0.6):
            continue
        corners = upright_for(_jittered(card.corners, rng, 2.4 - 1.3 * card.showing), index.point)
        size = card_size(corners)
        if clear and size < 60 and rng.random() < 0.5:
            continue
        point = index.point + rng.normal(0, 0.5 + 0.011 * size, 2)
        if rng.random() < 0.03:  # a 6 must not pass for a 9 when the finder has the card the wrong way round
            yield index_crop(picture, np.roll(corners, rng.integers(1, 4), 0), point), nothing
        else:
            yield (
                index_crop(picture, corners, point),
                INDEX_CLASSES.index(str(card.letter)) if clear else nothing,
            )
    for _ in range(2):
        on_card = bool(scene.cards) and rng.random() < 0.6
        corners = _jittered(pick(rng, scene.cards).corners, rng, 3) if on_card else _stray_outline(scene, rng)
        point = rng.dirichlet([0.5] * 4) @ corners if on_card else corners.mean(0)
        if all(np.hypot(*(point - index.point)) > 0.16 * card_size(corners) for _, index in glyphs):
            yield index_crop(picture, upright_for(corners, point), point), nothing


def _whole_photo(scene: LabelledScene, picture: Pyramid, rng: Rng) -> Examples:
    """A photo with no card in it, taken for a card that fills it."""
    inside = np.argwhere(scene.owner != OUTSIDE)[:, ::-1] * OWNER_STEP
    corners = inside.min(0) + UNIT_SQUARE * np.ptp(inside, axis=0)
    for turns in range(4):
        grown = corners.mean(0) + (corners - corners.mean(0)) * rng.uniform(0.7, 1.25)
        yield face_crop(picture, np.roll(_jittered(grown, rng, 1.5), turns, 0)), FACE_CLASSES.index(NOTHING)


def _squarely_under(card: CardLabel, scene: LabelledScene) -> bool:
    """Its crop would be a fair picture of the card on top."""
    return any(other.owner > card.owner and _alike(card.corners, other.corners) for other in scene.cards)


def _found_faces(scene: LabelledScene, picture: Pyramid, rng: Rng) -> Examples:
    for keypoint in finder.find(picture, FAINT_HEAT).middles:
        alike = [card for card in scene.cards if _alike(keypoint.corners, card.corners)]
        card = max(alike, key=lambda card: card.owner, default=None)
        label = face_label(card) if card else NOTHING
        if label and (card is None or card.middle_on_top or card.kind == "printed"):
            turns = 2 * rng.integers(2) if card and card.kind == "standard" else rng.integers(4)
            yield face_crop(picture, np.roll(keypoint.corners, turns, 0)), FACE_CLASSES.index(label)


def _found_indices(scene: LabelledScene, picture: Pyramid) -> Examples:
    for keypoint in finder.find(picture, FAINT_HEAT).indices:
        corners, label = upright_for(keypoint.corners, keypoint.point), NOTHING
        for card in scene.cards:
            for index in card.indices:
                true = upright_for(card.corners, index.point)
                size, off = card_size(true), float(np.hypot(*(keypoint.point - index.point)))
                side, true_side = corners[0] - corners[3], true[0] - true[3]
                upright = side @ true_side > 0.85 * np.hypot(*side) * np.hypot(*true_side)
                if (
                    off < 0.06 * size
                    and upright
                    and index.showing > WHOLE
                    and 0.65 < keypoint.size / size < 1.5
                ):
                    label = str(card.letter)
                elif off < 0.12 * size and upright and index.showing > COVERED and label == NOTHING:
                    label = ""  # either answer would be fair
        if label:
            yield index_crop(picture, corners, keypoint.point), INDEX_CLASSES.index(label)


def _jittered(corners: np.ndarray, rng: Rng, amount: float) -> np.ndarray:
    """As far out as the finder tends to be."""
    amount *= rng.uniform(0.4, 1.5)
    middle, size, turn = corners.mean(0), card_size(corners), rng.normal(0, 0.04 * amount)
    warp = np.array([[1, turn], [-turn, 1]]) * np.exp(rng.normal(0, 0.04 * amount)) + rng.normal(
        0, 0.025 * amount, (2, 2)
    )
    slip = rng.normal(0, 0.022, 2) + rng.normal(0, 0.01, (4, 2))
    return np.asarray((corners - middle) @ warp + middle + slip * size * amount)


def _stray_outline(scene: LabelledScene, rng: Rng) -> np.ndarray:
    things = np.argwhere(scene.owner == THING)[:, ::-1]
    on_thing = len(things) and rng.random() < 0.7
    middle = (
        things[rng.integers(len(things))] + 0.5 if on_thing else rng.uniform(0, len(scene.owner), 2)
    ) * OWNER_STEP
    length = np.exp(rng.uniform(np.log(45), np.log(350)))
    return cv2.boxPoints((tuple(middle), (length * 0.72, length), rng.uniform(0, 360)))[[1, 2, 3, 0]].astype(
        np.float64
    )


def _alike(one: np.ndarray, other: np.ndarray) -> bool:
    size = card_size(other)
    return bool(np.hypot(*(one.mean(0) - other.mean(0))) < 0.3 * size and 0.6 < card_size(one) / size < 1.55)


def shuffled(
    examples: Callable[[LabelledScene, Rng], Iterator[Example]], scenes: Iterator[LabelledScene], rng: Rng
) -> Iterator[list[Example]]:
    pool: list[Example] = []
    while True:
        while len(pool) < POOL:
            pool += examples(next(scenes), rng)
        pool = [pool[i] for i in rng.permutation(len(pool))]
        yield pool[:BATCH]
        del pool[:BATCH]


def batches(
    examples: Callable[[LabelledScene, Rng], Examples], scenes: Iterator[LabelledScene], rng: Rng
) -> Iterator[tuple[Tensor, ...]]:
    for chosen in shuffled(examples, scenes, rng):
        mirrored = rng.random(BATCH) < MIRRORED_SHARE
        crops = [worn(crop, rng, flip) for (crop, _), flip in zip(chosen, mirrored, strict=True)]
        yield (
            torch.from_numpy(crop_input(crops)),
            torch.tensor(np.c_[[label for _, label in chosen], mirrored]),
        )


def worn(crop: np.ndarray, rng: Rng, mirrored: bool = False) -> np.ndarray:
    """Scenes are seen many times over, so each crop gets a little new wear."""
    style = rng.random()
    if style < 0.12:
        crop = cv2.GaussianBlur(crop, (3, 3), rng.uniform(0.5, 0.9))
    elif style < 0.3:
        spread = pick(rng, [cv2.dilate, cv2.erode])(crop, np.ones((2, 2), np.uint8))
        share = rng.uniform(0.2, 0.7)
        crop = cv2.addWeighted(crop, 1 - share, spread, share, 0)
    elif style < 0.5:
        crop = cv2.transform(crop, np.eye(3) * 0.9 + rng.normal(0, 0.09, (3, 3)))
    return cv2.flip(crop, 1) if mirrored else crop


def losses(answer: Tensor, targets: Tensor) -> dict[str, Tensor]:
    logits, label, mirrored = answer.float(), targets[:, 0], targets[:, 1].float()
    return {
        "class": functional.cross_entropy(logits[:, :-1], label, label_smoothing=0.002),
        "mirror": 0.3 * functional.binary_cross_entropy_with_logits(logits[:, -1], mirrored),
    }


def numeral_losses(answer: Tensor, targets: Tensor) -> dict[str, Tensor]:
    """A mirrored 2 is nearly a 5, so either is accepted. What matters then is to know it for mirrored."""
    twins = torch.tensor([FACE_CLASSES.index(f"printed {rank}") for rank in MIRROR_TWINS])
    is_twin, mirrored = torch.isin(targets[:, 0], twins), targets[:, 1]
    labels = torch.where(is_twin & (mirrored == 1), twins[answer[:, twins].argmax(1)], targets[:, 0])
    surprise = functional.binary_cross_entropy_with_logits(
        answer[:, -1].float(), mirrored.float(), 1.0 * is_twin
    )
    return losses(answer, torch.stack([labels, mirrored], 1)) | {"twins": 1.5 * surprise}
