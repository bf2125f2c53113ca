"""Turns 8-bit pictures into what the networks take. Training uses the same steps."""

import cv2
import numpy as np

_MOST_GAIN = 5.0


def brightened(image: np.ndarray) -> np.ndarray:
    """Brings the brightest things in a dim picture, which are usually the cards, up to white."""
    sample = image[::6, ::6].ravel()
    place = sample.size * 199 // 200
    brightest = float(np.partition(sample, place)[place])
    return cv2.convertScaleAbs(image, alpha=min(_MOST_GAIN, 240 / max(brightest, 1)))


def finder_input(image: np.ndarray) -> np.ndarray:
    """Channels first, from -1 to 1."""
    planes = np.array(cv2.split(image), np.float32)
    planes *= 1 / 128
    planes -= 1
    return planes


def crop_input(crops: list[np.ndarray]) -> np.ndarray:
    """Evens out light and colour cast. Some contrast is kept, as it tells ink from show-through."""
    batch = np.empty((len(crops), *crops[0].shape), np.float32)
    for evened, crop in zip(batch, crops, strict=True):
        mean, spread = cv2.meanStdDev(crop)
        light = float(mean.mean())
        gain = 1 / (0.6 * float(spread.mean()) + 0.12 * light + 2)
        mix = np.hstack([np.eye(3), -0.7 * mean - 0.3 * light]) * gain
        evened[:] = cv2.transform(crop.astype(np.float32), mix)
    return batch.transpose(0, 3, 1, 2)
