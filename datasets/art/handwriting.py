"""Number cards written by hand."""

from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np

from datasets.art.card_art import CardArt
from datasets.art.kit import Kit
from datasets.art.numerals import HEIGHT
from datasets.art.paint import Rng, any_colour, clouds, pick, side_by_side, sized, stamp, trimmed
from datasets.art.printed_deck import HomeDesign
from datasets.art.school_digits import SchoolDigits
from datasets.art.suits import suit_sign


class WrittenDesign(HomeDesign):
    def __init__(self, rng: Rng, kit: Kit) -> None:
        super().__init__(rng, kit, underlined=True)
        numerals = self.numerals
        numerals.lettering = cache(partial(_written, rng, kit))
        numerals.sign = pick(rng, ["underline"] * 3 + ["dot", None, None])
        numerals.weight, numerals.one_size, numerals.stretch = 0, False, rng.uniform(0.85, 1.15)
        numerals.line_thickness = rng.uniform(0.04, 0.08)
        if rng.random() < 0.5:
            self.inks = [any_colour(rng, (150, 255), (70, 225)) for _ in range(4)]
        self.corner_numbers = self.corner_numbers and bool(numerals.sign)
        self.signs, self.marks = pick(rng, [([], self.marks), ([], []), (self.marks, [])])
        self.ruling = int(rng.integers(20, 36)) if rng.random() < 0.15 else 0
        self.edging = any_colour(rng) if rng.random() < 0.2 else None

    def face(self, rank: str, suit: int) -> CardArt:
        art = super().face(rank, suit)
        card = art.image[..., :3].copy()
        if self.ruling:
            card[:: self.ruling] = np.minimum(card[:: self.ruling], (225, 180, 150))
        for across, down in self.signs:
            sign = sized(suit_sign(suit, 2), 20 + 1.5 * self.mark_size, 24 + 1.7 * self.mark_size)
            x, y = (0.05 + 0.9 * across) * self.width, (0.04 + 0.92 * down) * HEIGHT
            stamp(card, sign if down < 0.5 else sign[::-1], x, y, self.inks[suit])
        if self.edging:
            cv2.rectangle(card, (0, 0), (self.width, HEIGHT), self.edging, 10 + self.border_inset)
        art.image[..., :3] = card
        return art


def _written(rng: Rng, kit: Kit, number: str) -> np.ndarray:
    """The samples are American, so our own strokes add forms such as the crossed 7 and the long-flagged 1."""
    if kit.digits and rng.random() < 0.75:
        level = rng.uniform(85, 175)
        first, *rest = (_enlarged(pick(rng, _samples(kit.digits[int(d)])), level) for d in number)
        return side_by_side(first, rest[0], int(rng.integers(6, 30))) if rest else first
    mask = np.pad(SchoolDigits(rng, pens=(4, 15)).lettering(number), 24)
    rows, columns = mask.shape
    y, x = np.mgrid[:rows, :columns].astype(np.float32)
    lean, wobble = rng.normal(0.05, 0.12), rng.uniform(2, 6)
    x += lean * (y - rows / 2) + wobble * clouds(rng, columns, rows, 4)
    return trimmed(cv2.remap(mask, x, y + wobble * clouds(rng, columns, rows, 4), cv2.INTER_LINEAR))


@cache
def _samples(file: Path) -> list[np.ndarray]:
    return list(np.asarray(cv2.imread(str(file), cv2.IMREAD_GRAYSCALE)).reshape(-1, 28, 28))


def _enlarged(sample: np.ndarray, level: float) -> np.ndarray:
    """A higher `level` gives a finer pen."""
    smooth = cv2.GaussianBlur(cv2.resize(sample, (150, 150), interpolation=cv2.INTER_CUBIC), (0, 0), 2)
    level *= float(np.median(smooth[smooth > 90])) / 200
    return trimmed(np.clip(128 + 5 * (smooth.astype(np.float32) - level), 0, 255).astype(np.uint8))
