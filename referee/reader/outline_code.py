"""A card's outline as nine numbers that do not depend on which corner is counted first.

A network that predicts corners in order has to jump at some angle, and is wrong near the jump. Written as
complex numbers about their middle, four corners are `a·iᵏ + b·i⁻ᵏ + d·(-1)ᵏ`: a square, a stretch and a
taper. Starting from another corner changes a, b and d, but not a⁴, ab or a²d, so those are what is coded.
The last two numbers are the card's up-and-down direction, squared because either end may be up.
"""

import cmath
import math
from collections.abc import Iterable

import numpy as np

USUAL_RADIUS = 40.0
_TURNS = 1j ** np.arange(4)
_BOOST = 4.0  # stretch and taper are small numbers


def encode(corners: np.ndarray) -> tuple[np.ndarray, float]:
    """Takes corners clockwise from the card's top left. Gives the code, and the card's radius."""
    points = corners[:, 0] + 1j * corners[:, 1]
    square, stretch, taper = (points / _TURNS).mean(), (points * _TURNS).mean(), (points * _TURNS**2).mean()
    radius = abs(square)
    unit, upward = square / radius, _upward(points)
    pairs = unit**4, _BOOST * stretch * unit / radius, _BOOST * taper * unit**2 / radius, upward**2
    return np.array([np.log(radius / USUAL_RADIUS), *np.array(pairs).view(np.float64)]), float(radius)


def decode(code: Iterable[float]) -> list[complex]:
    """Corners about the card's middle, clockwise from its top left or bottom right."""
    size, *pairs = code
    turn, stretch, taper, axis = map(complex, pairs[::2], pairs[1::2])
    radius, unit = USUAL_RADIUS * math.exp(size), cmath.exp(0.25j * cmath.phase(turn))
    stretch, taper = stretch / unit / _BOOST, taper / unit**2 / _BOOST
    points = [radius * (unit * k + stretch / k + taper * k * k) for k in (1, 1j, -1, -1j)]
    ways = points, points[1:] + points[:1]
    return max(ways, key=lambda way: (_upward(way) ** 2 * axis.conjugate()).real)


def _upward(points: np.ndarray | list[complex]) -> complex:
    upward = points[0] + points[1] - points[2] - points[3]
    return complex(upward / max(abs(upward), 1e-9))
