"""A slow device, on which the frames that arrive during a reading are gone."""

import tracemalloc

import cv2
import numpy as np
import pytest

from referee.messages.area import EVERYWHERE, Grid, share
from referee.messages.detection import Reading
from referee.watcher.watcher import Watcher
from tests.support.tables import one_turn


class SlowReader:
    """Counts its readings, and loses the next frames."""

    def __init__(self, frames_lost):
        self.frames_lost, self.busy, self.readings = frames_lost, 0, 0

    def read(self, image, region=None, mirrored=None):
        self.busy += self.frames_lost
        self.readings += 1
        return Reading(())

    def watch(self, pictures, again=0):
        """Each observation, with the time of the frame at which it was given."""
        watcher, told = Watcher(self, 1280, 720), []
        watcher.again = again
        for n, picture in enumerate(pictures):
            if self.busy:
                self.busy -= 1
            else:
                told += [(n / 10, seen) for seen in watcher.look(n / 10, picture)]
        return told + [(n / 10, seen) for seen in watcher.catch_up()]


def waving(picture, frames, y=40):
    return (cv2.circle(picture.copy(), (100 + 200 * (n % 5), y), 60, (0, 0, 0), -1) for n in range(frames))


@pytest.mark.parametrize("fidgeting", [False, True])
def test_cards_that_lay_for_half_a_second_are_read_after_they_have_gone(fidgeting):
    laid, outlines = one_turn()
    bare = laid.copy()
    for outline in outlines:
        cv2.fillConvexPoly(bare, outline.round().astype(np.int32), (40, 70, 110))
    lying = waving(laid, 6) if fidgeting else [laid] * 6
    start = [*[bare] * 30, *waving(bare, 10)]
    told = SlowReader(frames_lost=9).watch([*start, *lying, *waving(bare, 10, 360), *[bare] * 40], EVERYWHERE)
    place = Grid().inside(tuple(map(tuple, outlines[0].tolist())))
    readings = [(now, seen) for now, seen in told if 4 <= seen.t < 4.6 and share(place, seen.read) == 1]
    assert len(readings) >= 2 and readings[-1][0] > 4.6
    assert [seen.t for _, seen in told] == sorted(seen.t for _, seen in told)


def test_a_quick_device_never_lags():
    picture, _ = one_turn()
    told = SlowReader(frames_lost=0).watch([picture, *waving(picture, 30)], EVERYWHERE)
    assert [now for now, _ in told] == [seen.t for _, seen in told]


def test_memory_is_bounded_however_long_the_table_stays_busy():
    picture, _ = one_turn()
    tracemalloc.start()
    told = SlowReader(frames_lost=12).watch(waving(picture, 600), EVERYWHERE)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 80e6 and max(now - seen.t for now, seen in told) < 30


def test_a_slow_device_does_not_search_the_bare_table_again():
    bare = np.full((720, 1280, 3), (40, 70, 110), np.uint8)
    reader = SlowReader(frames_lost=9)
    reader.watch([bare] * 200, EVERYWHERE)
    assert 0 < reader.readings < 5
