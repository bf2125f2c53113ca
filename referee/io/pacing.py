"""Which frames are worth a look, and when."""

import time
from collections.abc import Iterable, Iterator
from itertools import pairwise

from referee.io.frame import Frame

LOOKS_PER_SECOND = 10
_SLACK = 0.8  # so that a frame which comes a little early is not passed over
MOST_LOOKS_PER_SECOND = LOOKS_PER_SECOND / _SLACK


class Pacer:
    """Picks about `per_second` frames a second.

    It goes by the gap since its last pick, in whole milliseconds, so replaying a recording of its picks
    picks every one of them again.
    """

    def __init__(self, per_second: float = LOOKS_PER_SECOND) -> None:
        self._gap = round(1000 * _SLACK / per_second)
        self._last = -self._gap

    def picks(self, t: float) -> bool:
        now = round(t * 1000)
        if now - self._last < self._gap:
            return False
        self._last = now
        return True


def frame_rate(times: Iterable[float]) -> float | None:
    """Frames a second, leaving pauses out. None without two frames."""
    gaps = [later - earlier for earlier, later in pairwise(times) if later > earlier]
    if not gaps:
        return None
    median = sorted(gaps)[(len(gaps) - 1) // 2]
    usual = [gap for gap in gaps if gap < 3 * median]
    return len(usual) / sum(usual)


def in_real_time(frames: Iterable[Frame], start: float = 0.0) -> Iterator[Frame]:
    """Hold each frame of a recording back until its time, so that people can watch."""
    origin = time.monotonic() - start
    for frame in frames:
        late = time.monotonic() - origin - frame.t
        if late < 0:
            time.sleep(-late)
        elif late > 0.5:  # after a pause, go on at the usual speed
            origin += late
        yield frame
