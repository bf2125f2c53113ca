"""Stands in for the card reader, faults and all. Outlines are in the table's own units."""

import math
import random
from dataclasses import dataclass

from datasets.simulator.levels import Level, happens
from datasets.simulator.world import Card, World

SURE = 0.97
_JITTER, _LOOSE_JITTER = 0.008, 0.03  # card lengths, for each corner


@dataclass(frozen=True)
class Sighting:
    corners: list[complex]
    scores: dict[str, float]  # empty for a back
    face_shows: bool = True
    indexed: bool = False


@dataclass(frozen=True)
class Impression:
    """What the reader makes of a card for as long as it lies still."""

    rank: str
    score: float
    echo: Card | None = None
    camouflaged: bool = False


class Reader:
    def __init__(self, world: World, ranks: list[str], level: Level, rng: random.Random) -> None:
        self._world, self._ranks, self._level, self._rng = world, ranks, level, rng
        self._jitter = _LOOSE_JITTER if happens(rng, level.loose_outlines) else _JITTER
        self.impressions: dict[Card, Impression] = {}

    def see(self, card: Card) -> Sighting | None:
        rng, level, world = self._rng, self._level, self._world
        if rng.random() < level.dropout:
            return None
        corners = world.corners(card)
        face_shows = not world.hides(card, card.place)
        indexed = card.face_up and world.width < 0.9
        if not face_shows and not (
            indexed and any(not world.hides(card, 0.8 * c + 0.2 * card.place) for c in corners[::2])
        ):
            return None
        loose = not face_shows or happens(rng, level.wander)
        corners = self._jittered(corners, self._jitter + 4 * _JITTER * loose)
        if not card.face_up:
            return Sighting(corners, {})
        impression = self._impression(card)
        rank = impression.rank
        if rng.random() < level.misread:
            rank = self._another(rank)
        if card.smudged or rng.random() < level.unsure:
            guess = rng.choice([rank, rng.choice(self._ranks)])
            return Sighting(corners, {guess: rng.uniform(0.3, 0.9)}, face_shows)
        return Sighting(corners, {rank: self._wavering(impression.score)}, face_shows, indexed)

    def imagine(self, phantom: Card, face_shows: bool) -> Sighting | None:
        """Half of the time, a pattern or a part of a card is taken for a card."""
        if self._rng.random() < 0.5:
            return None
        if phantom not in self.impressions:
            self.impressions[phantom] = Impression(phantom.rank, 1 - 0.8 * 0.01 ** self._rng.random())
        scores = {phantom.rank: self._wavering(self.impressions[phantom].score)}
        scale = self._rng.choice([0.5, 1, 1, 1.7]) if face_shows and scores[phantom.rank] < 0.8 else 1
        corners = [phantom.place + scale * (z - phantom.place) for z in self._world.corners(phantom)]
        return Sighting(self._jittered(corners, 5 * _JITTER), scores, face_shows)

    def _impression(self, card: Card) -> Impression:
        if card not in self.impressions:
            rng, level = self._rng, self._level
            rank, score, echo = card.rank, 0.99, None
            if happens(rng, level.stuck):
                rank, score = self._another(rank), 0.9 + 0.09 * rng.random() ** 2
            elif level.dim:
                dim = happens(rng, level.dim)
                score = 0.99 - 0.09 * rng.random() ** 2 if dim else 1 - 0.01 * 0.01 ** rng.random()
            if happens(rng, level.echo):
                aside = complex(rng.uniform(-0.4, 0.4), rng.uniform(-0.4, 0.4))
                echo = Card(rng.choice([rank, *self._ranks]), card.place + aside, card.facing)
            self.impressions[card] = Impression(rank, score, echo, happens(rng, level.camouflaged))
        return self.impressions[card]

    def _another(self, rank: str) -> str:
        rng, ranks = self._rng, self._ranks
        return rng.choice([ranks[ranks.index(rank) - 1], rng.choice([r for r in ranks if r != rank])])

    def _wavering(self, score: float) -> float:
        if not self._level.dim:
            return score
        return 1 / (1 + (1 / score - 1) * math.exp(self._rng.gauss(0, 0.3)))

    def _jittered(self, corners: list[complex], by: float) -> list[complex]:
        gauss = self._rng.gauss
        return [corner + complex(gauss(0, by), gauss(0, by)) for corner in corners]
