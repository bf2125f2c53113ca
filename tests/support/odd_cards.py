"""Clean pictures of a deck that has flowers to count and no numerals."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from datasets.art.card_art import Deck
from datasets.art.kit import portable_kit
from datasets.art.odd_decks import counting_deck
from datasets.art.paint import blank
from datasets.scenes.stage import Spot, Stage
from referee.ranks import PRINTED


@cache
def flower_deck() -> Deck:
    return counting_deck(np.random.default_rng(1), portable_kit())


def on_cloth(cards: Sequence[np.ndarray]) -> np.ndarray:
    """In rows of five, each a little askew."""
    rng = np.random.default_rng(len(cards))
    stage = Stage(rng, blank(1280, 720, (70, 95, 40)), card_length=170, tilt=0)
    stage.camera = np.array([[170, 0, 640], [0, 170, 360], [0, 0, 1]])
    for number, card in enumerate(cards):
        stage.lay(card, Spot((number % 5 - 2) * 0.95, (number // 5 - 1) * 1.2, rng.normal(0, 3)), number + 1)
    return stage.picture


def one_set(deck: Deck, ranks: Sequence[str] = PRINTED, suit: int = 0) -> np.ndarray:
    return on_cloth([*(deck.face(rank, suit).image for rank in ranks), deck.back(ranks[0]).image])
