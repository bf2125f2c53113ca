"""Number cards from 1 to 12: printed at home and cut with scissors, or bought."""

from functools import cache

import cv2
import numpy as np

from datasets.art.backs import back_design
from datasets.art.card_art import CardArt, Deck, cut_out
from datasets.art.kit import Kit
from datasets.art.numerals import HEIGHT, Numerals
from datasets.art.paint import (
    Colour,
    Rng,
    any_colour,
    blank,
    bolder,
    colour,
    paper_colour,
    pick,
    sized,
    stamp,
    stamp_both_ways,
)

BRIGHT_INKS = [(45, 35, 215), (30, 205, 240), (70, 150, 25), (195, 105, 10)]


def printed_deck(rng: Rng, kit: Kit, bought: bool = False, underlined: bool = True) -> Deck:
    design = BoughtDesign(rng, kit, underlined) if bought else HomeDesign(rng, kit, underlined)
    return Deck(cache(design.face), cache(design.back))


class HomeDesign:
    def __init__(self, rng: Rng, kit: Kit, underlined: bool) -> None:
        self.seed = int(rng.integers(2**31))
        self.width = round(
            HEIGHT * pick(rng, [rng.uniform(0.54, 0.8), rng.uniform(0.7, 1.0), rng.uniform(0.9, 1.25)])
        )
        self.paper = paper_colour(rng) if rng.random() < 0.92 else any_colour(rng, (20, 80), (220, 255))
        dark, grey = colour(*[rng.uniform(5, 60)] * 3), colour(*[rng.uniform(60, 115)] * 3)
        self.inks = pick(
            rng, [[dark] * 4] * 5 + [[grey] * 4, [any_colour(rng, (150, 255), (60, 190)) for _ in range(4)]]
        )
        size = rng.uniform(0.27, 0.6) if rng.random() < 0.75 else rng.uniform(0.6, 0.85)
        self.numerals = Numerals(rng, kit, HEIGHT * size, self.width * rng.uniform(0.65, 0.88), underlined)
        self.rise = rng.normal(0.02, 0.035) * HEIGHT * (size < 0.6)
        corners = [(0.13, 0.1), (0.87, 0.1), (0.13, 0.9), (0.87, 0.9), (0.5, 0.87), (0.5, 0.12)]
        self.marks = pick(rng, [[pick(rng, corners)]] * 5 + [corners[::3], corners[:4], []])
        self.mark_size = rng.uniform(6, 17)
        self.border = pick(rng, [0, 0, 0, 1, 2, 3, 5])
        self.border_inset = int(rng.integers(2, 16))
        self.corner_numbers = rng.random() < 0.12 and size < 0.55
        self.crooked = rng.uniform(0, 9)
        self.show_through = pick(rng, [0, rng.uniform(0.03, 0.14), rng.uniform(0.08, 0.3)])

    def face(self, rank: str, suit: int) -> CardArt:
        rng = np.random.default_rng([self.seed, int(rank), suit])
        card, ink = blank(self.width, HEIGHT, self.paper), self.inks[suit]
        x, y = self.width / 2 + rng.normal(0, 4), HEIGHT / 2 - self.rise + rng.normal(0, 4)
        mask = self.numerals.draw(rank)[0]
        y = min(y, HEIGHT - 18 - mask.shape[0] / 2)
        stamp(card, mask, x, y, ink)
        for across, down in self.marks:
            _draw_mark(card, suit, across * self.width, down * HEIGHT, self.mark_size, ink)
        if self.corner_numbers:
            scale = 34 / self.numerals.height
            stamp_both_ways(card, sized(mask, mask.shape[1] * scale, mask.shape[0] * scale), 34, 34, ink)
        if self.border:
            left, top = (self.border_inset + rng.integers(-4, 5, 2)).tolist()
            right, bottom = self.width - 2 * self.border_inset + left, HEIGHT - 2 * self.border_inset + top
            cv2.rectangle(
                card, (left, top), (right, bottom), ink if self.border > 1 else (150,) * 3, self.border
            )
        image = cut_out(card, 0)
        size = np.array([self.width, HEIGHT])
        cuts = np.abs(
            np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size - rng.uniform(0, self.crooked, (4, 2))
        )
        image[..., 3] = cv2.fillPoly(
            np.zeros(size[::-1], np.uint8), [cuts.astype(np.int32)], 255, cv2.LINE_AA
        )
        return self.numerals.art(image, rank, x, y)

    def back(self, rank: str) -> CardArt:
        front = cv2.flip(self.face(rank, 0).image, 1)
        behind = cv2.GaussianBlur(front[..., :3], (0, 0), 0.6 + self.seed % 3)
        paper = blank(self.width, HEIGHT, self.paper)
        front[..., :3] = cv2.addWeighted(behind, self.show_through, paper, 1 - self.show_through, 0)
        return CardArt(front, "back")


class BoughtDesign:
    def __init__(self, rng: Rng, kit: Kit, underlined: bool) -> None:
        self.kit, self.seed = kit, int(rng.integers(2**31))
        self.width = round(HEIGHT * rng.uniform(0.62, 0.73))
        self.paper = paper_colour(rng)
        self.inks = (
            BRIGHT_INKS if rng.random() < 0.6 else [any_colour(rng, (140, 255), (110, 245)) for _ in range(4)]
        )
        self.numerals = Numerals(rng, kit, HEIGHT * rng.uniform(0.27, 0.48), self.width * 0.66, underlined)
        self.numerals.weight = pick(rng, [3, 6, 9])
        self.numerals.line_gap = rng.uniform(0.08, 0.2)
        self.border = int(rng.integers(8, 18)) if rng.random() < 0.85 else 0
        self.panel = pick(rng, ["oval", "oval", "oval", "ring", "ring", "none", "disc"])
        self.lean = rng.uniform(18, 38)
        self.outline = pick(rng, [0, 3, 5, 7, 9])
        self.shadow = pick(rng, [0, 0, 3, 5, 7])
        self.corner_size = rng.uniform(26, 44) if rng.random() < 0.92 else 0

    def face(self, rank: str, suit: int) -> CardArt:
        ink, middle = self.inks[suit], (self.width // 2, HEIGHT // 2)
        card = blank(self.width, HEIGHT, ink)
        axes = (
            (int(self.width * 0.36), int(HEIGHT * 0.42))
            if self.panel != "disc"
            else (int(self.width * 0.4),) * 2
        )
        if self.panel != "none":
            thickness = 7 if self.panel == "ring" else -1
            cv2.ellipse(card, middle, axes, self.lean, 0, 360, self.paper, thickness, cv2.LINE_AA)
        if self.border:
            cv2.rectangle(card, (0, 0), (self.width - 1, HEIGHT - 1), self.paper, 2 * self.border)
        mask = self.numerals.draw(rank)[0]
        on_white = self.panel in ("oval", "disc")
        outline = self.outline or (4 if on_white and sum(ink) > 420 else 0)
        self._draw_numeral(card, mask, ink if on_white else self.paper, outline)
        if self.corner_size:
            scale = self.corner_size / self.numerals.height
            small = sized(mask, mask.shape[1] * scale, mask.shape[0] * scale)
            x, y = self.border + 8 + small.shape[1] / 2, self.border + 8 + self.corner_size / 2
            if self.outline:
                stamp_both_ways(card, bolder(small, 2), x + 1, y + 1, (20, 20, 20))
            stamp_both_ways(card, small, x, y, self.paper)
        return self.numerals.art(cut_out(card, 14), rank, *middle)

    def _draw_numeral(self, card: np.ndarray, mask: np.ndarray, ink: Colour, outline: int) -> None:
        x, y = self.width / 2, HEIGHT / 2
        edge = cv2.dilate(np.pad(mask, outline), np.ones((outline + 1,) * 2, np.uint8))
        for offset in {0, self.shadow // 2, self.shadow} if outline else ():
            stamp(card, edge, x + offset, y + offset, (20, 20, 20))
        stamp(card, mask, x, y, ink)

    def back(self, _rank: str) -> CardArt:
        design = back_design(np.random.default_rng(self.seed), self.kit, self.width, HEIGHT, self.paper)
        return CardArt(cut_out(design, 14), "back")


def _draw_mark(card: np.ndarray, suit: int, x: float, y: float, radius: float, ink: Colour) -> None:
    """A dot, a square, a triangle or a star."""
    points = (24, 4, 3, 10)[suit]
    turn = np.arange(points) * 2 * np.pi / points + (np.pi / 4 if suit == 1 else 0)
    reach = radius * (np.resize([1.2, 0.5], points) if suit == 3 else 1)
    corners = np.stack([x + reach * np.sin(turn), y - reach * np.cos(turn)], 1)
    cv2.fillPoly(card, [np.round(corners).astype(np.int32)], ink, cv2.LINE_AA)
