"""Compares what was read with a synthetic scene's labels, card by card."""

import math
from dataclasses import dataclass

import numpy as np

from datasets.scenes.scene import CardLabel, LabelledScene
from referee.messages.detection import Detection, Reading
from referee.ranks import PRINTED, STANDARD
from referee.reader.crops import card_size


@dataclass(frozen=True)
class Pairing:
    card: CardLabel | None  # None where something was seen that is no face-up card, or one was seen twice
    seen: Detection | None
    tilt: float

    @property
    def named(self) -> bool:
        return bool(self.seen and self.seen.rank)

    @property
    def guessed_right(self) -> bool:
        return bool(self.card and self.seen and self.seen.best_guess == self.card.rank)

    @property
    def wrong(self) -> bool:
        return self.named and not self.guessed_right

    @property
    def due(self) -> bool:
        """Enough of the card shows for a person to read it, and it is a rank of the game."""
        if self.card is None or self.card.rank not in (*STANDARD, *PRINTED):
            return False
        return self.card.number_showing > 0.95 or any(index.showing > 0.95 for index in self.card.indices)

    @property
    def length(self) -> float:
        """Of an unslanted card of the same area."""
        return card_size(self.card.corners) * 1.18 if self.card else 0


def pairings(scene: LabelledScene, reading: Reading, deck: str) -> list[Pairing]:
    cards = [card for card in scene.cards if card.kind == deck and card.showing > 0]
    found = []
    for seen in sorted((seen for seen in reading.cards if seen.scores), key=lambda seen: -seen.confidence):
        near = [
            (_apart(seen, card) + 0.3 * (seen.best_guess != card.rank), i) for i, card in enumerate(cards)
        ]
        match = cards.pop(min(near)[1]) if near and min(near)[0] < 0.7 else None
        found.append(Pairing(match, seen, scene.tilt))
    return found + [Pairing(card, None, scene.tilt) for card in cards]


def _apart(seen: Detection, card: CardLabel) -> float:
    glyphs = [math.dist(point, index.point) for point in seen.corners for index in card.indices]
    middles = math.dist(seen.center, np.mean(card.corners, 0))
    return min([middles, *(3 * distance for distance in glyphs)]) / card_size(card.corners)
