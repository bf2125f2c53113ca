"""What goes wrong between the lens and the referee: stalls, outages, broken frames and a lamp's bands."""

import math
import random
from collections.abc import Sequence

import cv2
import numpy as np

from datasets.films.script import Mess, Script

Spell = tuple[float, float]
_FILLS = ((0, 136, 0), (128, 128, 128), None)  # what a decoder puts for lost rows; None smears the last one


class Faults:
    def __init__(self, script: Script, seconds: float, moments: Sequence[float], rng: random.Random) -> None:
        """An outage ends shortly before one of `moments`, so it never hides a whole turn."""
        self._stalls = _spells(rng, seconds, (0.2, 0.6), (0.2, 1.5)) if Mess.STALLS in script.mess else []
        self._black: list[Spell] = []
        if Mess.OUTAGE in script.mess:
            end = rng.choice(moments[1:] or moments) - rng.uniform(0.0, 0.8)
            rng.choice((self._black, self._stalls)).insert(0, (end - 2.4, end))
        broken = _spells(rng, seconds, (0.1, 0.3), (0.8, 3.0)) if Mess.BROKEN_FRAMES in script.mess else []
        self._broken = [(spell, rng.uniform(0.1, 0.8), rng.choice(_FILLS)) for spell in broken]
        self._depth = rng.uniform(0.08, 0.22) if Mess.FLICKER in script.mess else 0.0
        self._bands, self._hertz = rng.uniform(1.5, 6.0), rng.uniform(0.3, 4.5)

    def taken_at(self, t: float) -> float:
        """When the picture that arrives at `t` was taken."""
        return next((start for start, end in self._stalls if start <= t < end), t)

    def spoil(self, picture: np.ndarray, t: float) -> np.ndarray:
        if any(start <= t < end for start, end in self._black):
            return np.zeros_like(picture)
        t, (height, width) = self.taken_at(t), picture.shape[:2]
        if self._depth:
            wave = np.sin(math.tau * (np.linspace(0, self._bands, height) + self._hertz * t))
            light = (255 * (1 - self._depth * (1 - wave))).astype(np.uint8)
            picture = cv2.multiply(
                picture, cv2.resize(cv2.merge([light] * 3), (width, height)), scale=1 / 255
            )
        for (start, end), whole, fill in self._broken:
            if start <= t < end:
                picture, row = picture.copy(), int(whole * height)
                picture[row:] = picture[row] if fill is None else fill
        return picture


def _spells(rng: random.Random, seconds: float, lasting: Spell, apart: Spell) -> list[Spell]:
    """The first begins with the film."""
    spells, t = [], 0.0
    while t < seconds:
        spells.append((t, t := t + rng.uniform(*lasting)))
        t += rng.uniform(*apart)
    return spells
