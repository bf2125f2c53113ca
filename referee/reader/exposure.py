"""Turns 8-bit pictures into what the networks take. Training uses the same steps."""

import cv2
import numpy as np

_MOST_GAIN = 5.0


def brightened(image: np.ndarray) -> np.ndarray:
    """Brings the brightest things in a dim picture, which are usually the cards, up to white."""
    sample = image[::6, ::6].ravel()
    brightest = int(np.bincount(sample).cumsum().searchsorted(sample.size * 199 // 200, "right"))
    return cv2.convertScaleAbs(image, alpha=min(_MOST_GAIN, 240 / max(brightest, 1)))


def finder_input(image: np.ndarray) -> np.ndarray:
    """Channels first, from -1 to 1."""
    planes = np.array(cv2.split(image), np.float32)
    planes *= 1 / 128
    planes -= 1
    return planes


def crop_input(crops: list[np.ndarray]) -> np.ndarray:
    """Evens out light and colour cast. Some contrast is kept, as it tells ink from show-through."""
    batch = np.array([crop.transpose(2, 0, 1) for crop in crops], np.float32)
    planes = batch.reshape(len(crops), 3, -1)
    mean = planes.sum(2, keepdims=True) / planes.shape[2]
    planes -= mean
    spread = np.sqrt(np.einsum("ncp,ncp->nc", planes, planes) / planes.shape[2]).sum(1)[:, None, None] / 3
    light = mean.sum(1, keepdims=True) / 3
    planes += 0.3 * (mean - light)
    planes *= 1 / (0.6 * spread + 0.12 * light + 2)
    return batch
