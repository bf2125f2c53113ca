"""A picture with its time. Nothing below `io` reads a clock."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Frame:
    t: float  # seconds since the camera or recording started
    image: np.ndarray  # BGR, 8 bits, upright
