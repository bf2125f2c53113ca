"""Ordinary decks: a published one, or a new design put together from a typeface, pips and pictures."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np

from datasets.art import published_deck as published
from datasets.art.backs import back_design
from datasets.art.card_art import CardArt, Deck, cut_out
from datasets.art.figures import drawn_figure, joker_figure
from datasets.art.kit import Kit
from datasets.art.paint import (
    Colour,
    Rng,
    any_colour,
    blank,
    bolder,
    colour,
    lettering,
    paper_colour,
    pick,
    side_by_side,
    sized,
    stamp,
    stamp_both_ways,
    write,
)
from datasets.art.suits import EIGHT_IN_TWO_COLUMNS, LAYOUTS, SPADES, suit_sign
from datasets.art.table_top import table_top
from referee.ranks import STANDARD

HEIGHT = 350
# Most families own the Anglo-American pattern, so these are drawn more often.
COMMON_DECKS = ("yufan", "aguilar", "kennard", "anglo_modern")


def standard_deck(rng: Rng, kit: Kit) -> Deck:
    design = Design(rng, kit)
    whole = _pick_deck(rng, kit) if kit.decks and rng.random() < 0.33 else None

    @cache
    def face(rank: str, suit: int) -> CardArt:
        if whole is None or rank == "JOKER":
            return design.face(rank, suit)
        image = cut_out(sized(published.face(whole, rank, suit), design.width, HEIGHT), design.corner_radius)
        return CardArt(image, "standard", rank, published.indices(whole), published.letter(whole, rank))

    return Deck(face, lambda _rank: design.back())


def _pick_deck(rng: Rng, kit: Kit) -> Path:
    common = [deck for deck in kit.decks if deck.name.startswith(COMMON_DECKS)]
    return pick(rng, common if common and rng.random() < 0.6 else kit.decks)


class Design:
    """The choices that one deck's maker made. Lengths are pixels of the flat card."""

    def __init__(self, rng: Rng, kit: Kit) -> None:
        self.kit, self.seed = kit, int(rng.integers(2**31))
        self.width = pick(rng, [250, 250, 226, 232])
        self.corner_radius = int(rng.integers(9, 20))
        self.paper = paper_colour(rng)
        self.inks = self._choose_inks(rng)
        self.font = pick(rng, kit.fonts)
        self.glyphs_from = _pick_deck(rng, kit) if kit.decks and rng.random() < 0.3 else None
        self.pips_from = _pick_deck(rng, kit) if kit.decks and rng.random() < 0.75 else None
        self.figures_from = _pick_deck(rng, kit) if kit.decks and rng.random() < 0.95 else None
        self.plumpness = int(rng.integers(5))
        self.letters: dict[str, str] = pick(
            rng, [{}] * 7 + [published.FRENCH] * 2 + [published.GERMAN, published.DUTCH]
        )
        self.jumbo = rng.random() < 0.2
        self.four_indices = rng.random() < (0.5 if self.letters else 0.12)
        self.glyph_height = rng.uniform(48, 74) if self.jumbo else rng.uniform(24, 44)
        self.glyph_width = min(self.glyph_height * rng.uniform(0.48, 0.82), 46 if self.jumbo else 29)
        self.weight = pick(rng, [-3, -2, 0, 0, 0, 2, 4, 6])
        self.bare_one = rng.random() < 0.55
        self.ten_width = rng.uniform(1.0, 1.45)
        self.index_x = rng.uniform(6, 14) + self.glyph_width * 0.6
        self.index_y = rng.uniform(10, 24) + self.glyph_height / 2
        self.index_pip = self.glyph_width * rng.uniform(0.75, 1.15)
        self.index_gap = rng.uniform(3, 9)
        self.pip_height = rng.uniform(26, 42) if self.jumbo else rng.uniform(46, 72)
        self.pip_shape = rng.uniform(0.76, 0.98)
        self.field_x = self.width / 2 - self.index_x - self.glyph_width * rng.uniform(0.5, 0.8)
        self.field_y = rng.uniform(88, 125) if self.jumbo else rng.uniform(132, 152)
        self.pip_height = min(self.pip_height, self.field_y * 0.47)
        self.frame = pick(rng, [(25, 25, 25), (150, 70, 30), (40, 35, 190), None])
        self.framed_pips = self.jumbo and rng.random() < 0.7
        self.panel = pick(rng, [self.paper, self.paper, (190, 235, 245), (240, 225, 205)])
        self.middle = pick(rng, ["pips"] * 22 + ["photograph", "numeral"])
        self._back: CardArt | None = None

    @staticmethod
    def _choose_inks(rng: Rng) -> list[Colour]:
        black = colour(*(rng.uniform(10, 55) + rng.uniform(-6, 6, 3)))
        red = colour(rng.uniform(15, 85), rng.uniform(10, 65), rng.uniform(165, 245))
        return [(40, 130, 20), (190, 80, 20), red, black] if rng.random() < 0.04 else [black, red, red, black]

    def back(self) -> CardArt:
        if self._back is None:
            picture = back_design(np.random.default_rng(self.seed), self.kit, self.width, HEIGHT, self.paper)
            self._back = CardArt(cut_out(picture, self.corner_radius), "back")
        return self._back

    def face(self, rank: str, suit: int) -> CardArt:
        rng = np.random.default_rng([self.seed, STANDARD.index(rank), suit])
        card = blank(self.width, HEIGHT, self.paper)
        if rank == "JOKER":
            return self._joker(card, rng, self.inks[suit])
        if self.middle == "photograph":
            self._draw_figure(card, rng, table_top(rng, self.kit, 170, 280))
        elif rank in "JQK":
            self._draw_court(card, rng, rank, suit)
        else:
            self._draw_pips(card, rng, rank, suit)
        letter = self.letters.get(rank, rank)
        glyph = self.glyph(rank, letter)
        sign = self.pip(suit, self.index_pip / self.pip_shape)
        below = self.index_y + (self.glyph_height + sign.shape[0]) / 2 + self.index_gap
        for x in (self.index_x, self.width - self.index_x)[: 2 if self.four_indices else 1]:
            stamp_both_ways(card, glyph, x, self.index_y, self.inks[suit])
            stamp_both_ways(card, sign, x, below, self.inks[suit])
        box = (
            self.index_x / self.width,
            self.index_y / HEIGHT,
            glyph.shape[1] / self.width,
            glyph.shape[0] / HEIGHT,
        )
        indices = published.corner_patches(box, self.four_indices)
        return CardArt(cut_out(card, self.corner_radius), "standard", rank, indices, letter)

    def glyph(self, rank: str, letter: str) -> np.ndarray:
        source = self.glyphs_from
        mask = published.glyph(source, rank) if source and published.letter(source, rank) == letter else None
        if mask is None and rank == "10":
            zero = lettering(self.font, "0")
            stroke = max(6, int((zero[len(zero) // 2] > 127).sum()) // 2)
            one = np.full((9, stroke), 255, np.uint8) if self.bare_one else lettering(self.font, "1")
            mask = bolder(side_by_side(one, zero, 14 + max(self.weight, 0)), self.weight)
        elif mask is None:
            mask = bolder(lettering(self.font, letter), self.weight)
        usual = lettering(self.font, "8").shape
        widening = float(np.clip(mask.shape[1] / mask.shape[0] * usual[0] / usual[1], 0.75, 1.2))
        widening = {"10": self.ten_width, "1": 0.55}.get(letter, widening)
        if letter in "1J" and mask.shape[1] < 0.3 * mask.shape[0]:
            widening = 1.7 * mask.shape[1] / mask.shape[0]
        return sized(mask, self.glyph_width * widening, self.glyph_height * (1.1 if letter == "Q" else 1))

    def pip(self, suit: int, height: float) -> np.ndarray:
        mask = published.pip(self.pips_from, suit) if self.pips_from else suit_sign(suit, self.plumpness)
        return sized(mask, height * self.pip_shape, height)

    def _draw_frame(self, card: np.ndarray, ink: Colour, thickness: int) -> None:
        left, top = round(self.width / 2 - self.field_x), round(HEIGHT / 2 - self.field_y)
        cv2.rectangle(card, (left, top), (self.width - left, HEIGHT - top), ink, thickness)

    def _draw_pips(self, card: np.ndarray, rng: Rng, rank: str, suit: int) -> None:
        if self.framed_pips:
            self._draw_frame(card, self.panel, -1)
            self._draw_frame(card, self.frame or self.inks[suit], 1)
        if self.middle == "numeral":
            glyph, tall = self.glyph(rank, self.letters.get(rank, rank)), self.field_y
            stamp(
                card,
                sized(glyph, min(tall, 1.6 * self.field_x), tall),
                self.width / 2,
                HEIGHT / 2,
                self.inks[suit],
            )
            return
        if rank == "A":
            self._draw_ace(card, rng, suit)
            return
        pip = self.pip(suit, self.pip_height)
        across = max(self.field_x - pip.shape[1] * rng.uniform(0.3, 0.6), pip.shape[1] * 0.8)
        down = self.field_y - pip.shape[0] * 0.62
        for x, y in EIGHT_IN_TWO_COLUMNS if rank == "8" and rng.random() < 0.12 else LAYOUTS[rank]:
            upright = pip if y <= 0 else pip[::-1]
            stamp(card, upright, self.width / 2 + x * across, HEIGHT / 2 + y * down, self.inks[suit])

    def _draw_ace(self, card: np.ndarray, rng: Rng, suit: int) -> None:
        ornate = rng.random() < (0.8 if suit == SPADES else 0.1)
        size = rng.uniform(90, 175) if ornate else self.pip_height * rng.uniform(1, 1.5)
        pip, ink, middle = self.pip(suit, size).copy(), self.inks[suit], (self.width // 2, HEIGHT // 2)
        for _ in range(rng.integers(4, 40) if ornate else 0):
            x, y, radius = (size * rng.uniform((0.1, 0.1, 0.02), (0.45, 0.9, 0.14))).astype(int).tolist()
            for scroll in (x, pip.shape[1] - x):
                cv2.circle(pip, (scroll, y), radius, 0, pick(rng, [1, 2]), cv2.LINE_AA)
        stamp(card, pip, *middle, ink)
        if ornate and rng.random() < 0.35:
            cv2.circle(card, middle, int(size * 0.6), ink, int(rng.integers(1, 8)), cv2.LINE_AA)
        for line in range(rng.integers(4) if ornate else 0):
            write(
                card,
                rng,
                self.font,
                middle[0],
                middle[1] + size / 2 + 14 * (line + 1),
                rng.uniform(8, 14),
                ink,
            )

    def _draw_court(self, card: np.ndarray, rng: Rng, rank: str, suit: int) -> None:
        source = self.figures_from
        self._draw_figure(
            card, rng, published.figure(source, rank, suit) if source else drawn_figure(rng, rank)
        )
        if self.frame:
            self._draw_frame(card, self.frame, pick(rng, [1, 2]))
        if source is None:
            x, y = self.width / 2 - self.field_x + 24, HEIGHT / 2 - self.field_y + 28
            stamp_both_ways(card, self.pip(suit, 40), x, y, self.inks[suit])

    def _draw_figure(self, card: np.ndarray, rng: Rng, figure: np.ndarray) -> None:
        left, top = round(self.width / 2 - self.field_x), round(HEIGHT / 2 - self.field_y)
        figure = sized(figure, self.width - 2 * left, HEIGHT - 2 * top)
        if rng.random() < 0.3:
            figure = cv2.flip(figure, 1)
        if rng.random() < 0.4:
            inks = np.eye(3) + rng.normal(0, 0.3, (3, 3))
            figure = cv2.transform(figure, inks + (1 - inks.sum(1, keepdims=True)) / 3)
        card[top:-top, left:-left] = cv2.multiply(figure, card[top:-top, left:-left], scale=1 / 255)

    def _joker(self, card: np.ndarray, rng: Rng, ink: Colour) -> CardArt:
        self._draw_figure(card, rng, joker_figure(rng, self.kit))
        size = rng.uniform(16, 28)
        x, y = rng.uniform(16, 26), rng.uniform(22, 34)
        ink = any_colour(rng, (150, 255), (30, 200)) if rng.random() < 0.2 else ink
        spelling = pick(rng, ["JOKER"] * 5 + ["*JOKER", "*"])
        for place, letter in enumerate(spelling):
            mask = sized(lettering(self.font, letter), size * (0.55 if letter == "J" else 0.85), size)
            stamp_both_ways(card, mask, x, y + place * size * 1.18, ink)
        indices = published.corner_patches(
            (x / self.width, y / HEIGHT, size / self.width, size / HEIGHT), False
        )
        return CardArt(cut_out(card, self.corner_radius), "standard", "JOKER", indices, "JOKER")
