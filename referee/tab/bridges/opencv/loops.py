"""Calls to the loops of `static/imaging.js`, which work on the arrays in place."""

from functools import cache
from typing import Any

import _imaging
import numpy as np

Array = np.ndarray
Size = tuple[int, int]
dense = np.ascontiguousarray


@cache
def _loop_named(name: str) -> Any:
    return getattr(_imaging, name)


def loop(name: str, arrays: tuple[Array, ...], *numbers: float) -> Any:
    return _loop_named(name)(len(arrays), *map(id, arrays), *map(float, numbers))


def in_rows(image: Array) -> Array:
    """A part of a larger picture need not be copied."""
    return image if image.strides[0] > 0 and image[0].flags.c_contiguous else dense(image)
