"""Hard negatives: things that bear a digit but are no card, and cards that bear no number."""

import cv2
import numpy as np

from datasets.art.card_art import CardArt, cut_out
from datasets.art.kit import Kit
from datasets.art.paint import Rng, any_colour, blank, colour, lettering, pick, sized, stamp, words
from datasets.art.shop_cards import TileDesign, draw_counters, ground_and_ink
from datasets.art.suits import suit_sign
from datasets.scenes.clutter import Thing


def any_lookalike(rng: Rng, kit: Kit) -> Thing:
    return pick(rng, [keyboard, keyboard, _large_print, _large_print, token])(rng, kit)


def numberless_card(rng: Rng, kit: Kit) -> CardArt:
    """A word, a letter, things to count or an emblem, on a card or a tile."""
    ground, ink = ground_and_ink(rng)
    card, y = blank(int(rng.integers(190, 260)), 300, ground), 150.0
    if rng.random() < 0.3:
        tile = TileDesign(rng, kit)
        card, y, ink = tile.ground, tile.y, pick(rng, tile.inks)
    x, style = card.shape[1] / 2, rng.random()
    if style < 0.2:
        draw_counters(card, rng, int(rng.integers(1, 13)), (x, 150, 1.6 * x, 220), ink)
    elif style < 0.55:
        text = pick(rng, [words(rng, 1), words(rng, 1), pick(rng, "AFHKPQRTWY")])
        mask = lettering(pick(rng, kit.fonts), text, 64)
        scale = min(1.6 * x / mask.shape[1], rng.uniform(60, 130) / mask.shape[0])
        stamp(card, sized(mask, scale * mask.shape[1], scale * mask.shape[0]), x, y, ink)
    else:
        size = rng.uniform(80, 160)
        stamp(card, sized(_emblem(rng), size, size * rng.uniform(0.8, 1.2)), x, y, ink)
    if rng.random() < 0.25:
        sign = sized(suit_sign(int(rng.integers(4)), 2), 36, 42)
        stamp(card, sign, 34, 38, ink)
        stamp(card, sign[::-1], 2 * x - 34, 262, ink)
    return CardArt(cut_out(card, pick(rng, [0, 14])), "novelty")


def _emblem(rng: Rng) -> np.ndarray:
    """A symmetrical shape, such as a crown, a star or a face."""
    half = np.zeros((128, 64), np.uint8)
    if rng.random() < 0.35:
        cv2.circle(half, (64, 64), 58, 255, int(rng.integers(4, 11)))
        cv2.circle(half, (42, 48), int(rng.integers(6, 14)), 255, -1)
        cv2.ellipse(half, (64, 76), (30, 20), 0, 0, 180, 255, int(rng.integers(5, 12)))
    else:
        rim = np.c_[rng.integers(0, 60, 7), np.sort(rng.integers(0, 128, 7))]
        cv2.fillPoly(half, [np.array([*rim, (64, 120), (64, rng.integers(50))], np.int32)], 255)
    return np.hstack([half, half[:, ::-1]])


def keyboard(rng: Rng, kit: Kit) -> Thing:
    """A keyboard, calculator or remote control, near enough for a key to be the size of a card."""
    level, font = pick(rng, [rng.uniform(190, 250), rng.uniform(15, 70)]), pick(rng, kit.fonts)
    key, ink = colour(*[level] * 3), colour(*[rng.uniform(20, 110) if level > 128 else 225] * 3)
    columns, rows, gap = pick(rng, [4, 5, 9]), int(rng.integers(4, 6)), int(rng.integers(5, 16))
    board = blank(columns * 64 + 24, rows * 64 + 24, any_colour(rng, (0, 30)))
    cap, size = cut_out(blank(64 - gap, 64 - gap, key), int(rng.integers(2, 10))), rng.uniform(11, 36)
    shift, legends = pick(rng, [(0, 0), (0, 0), (-10, -10), (0, 10)]), "1234567890" * 2 + "+-=/QWERTYASDF"
    for column, row in np.ndindex(columns, rows):
        x, y = 44 + 64 * column + (columns > 5) * 20 * (row % 3 - 1), 44 + 64 * row
        stamp(board, cap[..., 3], x, y, key)
        legend = lettering(font, pick(rng, legends))
        scale = size / max(legend.shape)
        stamp(
            board,
            sized(legend, scale * legend.shape[1], scale * len(legend)),
            x + shift[0],
            y + shift[1],
            ink,
        )
    return cut_out(board, 12), rows * rng.uniform(0.3, 0.8)


def _large_print(rng: Rng, kit: Kit) -> Thing:
    """Letters and digits on the cloth itself."""
    text = pick(rng, [words(rng, 1).upper(), words(rng, 2), words(rng, 1), str(rng.integers(13))])
    mask = lettering(pick(rng, kit.fonts), text, 64)
    ink = pick(rng, [any_colour(rng), (240, 240, 240), (30, 30, 30)])
    return np.dstack([blank(mask.shape[1], len(mask), ink), mask]), rng.uniform(0.2, 0.7)


def token(rng: Rng, kit: Kit) -> Thing:
    """A poker chip, a bottle top or a coaster."""
    ground, ink = ground_and_ink(rng)
    disc, mask = (
        blank(128, 128, ground),
        lettering(pick(rng, kit.fonts), pick(rng, [*"125ABCDGS", "10", "25"])),
    )
    scale = rng.uniform(40, 75) / max(mask.shape)
    stamp(disc, sized(mask, scale * mask.shape[1], scale * len(mask)), 64, 64, ink)
    cv2.circle(disc, (64, 64), 56, pick(rng, [ground, ink]), int(rng.integers(2, 10)), cv2.LINE_AA)
    return cut_out(disc, 63), rng.uniform(0.4, 1.1)
