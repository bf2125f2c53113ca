"""A small picture of each card as it lay, to settle what the reader cannot.

Is a card that was not found still there, behind blur or gloom? Is a 7 that turns up where a 7 was the same
card uncovered, or another? And if it lies a little off, was it nudged, or laid on top?
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

import cv2
import numpy as np

from referee.vision.area import SAME_PLACE, Area, Grid, Pose, Shift, share
from referee.vision.motion import median
from referee.vision.sighting import Outline, Sighting

_SIDE = 96  # pixels
_SPAN = 1.7  # card lengths
_MOST = 80
_ALIKE, _IDENTICAL = 0.9, 0.985
_KEPT_S = 6.0


@dataclass
class Recalled:
    overlooked: Area = 0  # where cards lie that the reader did not find
    laid_over: set[int] = field(default_factory=set)
    untouched: set[int] = field(default_factory=set)


@dataclass
class _Keepsake:
    rank: str
    pose: Pose
    window: Shift  # from the patch's pixels to the picture's
    patch: np.ndarray
    hidden_at: float | None = None  # since when it has been out of sight
    bared: bool = False  # its place has seemed bare

    def cut(self, image: np.ndarray) -> np.ndarray:
        return _cut(image, self.window)

    def mask(self, outline: Outline, grow: int) -> np.ndarray:
        places = [(complex(*point) - self.window.slide) / self.window.turn for point in outline]
        corners = np.array([(round(8 * z.real), round(8 * z.imag)) for z in places], np.int32)
        mask = cv2.fillConvexPoly(np.zeros((_SIDE, _SIDE), np.uint8), corners, (1,), shift=3)
        kernel = np.ones((2 * abs(grow) + 1,) * 2, np.uint8)
        return (cv2.dilate if grow > 0 else cv2.erode)(mask, kernel).view(bool)


class CardMemory:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._kept: list[_Keepsake] = []  # oldest, and so lowest, first

    def shift(self, shift: Shift) -> None:
        for kept in self._kept:
            kept.pose, kept.window = Pose(shift.outline(kept.pose.outline)), kept.window.then(shift)

    def compare(
        self, t: float, image: np.ndarray, cards: Sequence[Sighting], examined: Area, hands: Area
    ) -> Recalled:
        """Compares a reading with what is remembered, then remembers it."""
        poses = [Pose(card.outline) for card in cards]
        places = [self._grid.inside(card.outline) for card in cards]
        taken = reduce(or_, places, 0)
        recalled = Recalled()
        for kept in list(self._kept):
            place = self._grid.inside(kept.pose.outline)
            if not place & (examined | hands):
                continue
            likes = [n for n, card in enumerate(cards) if card.rank == kept.rank and places[n] & place]
            same = [n for n in likes if kept.pose.departure(poses[n]) < SAME_PLACE and cards[n].face_shows]
            now = kept.cut(image)
            if same:
                if kept.hidden_at is not None and _likeness(kept, now, blur=1) > _IDENTICAL:
                    recalled.untouched.update(same)
                if not place & hands:
                    self._kept.remove(kept)  # it is kept afresh below
            elif _likeness(kept, now, blur=7) > _ALIKE:
                recalled.overlooked |= place
            else:
                kept.hidden_at = t if kept.hidden_at is None else kept.hidden_at
                tops = [n for n in likes if cards[n].face_shows and not places[n] & hands]
                over = [n for n in tops if not kept.bared and _lies_under(kept, now, cards[n], cards)]
                recalled.laid_over.update(over)
                kept.bared |= share(place, examined) > 0.8 and share(place, taken) < 0.3
                if (kept.bared or (tops and not over)) and t - kept.hidden_at > _KEPT_S:
                    self._kept.remove(kept)
        for card, pose, place in zip(cards, poses, places, strict=True):
            if card.rank and card.face_shows and place & examined and not place & hands:
                scale = _SPAN * pose.length / _SIDE
                window = Shift(scale, pose.center - scale * complex(_SIDE, _SIDE) / 2)
                self._kept.append(_Keepsake(card.rank, pose, window, _cut(image, window)))
        del self._kept[:-_MOST]
        return recalled


def _cut(image: np.ndarray, window: Shift) -> np.ndarray:
    turn, slide = window.turn, window.slide
    matrix = np.array([[turn.real, -turn.imag, slide.real], [turn.imag, turn.real, slide.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(image, matrix, (_SIDE, _SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.blur(cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY), (3, 3)).astype(np.float32)


def _likeness(kept: _Keepsake, now: np.ndarray, blur: int) -> float:
    """How well the card's face agrees with what is there now, however dim: 1 at most."""
    face = kept.mask(kept.pose.outline, -3)
    if face.sum() < 50:
        return 0.0
    old, new = (cv2.blur(patch, (blur, blur))[face] for patch in (kept.patch, now))
    old, new = old - old.mean(), new - new.mean()
    return float(old @ new / math.sqrt((old @ old + len(old)) * (new @ new + len(new))))


def _lies_under(kept: _Keepsake, now: np.ndarray, top: Sighting, cards: Sequence[Sighting]) -> bool:
    """A nudged card bares a strip of table behind it. A covered one leaves that strip as it was."""
    old, new = kept.mask(kept.pose.outline, -1), kept.mask(top.outline, -1)
    behind, ahead = old & ~kept.mask(top.outline, 1), new & ~kept.mask(kept.pose.outline, 1)
    least = 0.01 * old.sum()
    if min(behind.sum(), ahead.sum()) < least:
        return False
    face = old & new
    for card in cards:
        if card.face_shows and card.rank != kept.rank:
            free = ~kept.mask(card.outline, 2)
            behind, ahead, face = behind & free, ahead & free, face & free
    if min(behind.sum(), ahead.sum(), face.sum() / 20) < least:
        return False
    before = kept.patch * median((now[::4, ::4] + 1) / (kept.patch[::4, ::4] + 1))
    differs = abs(now - before) > 0.15 * median(before[old])
    # Unless the print has moved and there is card where there was none, only the outline has wandered.
    return bool(differs[behind].mean() < 0.2 < differs[ahead].mean() and differs[face].mean() > 0.03)
