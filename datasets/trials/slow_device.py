"""A device on which each look costs several times its CPU time, and frames that arrive meanwhile are gone."""

import time
from collections.abc import Iterable, Iterator

from referee.io.frame import Frame
from referee.runtime.table import Table


class SlowDevice:
    def __init__(self, table: Table, cost: float) -> None:
        self._table, self._cost = table, cost
        self._began: float | None = None  # the CPU time at which the look in progress began
        self._free_at = 0.0

    @property
    def now(self) -> float:
        """The film's time at which the work done so far would have ended."""
        return self._free_at + (0.0 if self._began is None else self._cost * (self._cpu() - self._began))

    def frames(self, arriving: Iterable[Frame]) -> Iterator[Frame]:
        """Like a live camera, it keeps only the newest frame for a referee that is busy."""
        waiting: Frame | None = None
        for frame in arriving:
            if waiting and frame.t > self._free_at:
                yield from self._charged(waiting)
            waiting = frame
        if waiting:
            yield from self._charged(waiting)
        self._began = self._cpu()

    def _charged(self, frame: Frame) -> Iterator[Frame]:
        self._free_at, self._began = max(self._free_at, frame.t), self._cpu()
        yield frame
        self._free_at, self._began = self.now, None

    def _cpu(self) -> float:
        """Of the loop's thread and the table's. Decoding or drawing the film is not the referee's work."""
        return time.thread_time() + self._table.ask(lambda _: time.thread_time())
