"""The backs of bought cards."""

import cv2
import numpy as np

from datasets.art import published_deck
from datasets.art.kit import Kit
from datasets.art.paint import Colour, Rng, any_colour, blank, lettering, pick, sized, stamp
from datasets.art.suits import suit_sign
from datasets.art.table_top import pattern, texture_patch


def back_design(rng: Rng, kit: Kit, width: int, height: int, paper: Colour) -> np.ndarray:
    published = published_deck.picture(pick(rng, kit.decks), "back") if kit.decks else None
    if published is not None and rng.random() < 0.35:
        return np.ascontiguousarray(sized(published, width, height)[..., rng.permutation(3)])
    ink = pick(rng, [(50, 40, 185), (140, 60, 30), (35, 35, 35), any_colour(rng, (120, 255), (60, 220))])
    style = rng.random()
    if style < 0.2 and kit.textures:
        design = texture_patch(rng, kit, width, height)
    elif style < 0.35:
        design = blank(width, height, ink)
    else:
        design = pattern(rng, width, height, ink, paper, int(rng.integers(6, 30)))
    _add_emblem(design, rng, kit, ink, paper)
    border = int(rng.integers(8, 20)) if rng.random() < 0.85 else 0
    for inset, shade, thickness in ((border + 3, ink, 5), (0, paper, 2 * border)) if border else ():
        cv2.rectangle(design, (inset, inset), (width - 1 - inset, height - 1 - inset), shade, thickness)
    return design


def _add_emblem(design: np.ndarray, rng: Rng, kit: Kit, ink: Colour, paper: Colour) -> None:
    height, width = design.shape[:2]
    style = rng.random()
    if style < 0.4:
        for y in pick(rng, [(0.5,), (0.3, 0.7)]):
            for ring, radius in enumerate(range(width // 5, 4, -7)):
                cv2.circle(
                    design, (width // 2, int(y * height)), radius, (paper, ink)[ring % 2], -1, cv2.LINE_AA
                )
    elif style < 0.6:
        cv2.ellipse(
            design, (width // 2, height // 2), (width // 3, height // 3), 25, 0, 360, any_colour(rng), -1
        )
        name = lettering(pick(rng, kit.fonts), pick(rng, ["PLAY", "CARDS", "FUN", "Maths", "DUO"]))
        stamp(design, sized(name, width * 0.7, height * 0.2), width / 2, height / 2, any_colour(rng))
    elif style < 0.7:
        sign = sized(suit_sign(int(rng.integers(4)), 2), width * 0.3, width * 0.34)
        stamp(design, sign, width / 2, height / 2, paper)
