"""Small drawing tools that every kind of picture here shares. A mask is 8-bit ink coverage."""

import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from PIL import ImageFont

Rng = np.random.Generator
Colour = tuple[int, int, int]
Item = TypeVar("Item")
GLYPH_SIZE = 128


def pick(rng: Rng, items: Sequence[Item]) -> Item:
    return items[int(rng.integers(len(items)))]


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def colour(blue: float, green: float, red: float) -> Colour:
    return int(min(255, max(0, blue))), int(min(255, max(0, green))), int(min(255, max(0, red)))


def any_colour(
    rng: Rng, saturation: tuple[int, int] = (0, 255), value: tuple[int, int] = (15, 255)
) -> Colour:
    hsv = np.array([[[rng.integers(180), rng.integers(*saturation), rng.integers(*value)]]], np.uint8)
    return colour(*cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0])


def paper_colour(rng: Rng) -> Colour:
    white, cream = rng.uniform(232, 252), rng.exponential(5)
    return colour(white - 2 * cream, white - cream / 2, white)


def blank(width: int, height: int, fill: Colour) -> np.ndarray:
    picture = np.empty((height, width, 3), np.uint8)
    return cv2.rectangle(picture, (0, 0), (width, height), fill, -1)


def sized(picture: np.ndarray, width: float, height: float) -> np.ndarray:
    size = max(1, round(width)), max(1, round(height))
    while picture.shape[1] > 2 * size[0] and picture.shape[0] > 2 * size[1]:
        picture = cv2.pyrDown(picture)
    return cv2.resize(picture, size)


def trimmed(mask: np.ndarray) -> np.ndarray:
    x, y, width, height = cv2.boundingRect((mask > 40).astype(np.uint8))
    return mask[y : y + height, x : x + width] if width else np.zeros((2, 2), np.uint8)


@lru_cache(maxsize=1024)
def _font(file: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)


@lru_cache(maxsize=30_000)
def lettering(font: Path, text: str, size: int = GLYPH_SIZE) -> np.ndarray:
    mask = _font(font, size).getmask(text)
    return trimmed(np.frombuffer(bytes(mask), np.uint8).reshape(mask.size[::-1]))


def bolder(mask: np.ndarray, pixels: int) -> np.ndarray:
    """A negative amount thins the strokes, unless that would break them."""
    if pixels == 0:
        return mask
    kernel = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (abs(pixels) + 1,) * 2)
    padded = np.pad(mask, abs(pixels))
    if pixels > 0:
        return trimmed(cv2.dilate(padded, kernel))
    thinned = cv2.erode(padded, kernel)
    regrown = cv2.dilate(thinned, kernel)
    return (
        trimmed(thinned) if regrown.sum() > 0.95 * mask.sum() and thinned.sum() > 0.55 * mask.sum() else mask
    )


def side_by_side(left: np.ndarray, right: np.ndarray, gap: int) -> np.ndarray:
    left = sized(left, left.shape[1], right.shape[0])
    return np.hstack([left, np.zeros((right.shape[0], gap), np.uint8), right])


def stamp(picture: np.ndarray, mask: np.ndarray, x: float, y: float, ink: Colour | np.ndarray) -> None:
    """Inks `mask` centred on x, y. The ink is a colour, or a picture of the mask's size."""
    height, width = mask.shape
    left, top = round(x - width / 2), round(y - height / 2)
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = min(left + width, picture.shape[1]), min(top + height, picture.shape[0])
    if x0 >= x1 or y0 >= y1:
        return
    part = np.s_[y0 - top : y1 - top, x0 - left : x1 - left]
    cover = mask[part].astype(np.float32) / 255
    over = ink[part] if isinstance(ink, np.ndarray) else blank(x1 - x0, y1 - y0, ink)
    picture[y0:y1, x0:x1] = cv2.blendLinear(over, picture[y0:y1, x0:x1], cover, 1 - cover)


def stamp_both_ways(picture: np.ndarray, mask: np.ndarray, x: float, y: float, ink: Colour) -> None:
    """Inks it again as it would be after a half turn of the picture."""
    stamp(picture, mask, x, y, ink)
    stamp(picture, mask[::-1, ::-1], picture.shape[1] - x, picture.shape[0] - y, ink)


def clouds(rng: Rng, width: int, height: int, across: int, down: int | None = None) -> np.ndarray:
    """Smooth noise around 0, with about `across` by `down` bumps."""
    coarse = rng.standard_normal((down or across, across), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def shaded(picture: np.ndarray, light: np.ndarray) -> np.ndarray:
    """Multiplies by a map of any size in which 1 leaves the picture as it is."""
    levels = cv2.resize(np.clip(light * 128, 0, 255).astype(np.uint8), picture.shape[1::-1])
    if levels.ndim == 2:
        levels = cv2.cvtColor(levels, cv2.COLOR_GRAY2BGR)
    return cv2.multiply(picture, levels, scale=1 / 128)


def words(rng: Rng, count: int) -> str:
    def word() -> str:
        if rng.random() < 0.25:
            return f"{rng.integers(13)}{pick(rng, ['x', '+', ' x ', '-', '/'])}{rng.integers(13)}"
        letters = "".join(pick(rng, "aabcdeeefghiijklmnoopqrssttuvwy") for _ in range(rng.integers(2, 8)))
        return pick(rng, [letters, letters, letters.title(), letters.upper()])

    return " ".join(word() for _ in range(count))


def write(picture: np.ndarray, rng: Rng, font: Path, x: float, y: float, height: float, ink: Colour) -> None:
    """A line of nonsense. There are few distinct lines, so that they come from the cache."""
    line = lettering(font, words(np.random.default_rng(rng.integers(12)), 3), 28)
    stamp(picture, sized(line, line.shape[1] * height / line.shape[0], height), x, y, ink)
