"""Clean pictures of decks with no numerals: flowers to count, and numbers in words."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from datasets.art.card_art import CardArt, Deck, cut_out
from datasets.art.kit import portable_kit
from datasets.art.odd_decks import counting_deck
from datasets.art.paint import blank, lettering, sized, stamp
from datasets.scenes.stage import Spot, Stage
from referee.ranks import PRINTED

GREEN = 70, 95, 40


@cache
def flower_deck() -> Deck:
    return counting_deck(np.random.default_rng(1), portable_kit())


def word_deck(pictures: bool = False) -> Deck:
    """White cards with one small word, under a few coloured shapes if there are `pictures`."""
    words = [
        "one",
        "two",
        "three",
        "four",
        "five",
        "six",
        "seven",
        "eight",
        "nine",
        "ten",
        "eleven",
        "twelve",
    ]

    def face(rank: str, suit: int) -> CardArt:
        rng, card = np.random.default_rng(int(rank)), blank(250, 350, (232, 236, 236))
        for x, y in rng.integers((30, 30), (160, 170), (3 * pictures, 2)).tolist():
            cv2.rectangle(card, (x, y), (x + 60, y + 60), rng.integers(0, 220, 3).tolist(), -1)
        word = lettering(portable_kit().fonts[0], words[int(rank) - 1])
        word = sized(word, 32 * len(words[int(rank) - 1]), 44)
        stamp(card, word, 125, 290 if pictures else 175, (40, 40, 190))
        return CardArt(cut_out(card, 12), "novelty", rank)

    back = cv2.rectangle(blank(250, 350, (232, 236, 236)), (14, 14), (235, 335), (150, 90, 30), -1)
    return Deck(face, lambda _rank: CardArt(cut_out(back, 12), "back"))


def on_cloth(cards: Sequence[np.ndarray], cloth: tuple[int, int, int] = GREEN) -> np.ndarray:
    """In rows of five, each a little askew."""
    rng = np.random.default_rng(len(cards))
    stage = Stage(rng, blank(1280, 720, cloth), card_length=170, tilt=0)
    stage.camera = np.array([[170, 0, 640], [0, 170, 360], [0, 0, 1]])
    for number, card in enumerate(cards):
        stage.lay(card, Spot((number % 5 - 2) * 0.95, (number // 5 - 1) * 1.2, rng.normal(0, 3)), number + 1)
    return stage.picture


def one_set(deck: Deck, ranks: Sequence[str] = PRINTED, cloth: tuple[int, int, int] = GREEN) -> np.ndarray:
    return on_cloth([*(deck.face(rank, 0).image for rank in ranks), deck.back(ranks[0]).image], cloth)
