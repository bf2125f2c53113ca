"""What the finder is shown, what it should answer, and how wrong it is."""

from collections.abc import Iterator

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from datasets.art.paint import Rng
from datasets.scenes.scene import OWNER_STEP, CardLabel, LabelledScene
from datasets.scenes.stage import HAND, OUTSIDE
from referee.reader import labels, outline_code
from referee.reader.crops import OUTSIDE_COLOUR
from referee.reader.exposure import brightened, finder_input

SIZE, BATCH = 256, 16
CELLS = SIZE // labels.STRIDE
CELL_CENTRES = (np.stack(np.meshgrid(*[np.arange(CELLS)] * 2)) * labels.STRIDE + 3.5).astype(np.float32)
# To the middle, then size, turn, stretch, taper and axis.
OUTLINE_WEIGHTS = torch.tensor([3, 3, 4, 0.9, 0.9, 0.9, 0.9, 0.6, 0.6, 0.6, 0.6]).view(1, -1, 1, 1)


class Targets:
    def __init__(self, owner: np.ndarray) -> None:
        self.owner = owner.copy()
        self.values = np.zeros((labels.FINDER_CHANNELS, CELLS, CELLS), np.float32)
        self.values[labels.SKIN_HEAT] = owner == HAND
        self.counts = np.ones((2, CELLS, CELLS), np.float32)  # 0 where either heat would do
        self.nearness = np.zeros((CELLS, CELLS), np.float32)

    def add_keypoint(
        self, channel: int, card: CardLabel, point: np.ndarray, spread: float, certain: bool
    ) -> None:
        step = point.astype(np.float32)[:, None, None] - CELL_CENTRES
        squared = step[0] ** 2 + step[1] ** 2
        heat = np.exp(np.maximum((squared.min() - squared) / (2 * spread**2), -20))
        if not certain or point.min() < 2 or point.max() > SIZE - 3:
            self.counts[channel][squared < 4 * spread**2] = 0
            return
        nearest = (heat > self.values[channel]) & (heat > 0.15)
        np.maximum(self.values[channel], heat, out=self.values[channel])
        self.owner[nearest & (heat > self.nearness)] = card.owner
        np.maximum(self.nearness, heat, out=self.nearness)
        if channel == labels.INDEX_HEAT:
            self.values[labels.TO_INDEX][:, nearest] = step[:, nearest] / labels.STRIDE

    def finish(self, outlines: list[tuple[CardLabel, np.ndarray]]) -> np.ndarray:
        """The values, then the weights of the two heats, the outline and its axis."""
        middles, codes, radii = np.zeros((256, 2)), np.zeros((256, 9)), np.ones(256)
        is_card, has_axis = np.zeros(256), np.zeros(256)
        for card, corners in outlines:
            codes[card.owner], radii[card.owner] = outline_code.encode(corners)
            middles[card.owner] = corners.mean(0)
            is_card[card.owner], has_axis[card.owner] = 1, card.kind == "standard"
        owner = self.owner
        self.values[labels.TO_MIDDLE] = (middles[owner].transpose(2, 0, 1) - CELL_CENTRES) / radii[owner]
        self.values[labels.SHAPE] = codes[owner].transpose(2, 0, 1)
        weight = is_card[owner] * (self.nearness + 0.08) / np.maximum(1, radii[owner] / 35)
        counts = np.maximum(self.counts, self.values[:2] > 0.3)
        return np.concatenate([self.values, counts, [weight, weight * has_axis[owner]]]).astype(np.float32)


def example(scene: LabelledScene, rng: Rng) -> tuple[np.ndarray, np.ndarray]:
    half = np.asarray(cv2.imdecode(np.frombuffer(scene.jpeg, np.uint8), cv2.IMREAD_REDUCED_COLOR_2))
    middle, mirrored = (SIZE - 1) / 2, rng.random() < 0.2
    zoom = 1.0 if rng.random() < 0.5 else rng.uniform(0.88, 1.15)
    view = cv2.getRotationMatrix2D((middle, middle), 90 * int(rng.integers(4)), zoom)
    if scene.tilt < 45 and rng.random() < 0.15:  # a steeper view, at no cost in drawing
        turn = rng.uniform(0, np.pi)
        axis = np.array([np.cos(turn), np.sin(turn)])
        view = 1.1 * (np.eye(2) - rng.uniform(0.2, 0.45) * np.outer(axis, axis)) @ view
        view[:, 2] += middle - view @ (middle, middle, 1)
    if mirrored:
        view[0] = (0, 0, SIZE - 1) - view[0]
    view[:, 2] += rng.integers(-7, 8, 2)
    # A strong cast now and then, so that a hand is known by more than its colour.
    cast = np.exp(rng.normal(0, 0.25 if rng.random() < 0.15 else 0.05, 3))
    half = cv2.transform(brightened(half), np.diag(rng.uniform(0.7, 1.15) * cast / cast.mean()))
    picture = cv2.warpAffine(half, view, (SIZE, SIZE), borderValue=OUTSIDE_COLOUR)

    def seen(points: np.ndarray) -> np.ndarray:
        return np.asarray((points - 0.5) / 2 @ view[:, :2].T + view[:, 2])

    to_cells = np.c_[view[:, :2] * OWNER_STEP / 2, seen(np.full(2, OWNER_STEP / 2)) - 3.5] / labels.STRIDE
    targets = Targets(
        cv2.warpAffine(scene.owner, to_cells, (CELLS, CELLS), flags=cv2.INTER_NEAREST, borderValue=OUTSIDE)
    )
    outlines = []
    for card in scene.cards:
        corners = seen(card.corners[[1, 0, 3, 2]] if mirrored else card.corners)
        outlines.append((card, corners))
        diagonal = float(np.hypot(*(corners[0] - corners[2])))
        if card.middle_on_top or card.showing > 0.45:
            certain = card.middle_on_top and card.showing > 0.35
            targets.add_keypoint(labels.MIDDLE_HEAT, card, corners.mean(0), max(5, 0.075 * diagonal), certain)
        for index in card.indices:
            if index.showing > 0.3:
                targets.add_keypoint(
                    labels.INDEX_HEAT,
                    card,
                    seen(index.point),
                    max(3.6, 0.036 * diagonal),
                    index.showing > 0.7,
                )
    return finder_input(picture), targets.finish(outlines)


def batches(scenes: Iterator[LabelledScene], rng: Rng) -> Iterator[tuple[Tensor, ...]]:
    while True:
        pictures, targets = zip(*(example(next(scenes), rng) for _ in range(BATCH)), strict=True)
        yield torch.from_numpy(np.stack(pictures)), torch.from_numpy(np.stack(targets))


def losses(answer: Tensor, targets: Tensor) -> dict[str, Tensor]:
    answer = answer.contiguous()
    wanted, counts, weight, axis_weight = targets.split([labels.FINDER_CHANNELS, 2, 1, 1], 1)
    surprise = functional.binary_cross_entropy_with_logits(answer[:, :3], wanted[:, :3], reduction="none")
    heat = surprise[:, :2] * counts * (answer[:, :2].sigmoid() - wanted[:, :2]).abs().square()
    error = functional.smooth_l1_loss(answer[:, 3:], wanted[:, 3:], reduction="none", beta=0.03)
    near_index = wanted[:, :1] * (wanted[:, :1] > 0.15)
    outline = error[:, 2:] * OUTLINE_WEIGHTS
    return {
        "index": 10 * heat[:, 0].sum() / (BATCH * 20),
        "middle": 10 * heat[:, 1].sum() / (BATCH * 25),
        "hand": 6 * surprise[:, 2].mean(),
        "glyph": (error[:, :2] * near_index).sum() / (near_index.sum() + 1),
        "outline": ((outline[:, :-2] * weight).sum() + (outline[:, -2:] * axis_weight).sum())
        / (weight.sum() + 1),
    }
