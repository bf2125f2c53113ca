"""Picks the font files that could plausibly be on a card."""

from collections.abc import Iterator
from pathlib import Path

from PIL import ImageFont

UNLIKELY = (
    "thin",
    "hairline",
    "math",
    "symbol",
    "d050",
    "z003",
    "initial",
    "libertine_i",
    "biolinum_k",
    "cmunu",
)
MOST_FROM_A_PACKAGE = 14


def usable(package: Path) -> list[Path]:
    files = sorted(_plausible(package))
    slanted = [file for file in files if any(word in file.stem.lower() for word in ("ital", "obli"))]
    upright = [file for file in files if file not in slanted]
    step = max(1, -(-len(upright) // MOST_FROM_A_PACKAGE))
    return upright[::step] + slanted[:1]


def _plausible(package: Path) -> Iterator[Path]:
    for file in package.rglob("*.[ot]tf"):
        if not file.is_symlink() and not any(word in file.stem.lower() for word in UNLIKELY):
            font = ImageFont.truetype(file, 60)
            if _has_distinct_glyphs(font) and _has_lining_digits(font) and _is_dark_on_light(font):
                yield file


def _has_distinct_glyphs(font: ImageFont.FreeTypeFont) -> bool:
    letters = "123456789AJQKVDRBH"
    return len({bytes(font.getmask(letter)) for letter in letters}) == len(letters)


def _has_lining_digits(font: ImageFont.FreeTypeFont) -> bool:
    heights = [font.getbbox(digit)[3] - font.getbbox(digit)[1] for digit in "0123456789"]
    return min(heights) > 0.88 * max(heights)


def _is_dark_on_light(font: ImageFont.FreeTypeFont) -> bool:
    ink = bytes(font.getmask("7"))
    return sum(ink) / len(ink) < 140
