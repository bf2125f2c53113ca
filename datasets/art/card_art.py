"""A flat picture of one card, with where its rank is printed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

# Centre x, centre y, width and height, as shares of the card's own width and height.
Patch = tuple[float, float, float, float]


@dataclass(frozen=True)
class CardArt:
    image: np.ndarray  # BGRA
    kind: str  # "standard", "printed", "back" or "novelty"
    rank: str | None = None
    indices: tuple[Patch, ...] = ()  # the rank's glyph in each corner
    letter: str | None = None  # what that glyph is: a French Jack's is V
    essentials: tuple[Patch, ...] = ()  # what must show for a printed card to be read


@dataclass(frozen=True)
class Deck:
    face: Callable[[str, int], CardArt]  # rank, and suit or set from 0 to 3
    back: Callable[[str], CardArt]  # the rank matters where it shows through


def cut_out(picture: np.ndarray, corner_radius: int) -> np.ndarray:
    card = cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)
    card[..., 3] = rounded_mask(picture.shape[1], picture.shape[0], corner_radius)
    return card


@cache
def rounded_mask(width: int, height: int, radius: int) -> np.ndarray:
    mask = np.zeros((height, width), np.uint8)
    mask[radius : height - radius] = mask[:, radius : width - radius] = 255
    for x in (radius, width - 1 - radius):
        for y in (radius, height - 1 - radius):
            cv2.circle(mask, (x, y), radius, 255, -1, cv2.LINE_AA)
    return mask
