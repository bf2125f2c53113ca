"""Faults of the picture itself, which must not pass for something happening on the table."""

import cv2
import numpy as np

from referee.watcher.motion import CELL, grey, median

_BLACK = 6
_VISIBLE = 0.02  # bands that change the light by a smaller share are left alone
_KEPT = 0.98  # of a correction from one look to the next, so that a mistaken one fades


def is_black(thumb: np.ndarray) -> bool:
    return bool(thumb[::CELL].max() < _BLACK)


def filled_in(*thumbs: np.ndarray) -> list[bool]:
    """For each of two thumbnails, whether lines that differ are flat. Decoders fill lost data with green."""
    samples = [thumb[::CELL, ::CELL].copy() for thumb in thumbs]
    differs = grey(cv2.absdiff(*samples)) > _BLACK
    for axis in 0, 1:
        if (lines := differs.sum(1 - axis) > 0.9 * differs.shape[1 - axis]).sum() > 1:
            parts = (sample.swapaxes(0, axis)[lines] for sample in samples)
            # Black bars and a burnt-out white table are flat too.
            return [((np.ptp(p, 1).max(1) < 4) & (abs(p[:, 0, 1] - 130.0) < 100)).sum() > 1 for p in parts]
    return [False, False]


class LampBands:
    """A rolling shutter turns a lamp's flicker into bands, across the picture or down a turned one."""

    def __init__(self) -> None:
        self._last: np.ndarray | None = None  # the light in each cell of the last picture, evened out

    def evened(self, thumb: np.ndarray) -> np.ndarray:
        """Lights each line as it was in the last picture."""
        light = grey(thumb[CELL // 2 :: CELL, CELL // 2 :: CELL]) + np.float32(2)
        last, self._last = self._last, light
        if last is None or np.count_nonzero(abs(last - light) > 1 + _VISIBLE * light) < 0.4 * light.size:
            return thumb
        for axis in 0, 1:
            if (gain := _line_gains((last / light).swapaxes(0, axis))) is not None:
                gain = gain[:, None].swapaxes(0, axis)
                self._last = light * gain**_KEPT
                gains = cv2.resize(gain, thumb.shape[1::-1], interpolation=cv2.INTER_CUBIC)
                return cv2.convertScaleAbs(thumb * gains[..., None])
        return thumb


def _line_gains(ratios: np.ndarray) -> np.ndarray | None:
    """A band changes all of a line alike, which an arm or a moved camera does not. None without bands."""
    ranked = np.sort(ratios[:, ::2])
    low, gain, high = (ranked[:, ranked.shape[1] * tenths // 10] for tenths in (3, 5, 7))
    gain, alike = gain / median(gain), high - low < 0.05 * gain
    if (alike & (abs(gain - 1) > _VISIBLE)).mean() < 0.4:
        return None
    lines = np.arange(len(gain))
    return np.interp(lines, lines[alike], gain[alike]).clip(0.5, 2).astype(np.float32)
