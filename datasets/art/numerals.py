"""The numbers on number cards, and what tells a 6 from a 9."""

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from datasets.art.card_art import CardArt, Patch
from datasets.art.kit import Kit
from datasets.art.paint import Rng, bolder, lettering, pick, sized
from datasets.art.school_digits import SchoolDigits
from referee.reader.labels import SIX_OR_NINE

HEIGHT = 300  # of a number card
_DOT = 0.085  # its radius, in heights of the numeral


class Numerals:
    """One typeface's numbers, at a size at which 12 fits the card."""

    def __init__(self, rng: Rng, kit: Kit, height: float, room: float, underlined: bool) -> None:
        self.font = pick(rng, kit.fonts)
        self.lettering: Callable[[str], np.ndarray] = partial(lettering, self.font)
        if kit.school_digits and rng.random() < 0.3:
            self.lettering = SchoolDigits(rng).lettering
        self.weight = pick(rng, [0, 0, 0, 2, 4, 7])
        self.stretch = rng.uniform(0.7, 1.15)
        self.height, self.room = height, room
        self.sign = "underline" if underlined else None  # or "dot"
        self.one_size = rng.random() < 0.7 and height < 0.6 * HEIGHT
        self.line_gap, self.line_thickness = rng.uniform(0.05, 0.2), rng.uniform(0.045, 0.13)
        self.line_length = rng.uniform(0.8, 1.3)

    def draw(self, rank: str) -> tuple[np.ndarray, list[Patch]]:
        """The mask, centred on the digits, and each part's offset and size in pixels."""
        digits = bolder(self.lettering(rank), self.weight)
        widest = self.lettering("10") if self.one_size else digits
        height = min(self.height, self.room / self.stretch * widest.shape[0] / widest.shape[1])
        sign = self.sign if rank in ("6", "9") else None
        if sign:
            height = min(height, 0.86 * HEIGHT / (1 + self.line_gap + self.line_thickness))
        if sign == "dot":  # which must not fall off the card
            height = min(height, 1.2 * self.room / (self.stretch * digits.shape[1] / len(digits) + 6 * _DOT))
        digits = sized(digits, height * self.stretch * digits.shape[1] / digits.shape[0], height)
        whole = (0.0, 0.0, float(digits.shape[1]), height)
        if not sign:
            return digits, [whole]
        mask, part = self._underlined(digits, height) if sign == "underline" else _dotted(digits)
        return mask, [whole, part]

    def _underlined(self, digits: np.ndarray, height: float) -> tuple[np.ndarray, Patch]:
        gap, thickness = round(height * self.line_gap), max(4, round(height * self.line_thickness))
        mask = np.pad(digits, ((gap + thickness,) * 2, (digits.shape[1] // 6,) * 2))
        inset = max(0, round((mask.shape[1] - digits.shape[1] * self.line_length) / 2))
        mask[-thickness:, inset : mask.shape[1] - inset] = 255
        return mask, (0, (height + thickness) / 2 + gap, mask.shape[1] - 2 * inset, thickness)

    def art(self, image: np.ndarray, rank: str, x: float, y: float, upright: bool = False) -> CardArt:
        """`upright` says that the rest of the card shows which way up it is."""
        rows, columns = image.shape[:2]
        essentials = tuple(
            ((x + across) / columns, (y + down) / rows, width / columns, height / rows)
            for across, down, width, height in self.draw(rank)[1]
        )
        unmarked = rank in ("6", "9") and not (self.sign or upright)
        return CardArt(image, "printed", SIX_OR_NINE if unmarked else rank, essentials=essentials)


def _dotted(digits: np.ndarray) -> tuple[np.ndarray, Patch]:
    height, width = digits.shape
    radius = max(6, round(_DOT * height))
    mask = np.pad(digits, ((0, 0), (3 * radius,) * 2))
    cv2.circle(mask, (mask.shape[1] - radius - 1, height - radius - 1), radius, 255, -1, cv2.LINE_AA)
    return mask, (width / 2 + 2 * radius, height / 2 - radius, 2 * radius, 2 * radius)
