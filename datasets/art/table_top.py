"""What cards are laid on: wood, cloth, stone, plain and patterned."""

from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from datasets.art.kit import Kit
from datasets.art.paint import (
    Colour,
    Rng,
    any_colour,
    blank,
    clouds,
    colour,
    log_uniform,
    pick,
    shaded,
    sized,
    stamp,
)
from datasets.art.suits import suit_sign


def table_top(rng: Rng, kit: Kit, width: int, height: int) -> np.ndarray:
    style = rng.random()
    if kit.textures and style < 0.5:
        return texture_patch(rng, kit, width, height)
    style = rng.random()
    if style < 0.3:
        return wood(rng, width, height)
    if style < 0.5:
        return pattern(
            rng, width, height, any_colour(rng), any_colour(rng, (0, 90)), int(rng.integers(12, 120))
        )
    white, dark = any_colour(rng, (0, 22), (195, 252)), any_colour(rng, (0, 200), (8, 70))
    plain = blank(width, height, pick(rng, [white, white, dark, any_colour(rng)]))
    grain = clouds(rng, width // 2, height // 2, int(log_uniform(rng, 8, width / 2)))
    return shaded(plain, 1 + grain * log_uniform(rng, 0.005, 0.12))


def wood(rng: Rng, width: int, height: int) -> np.ndarray:
    red = rng.uniform(60, 235)
    boards = blank(width, height, colour(red * rng.uniform(0.3, 0.62), red * rng.uniform(0.62, 0.82), red))
    size = width // 2, height // 2
    rings = np.sin(clouds(rng, *size, 3, 7) * rng.uniform(3, 14))
    light = 1 + (rings * 0.6 + clouds(rng, *size, 9, size[1] // 2)) * rng.uniform(0.02, 0.16)
    if rng.random() < 0.4:
        light[:: int(rng.integers(30, 120))] *= 0.45
    return shaded(boards, light)


def pattern(rng: Rng, width: int, height: int, ink: Colour, ground: Colour, step: int) -> np.ndarray:
    """Checks, stripes, dots, a lattice or pips, repeating every `step` pixels."""
    tile, half, line = blank(step, step, ground), step // 2, max(1, int(step * rng.uniform(0.05, 0.3)))
    style = rng.integers(6)
    if style == 0:
        tile[:half, :half] = tile[half:, half:] = ink
    elif style == 1:
        tile[:line] = tile[:, :line] = ink
    elif style == 2:
        tile[:half] = ink
    elif style == 3:
        cv2.circle(tile, (half, half), line + 1, ink, pick(rng, [-1, -1, 2]), cv2.LINE_AA)
    elif style == 4:
        cv2.line(tile, (0, 0), (step, step), ink, line, cv2.LINE_AA)
        cv2.line(tile, (0, step), (step, 0), ink, line, cv2.LINE_AA)
    else:
        stamp(tile, sized(suit_sign(int(rng.integers(4)), 2), step * 0.6, step * 0.7), half, half, ink)
    return np.ascontiguousarray(np.tile(tile, (height // step + 1, width // step + 1, 1))[:height, :width])


def texture_patch(rng: Rng, kit: Kit, width: int, height: int) -> np.ndarray:
    texture = _texture(pick(rng, kit.textures))
    zoom = log_uniform(rng, 0.6, 2.2) * max(1, max(width, height) / 700)
    view = cv2.getRotationMatrix2D(tuple(rng.uniform(0, 200, 2)), rng.uniform(0, 360), zoom)
    patch = cv2.warpAffine(texture, view, (width, height), borderMode=cv2.BORDER_REFLECT)
    return cv2.transform(patch, np.diag(log_uniform(rng, 0.7, 1.9) * rng.uniform(0.85, 1.15, 3)))


@lru_cache(maxsize=2000)
def _texture(file: Path) -> np.ndarray:
    return np.asarray(cv2.imread(str(file)))
