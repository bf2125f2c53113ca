"""Decks made to beat the shipped reader, on which learning a deck is measured. Nothing trains on them."""

import math
from collections.abc import Callable
from functools import cache

import cv2
import numpy as np

from datasets.art.backs import back_design
from datasets.art.card_art import CardArt, Deck, cut_out
from datasets.art.kit import Kit
from datasets.art.paint import Colour, Rng, any_colour, blank, lettering, paper_colour, pick, sized, stamp
from referee.ranks import STANDARD

WIDTH, HEIGHT = 250, 350
ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII")
# The points that a pen passes through for each digit, each as two hexadecimal figures: across, then down.
PEN_PATHS = {
    "0": "80 23 1a 7f ea d3 70",
    "1": "80 87 8f",
    "2": "23 70 d3 98 1f 7f ff",
    "3": "21 90 c4 67 67 da 9f 1e",
    "4": "60 35 1a 1a fa fa b9 b3 b3 bf",
    "5": "e0 30 30 27 27 96 ea 9f 1e",
    "6": "b0 45 1b 7f dc 98 2b",
    "7": "10 f0 f0 97 5f",
    "8": "c2 70 23 88 dc 7f 2c 88 c2",
    "9": "d3 70 13 67 d3 d3 ca af",
}


def marker_deck(rng: Rng, kit: Kit) -> Deck:
    """Numbers written by a small child: no two alike, leaning, often back to front, and scribbled around."""
    seed, paper = int(rng.integers(2**31)), paper_colour(rng)
    inks = [any_colour(rng, (170, 255), (70, 200)) for _ in range(4)]

    def face(rank: str, suit: int) -> CardArt:
        rng, card = np.random.default_rng([seed, int(rank), suit]), blank(WIDTH, HEIGHT, paper)
        for _ in range(rng.integers(2, 5)):
            scribble = rng.uniform((30, 30), (WIDTH - 30, HEIGHT - 30)) + rng.normal(0, 26, (9, 2))
            _draw_stroke(card, scribble, any_colour(rng, (90, 220), (170, 255)), 5)
        middle = rng.normal((WIDTH / 2, HEIGHT / 2), (10, 30))
        for place, digit in enumerate(rank):
            points = (
                np.array([[int(figure, 16) for figure in p] for p in PEN_PATHS[digit].split()]) / 15 - 0.5
            )
            points += rng.normal(0, 0.07, points.shape)
            points[:, 0] *= -1 if rng.random() < 0.3 else 1
            points = points * (rng.uniform(90, 130) / len(rank) ** 0.7, rng.uniform(110, 190))
            points[:, 0] += rng.normal(0, 0.2) * points[:, 1] + 85 * (place - (len(rank) - 1) / 2)
            _draw_stroke(card, middle + points + (0, rng.normal(0, 14)), inks[suit], 9)
        return CardArt(cut_out(card, 0), "novelty", rank)

    return Deck(cache(face), lambda _rank: CardArt(cut_out(blank(WIDTH, HEIGHT, paper), 0), "back"))


def counting_deck(rng: Rng, kit: Kit) -> Deck:
    """No numerals, only flowers to count. Each card is the one before with one more flower."""
    paper, back = any_colour(rng, (10, 60), (235, 255)), _back(rng, kit)
    beds = [(x, y) for x in (58, 125, 192) for y in (58, 136, 214, 292)]
    places = [rng.permutation(beds) + rng.integers(-7, 8, (12, 2)) for _ in range(4)]
    petals = [any_colour(rng, (170, 255), (110, 220)) for _ in range(4)]

    def face(rank: str, suit: int) -> CardArt:
        card = blank(WIDTH, HEIGHT, paper)
        for x, y in places[suit][: int(rank)].tolist():
            for turn in np.linspace(0, math.tau, 4 + suit, endpoint=False):
                petal = round(x + 16 * math.sin(turn)), round(y + 16 * math.cos(turn))
                cv2.circle(card, petal, 11, petals[suit], -1, cv2.LINE_AA)
            cv2.circle(card, (x, y), 8, (40, 200, 250), -1, cv2.LINE_AA)
        return CardArt(cut_out(card, 16), "novelty", rank)

    return Deck(cache(face), lambda _rank: back)


def roman_deck(rng: Rng, kit: Kit) -> Deck:
    """Ace to King as gold Roman numerals on a dark face, under a picture that a whole suit shares."""
    font, back, gold = pick(rng, kit.fonts), _back(rng, kit), (110, 205, 240)
    grounds = [blank(WIDTH, HEIGHT, any_colour(rng, (120, 255), (45, 110))) for _ in range(4)]
    for ground in grounds:
        for _ in range(7):
            shape = rng.integers((40, 35), (WIDTH - 40, 205), (3, 2)).astype(np.int32)
            cv2.fillPoly(ground, [shape], any_colour(rng, (60, 200), (130, 255)), cv2.LINE_AA)
        cv2.rectangle(ground, (0, 0), (WIDTH - 1, HEIGHT - 1), (240, 245, 245), 20)

    def face(rank: str, suit: int) -> CardArt:
        card, numeral = grounds[suit].copy(), lettering(font, ROMAN[STANDARD.index(rank)])
        stamp(card, sized(numeral, min(190, 64 * numeral.shape[1] / len(numeral)), 64), WIDTH / 2, 270, gold)
        return CardArt(cut_out(card, 14), "novelty", rank)

    return Deck(cache(face), lambda _rank: back)


# Each with the kind of ranks that it has.
ODD_DECKS: dict[str, tuple[str, Callable[[Rng, Kit], Deck]]] = {
    "marker": ("printed", marker_deck),
    "counting": ("printed", counting_deck),
    "roman": ("standard", roman_deck),
}


def _back(rng: Rng, kit: Kit) -> CardArt:
    return CardArt(cut_out(back_design(rng, kit, WIDTH, HEIGHT, paper_colour(rng)), 14), "back")


def _draw_stroke(card: np.ndarray, points: np.ndarray, ink: Colour, thickness: int) -> None:
    """Cuts the corners off the path, again and again, until it is a curve."""
    for _ in range(3):
        cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], 1)
        points = np.vstack([points[:1], cuts.reshape(-1, 2), points[-1:]])
    cv2.polylines(card, [points.round().astype(np.int32)], False, ink, thickness, cv2.LINE_AA)
