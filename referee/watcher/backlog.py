"""Glances that wait to be read. On a slow device a reading blinds the referee, so its moment matters."""

import sys
from collections import deque
from itertools import islice
from statistics import fmean

import numpy as np

from referee.watcher.motion import differing_cells, grown
from referee.watcher.stabiliser import Glance

_SLOW_S, _BLIND_S = 0.1, 0.5  # the mean time lost to a reading on a slow device, and the most that counts
_REST_S, _LONG_REST_S = 0.25, 1.0
_MOST_LAG_S = 2.5
# WebAssembly never gives memory back, so in a tab one burst would stay for good.
_MOST_BYTES = 20_000_000 if sys.platform == "emscripten" else 48_000_000
_GLANCES_BETWEEN = 3  # readings, while something moves: enough to see what has come to rest


class Backlog:
    """It goes by the frames' own times and by no clock, so a recording gives the same events every time."""

    def __init__(self) -> None:
        self.glances: deque[Glance] = deque()
        self.slow, self.newest_t = False, -np.inf
        self._since_reading, self._frame_s = _GLANCES_BETWEEN, 0.1
        self._lost_s, self._read_at = deque([0.0] * 8, maxlen=8), deque([-np.inf] * 2, maxlen=2)

    def add(self, glance: Glance) -> None:
        late = min(glance.t - self.newest_t - self._frame_s, _BLIND_S)
        if self._since_reading:
            self._frame_s += late / 10
        else:
            self._lost_s.append(late)
        self.slow, self.newest_t = fmean(self._lost_s) > _SLOW_S, glance.t
        self._since_reading += 1
        self.glances.append(glance)
        kept = [(each, each.image.nbytes) for each in self.glances if each.image is not None]
        if sum(size for _, size in kept) > _MOST_BYTES:
            max((each for each, _ in reversed(kept)), key=lambda each: each.moving.sum()).image = None

    def note_reading(self, glance: Glance) -> None:
        self._since_reading = 0
        self._read_at.append(glance.t)

    def is_due(self) -> bool:
        """The best time for a slow reading is just after a calm table has been caught."""
        if not (self.glances and self._since_reading):
            return False
        overdue = self.newest_t - self.glances[0].t > _MOST_LAG_S and self._since_reading >= _GLANCES_BETWEEN
        return not self.slow or overdue or self.glances[-1].calm

    def best_for(self, glance: Glance, rest_s: np.ndarray) -> np.ndarray | None:
        """The cells that no waiting glance shows better than this one. None if there is no need to choose."""
        if glance.calm or not self.slow:
            return None
        last_chance = grown(np.any([each.moving for each in (glance, *islice(self.glances, 2))], 0), 4)
        last_chance &= rest_s > _REST_S
        if calm := next((each for each in self.glances if each.calm), None):
            return last_chance & differing_cells(calm.grey, glance.grey)
        return last_chance | (rest_s > _LONG_REST_S) & (glance.t - self._read_at[0] > _LONG_REST_S)
