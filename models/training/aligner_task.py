"""What the aligner is shown, what it should answer, and how wrong it is."""

import math
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from datasets.art.paint import Rng
from datasets.scenes.scene import CardLabel, IndexLabel, LabelledScene
from models.training.crop_tasks import COVERED, WHOLE, shuffled, worn
from referee.reader import finder
from referee.reader.alignment import ANSWERS, INSET, IS_WHOLE, ON_THE_LEFT, SHIFT, SIDES
from referee.reader.crops import Pyramid, card_size, corner_crop, place_on, sides_of, upright_for
from referee.reader.exposure import crop_input

FOUND_SHARE = 0.2  # of scenes, in which the shipped finder chooses the crops
Example = tuple[np.ndarray, np.ndarray]


def examples(scene: LabelledScene, rng: Rng) -> Iterator[Example]:
    glyphs = [(card, index) for card in scene.cards for index in card.indices]
    if not glyphs and rng.random() < 0.9:
        return
    picture = Pyramid(scene.image)
    if rng.random() < FOUND_SHARE:
        yield from _found(picture, glyphs, rng)
    for card, index in 2 * glyphs:
        # A card in full view seldom needs the aligner.
        wanted = index.showing > WHOLE or (0.2 < index.showing < COVERED and rng.random() < 0.4)
        if wanted and rng.random() < 1.2 - card.showing:
            point = index.point + rng.normal(0, 0.5 + 0.02 * card_size(card.corners), 2)
            yield _example(picture, _misjudged(card.corners, index.point, rng), point, card, index)


def _found(picture: Pyramid, glyphs: list[tuple[CardLabel, IndexLabel]], rng: Rng) -> Iterator[Example]:
    for keypoint in finder.find(picture).indices:
        near = [
            (card, index)
            for card, index in glyphs
            if math.dist(keypoint.point, index.point) < 0.1 * card_size(card.corners)
        ]
        if near:
            card, index = max(near, key=lambda glyph: glyph[1].showing)
            if rng.random() < 1.2 - card.showing and not COVERED < index.showing < WHOLE:
                yield _example(picture, keypoint.corners, keypoint.point, card, index)
        elif rng.random() < 0.6:
            outline = upright_for(keypoint.corners, keypoint.point)
            yield corner_crop(picture, outline, keypoint.point), np.zeros(ANSWERS)


def _example(
    picture: Pyramid, guess: np.ndarray, point: np.ndarray, card: CardLabel, index: IndexLabel
) -> Example:
    guess, true, answer = upright_for(guess, point), upright_for(card.corners, index.point), np.zeros(ANSWERS)
    to_guess = np.linalg.inv(sides_of(guess))
    place = np.array(place_on(true, index.point))
    # Perspective changes a card's sides from corner to corner, so they are taken at the glyph.
    slopes = np.array([place_on(true, index.point + step) for step in np.eye(2)]) - place
    answer[SIDES] = (np.linalg.inv(slopes) @ to_guess).ravel()
    answer[SHIFT] = (index.point - point) @ to_guess
    answer[INSET], answer[ON_THE_LEFT] = 0.5 - abs(place), place[0] < 0
    answer[IS_WHOLE] = index.showing > WHOLE
    return corner_crop(picture, guess, point), answer


def _misjudged(corners: np.ndarray, glyph: np.ndarray, rng: Rng) -> np.ndarray:
    amount = rng.uniform(0.15, 1)
    turn = rng.uniform(-np.pi, np.pi) if rng.random() < 0.06 else rng.normal(0, 0.6 * amount)
    warp = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    warp += rng.normal(0, 0.04 + 0.1 * amount, (2, 2))
    return np.asarray((corners - glyph) @ warp * np.exp(amount * rng.uniform(-0.5, 0.8)) + glyph)


def batches(scenes: Iterator[LabelledScene], rng: Rng) -> Iterator[tuple[Tensor, ...]]:
    for chosen in shuffled(examples, scenes, rng):
        crops = [worn(crop, rng) for crop, _ in chosen]
        yield torch.from_numpy(crop_input(crops)), torch.tensor(np.array([a for _, a in chosen])).float()


def losses(answer: Tensor, targets: Tensor) -> dict[str, Tensor]:
    answer, whole = answer.float(), targets[:, IS_WHOLE] > 0
    said, wanted = answer[whole], targets[whole]
    error = functional.smooth_l1_loss(said, wanted, reduction="none", beta=0.02)
    scale = wanted[:, SIDES].norm(dim=1, keepdim=True)
    surprise = functional.binary_cross_entropy_with_logits
    return {
        "sides": 6 * (error[:, SIDES] / scale).mean(),
        "glyph": 10 * (error[:, SHIFT] / scale).mean(),
        "inset": 6 * error[:, INSET].mean(),
        "left": 0.2 * surprise(said[:, ON_THE_LEFT], wanted[:, ON_THE_LEFT]),
        "whole": 0.4 * surprise(answer[:, IS_WHOLE], targets[:, IS_WHOLE]),
    }
