"""Decks of the ordinary ranks that look unlike most: huge indices and no pips, black faces, gold foil."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from datasets.art.card_art import CardArt, Deck, cut_out
from datasets.art.figures import drawn_figure
from datasets.art.kit import Kit
from datasets.art.paint import (
    Rng,
    any_colour,
    blank,
    clouds,
    colour,
    pick,
    shaded,
    sized,
    stamp,
    stamp_both_ways,
)
from datasets.art.published_deck import corner_patches
from datasets.art.standard_deck import HEIGHT, Design
from datasets.art.table_top import pattern, table_top


class BigIndexDesign(Design):
    """For casinos' cameras and for low vision."""

    def __init__(self, rng: Rng, kit: Kit) -> None:
        super().__init__(rng, kit)
        self.letters = self.letters if rng.random() < 0.3 else {}
        self.suit_at = pick(rng, ["across", "across", "under", "under", "middle"])
        self.four_indices = self.suit_at == "middle" and rng.random() < 0.5
        self.glyph_height = rng.uniform(76, 112 if self.four_indices else 145)
        self.glyph_width = min(self.glyph_height * rng.uniform(0.55, 0.85), 0.35 * self.width)
        self.ten_width = min(rng.uniform(1.1, 1.5), 0.42 * self.width / self.glyph_width)
        self.glyphs_from, self.weight = None, pick(rng, [0, 0, 2, 4, 7])
        self.margin = rng.uniform(6, 20)
        self.index_y = rng.uniform(8, 24) + self.glyph_height / 2
        self.index_pip = min(self.glyph_height * rng.uniform(0.55, 1.05), 105)
        self.middle = pick(rng, ["none", "none", "suit", "code", "picture"])
        if rng.random() < 0.2:
            self.inks = [(40, 130, 20), (190, 80, 20), *self.inks[2:]]

    def face(self, rank: str, suit: int) -> CardArt:
        if rank == "JOKER":
            return super().face(rank, suit)
        card, ink = blank(self.width, HEIGHT, self.paper), self.inks[suit]
        letter = self.letters.get(rank, rank)
        glyph, sign = self.glyph(rank, letter), self.pip(suit, self.index_pip)
        x = self.margin + max(glyph.shape[1], self.glyph_width) / 2
        self._draw_middle(card, rank, suit)
        for across in (x, self.width - x)[: 1 + self.four_indices]:
            stamp_both_ways(card, glyph, across, self.index_y, ink)
        if self.suit_at == "across":
            stamp_both_ways(card, sign, self.width - self.margin - sign.shape[1] / 2, self.index_y, ink)
        elif self.suit_at == "under":
            below = self.index_y + (self.glyph_height + len(sign)) / 2 + self.index_gap
            stamp_both_ways(card, sign, x, below, ink)
        box = x / self.width, self.index_y / HEIGHT, glyph.shape[1] / self.width, len(glyph) / HEIGHT
        indices = corner_patches(box, self.four_indices)
        return CardArt(cut_out(card, self.corner_radius), "standard", rank, indices, letter)

    def _draw_middle(self, card: np.ndarray, rank: str, suit: int) -> None:
        rng, x, y = np.random.default_rng([self.seed, suit]), self.width / 2, HEIGHT / 2
        room = max(30, HEIGHT - 2 * self.index_y - self.glyph_height - 12)
        if self.suit_at == "middle" or self.middle == "suit":
            stamp(card, self.pip(suit, min(room, 90)), x, y, self.inks[suit])
        elif self.middle == "code":
            bars = (rng.random(pick(rng, [(24, 1), (1, 24), (9, 9)])) < 0.5).astype(np.uint8) * 255
            size = int(rng.integers(40, 90)), int(min(room, 75))
            stamp(card, cv2.resize(bars, size, interpolation=cv2.INTER_NEAREST), x, y, (40, 40, 40))
        elif self.middle == "picture":
            court = rank in ("J", "Q", "K")
            picture = drawn_figure(rng, rank) if court else table_top(rng, self.kit, 64, 64)
            picture = sized(picture, 0.8 * room, room)
            stamp(card, np.full(picture.shape[:2], 255, np.uint8), x, y, picture)


def black_deck(rng: Rng, deck: Deck) -> Deck:
    """The same design in white, silver or gold on black. Its red stays red, or turns gold too."""
    ground = np.array(any_colour(rng, (0, 110), (12, 62)), float)
    gold = np.array(colour(rng.uniform(50, 130), rng.uniform(165, 205), rng.uniform(205, 245)), float)
    light = pick(rng, [gold, *[np.full(3, rng.uniform(150, 250))] * 2])
    red = pick(rng, [gold, light, *[np.array(colour(rng.uniform(30, 80), 50, rng.uniform(190, 250)))] * 3])
    # A colour mix that takes white to the ground, black to `light` and red to `red`.
    before = np.array([(243, 243, 243, 1), (30, 30, 30, 1), (45, 40, 205, 1), (190, 80, 20, 1)], float)
    after = np.array([ground, light, red, 0.6 * light + 0.4 * np.array(any_colour(rng))])
    return _refinished(rng, deck, np.linalg.solve(before, after).T, rng.uniform(0, 0.15))


def gold_deck(rng: Rng, deck: Deck) -> Deck:
    """The same design on gold or silver foil, which is embossed and shines in patches."""
    red = rng.uniform(0.7, 1.0)
    foil = red * np.array(
        [rng.uniform(0.15, 0.55), rng.uniform(0.7, 0.88), 1] if rng.random() < 0.8 else [1] * 3
    )
    return _refinished(rng, deck, np.c_[np.diag(foil), np.zeros(3)], rng.uniform(0.05, 0.22))


def _refinished(rng: Rng, deck: Deck, mix: np.ndarray, sheen: float) -> Deck:
    shade = colour(*[rng.uniform(195, 255)] * 3)
    embossing = pattern(rng, 250, HEIGHT, shade, (255, 255, 255), int(rng.integers(5, 16)))
    edge = colour(*mix @ (30, 30, 30, 1)) if rng.random() < 0.3 else None

    def refinish(art: CardArt) -> CardArt:
        rows, columns = art.image.shape[:2]
        card = cv2.transform(np.ascontiguousarray(art.image[..., :3]), mix)
        if edge:
            cv2.rectangle(card, (4, 4), (columns - 5, rows - 5), edge, 2)
        card = cv2.multiply(card, embossing[:rows, :columns], scale=1 / 255)
        card = shaded(card, 1 + sheen * clouds(rng, 16, 16, 3))
        return replace(art, image=np.dstack([card, art.image[..., 3]]))

    return Deck(cache(lambda rank, suit: refinish(deck.face(rank, suit))), lambda r: refinish(deck.back(r)))
