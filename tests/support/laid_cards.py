"""Card art laid on a plain table, and what the reader names there."""

import numpy as np

from datasets.art.paint import blank
from datasets.scenes.stage import THING, Spot, Stage
from referee.reader.reader import CardReader


def laid(*cards, length=190, table=(60, 90, 40), cover=None):
    """A clean overhead picture of (art, x, y, turn), placed in card lengths."""
    stage = Stage(np.random.default_rng(1), blank(1280, 720, table), length, tilt=0)
    for number, (art, *spot) in enumerate(cards):
        stage.lay(art.image, Spot(*spot), number + 1)
    if cover:
        stage.lay(np.full((20, 60, 4), (110, 140, 200, 255), np.uint8), Spot(*cover), THING, 0.26)
    return stage.picture


def named(picture, deck="standard", **options):
    return sorted(card.rank for card in CardReader(deck).read(picture, **options).cards if card.rank)
