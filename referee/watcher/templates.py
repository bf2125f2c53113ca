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

from referee.messages.area import SAME_PLACE, Area, Grid, Pose, Shift, share
from referee.messages.detection import Detection, Outline
from referee.reader.crops import Pyramid
from referee.watcher.card_traits import Traits
from referee.watcher.motion import median

_SIDE = 96  # pixels
_SPAN = 1.7  # card lengths
_MOST = 80
_ALIKE, _IDENTICAL = 0.9, 0.985
_KEPT_S = 6.0
_ON_TOP = 0.3  # card lengths between middles; the cards of an overlapped hand lie farther apart


@dataclass
class Recalled:
    overlooked: Area = 0  # where cards lie that the reader did not find
    laid_over: set[int] = field(default_factory=set)
    exchanged: set[int] = field(default_factory=set)
    untouched: set[int] = field(default_factory=set)


@dataclass(frozen=True)
class _Found:
    """A card of the newest reading."""

    number: int
    card: Detection
    pose: Pose
    place: Area
    bare: bool  # its face shows, with no hand on it
    traits: Traits | None  # if it is seen well enough to be remembered


@dataclass
class _Template:
    rank: str
    pose: Pose
    window: Shift  # from the patch's pixels to the picture's
    patch: np.ndarray
    traits: Traits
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


class Templates:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._kept: list[_Template] = []  # oldest, and so lowest, first

    def shift(self, shift: Shift) -> None:
        for kept in self._kept:
            kept.pose, kept.window = Pose(shift.outline(kept.pose.outline)), kept.window.then(shift)

    def compare(
        self, t: float, image: np.ndarray, cards: Sequence[Detection], examined: Area, occluded: Area
    ) -> Recalled:
        """Compares a reading with what is remembered, then remembers it."""
        picture = Pyramid(image)
        found = []
        for number, card in enumerate(cards):
            place = self._grid.inside(card.outline)
            bare = card.face_shows and not place & occluded
            traits = Traits.of(card, picture) if bare and card.rank and place & examined else None
            found.append(_Found(number, card, Pose(card.outline), place, bare, traits))
        recalled = Recalled(exchanged={one.number for one in found if self._is_another(one, image)})
        taken = reduce(or_, (one.place for one in found), 0)
        for kept in list(self._kept):
            place = self._grid.inside(kept.pose.outline)
            if not place & (examined | occluded):
                continue
            likes = [one for one in found if one.card.rank == kept.rank and one.place & place]
            same = [o for o in likes if kept.pose.departure(o.pose) < SAME_PLACE and o.card.face_shows]
            now = kept.cut(image)
            if same:
                if kept.hidden_at is not None and _likeness(kept, now, blur=1) > _IDENTICAL:
                    recalled.untouched.update(one.number for one in same)
                if any(one.traits for one in same):
                    self._kept.remove(kept)  # it is kept afresh below
            elif _likeness(kept, now, blur=7) > _ALIKE:
                recalled.overlooked |= place
            else:
                tops = [one for one in likes if one.bare]
                over = [top.number for top in tops if _lies_under(kept, now, top.card, cards)]
                recalled.laid_over.update(over)
                kept.bared |= share(place, examined) > 0.8 and share(place, taken) < 0.3
                self._age(kept, t, moved=not over and _may_be_among(kept, tops))
        for one in found:
            self._keep(one, image)
        return recalled

    def _keep(self, found: _Found, image: np.ndarray) -> None:
        if found.traits and found.card.rank:
            scale = _SPAN * found.pose.length / _SIDE
            window = Shift(scale, found.pose.center - scale * complex(_SIDE, _SIDE) / 2)
            self._kept.append(
                _Template(found.card.rank, found.pose, window, _cut(image, window), found.traits)
            )
            del self._kept[:-_MOST]

    def _age(self, kept: _Template, t: float, moved: bool) -> None:
        """It is out of sight. Only a card that may still lie under others is remembered for long."""
        kept.hidden_at = t if kept.hidden_at is None else kept.hidden_at
        if (kept.bared or moved) and t - kept.hidden_at > _KEPT_S:
            self._kept.remove(kept)

    def _is_another(self, found: _Found, image: np.ndarray) -> bool:
        """Whether cards of its rank lay about there, and it is plainly none of them."""
        middle, traits = found.pose.center, found.traits
        likes = [
            kept for kept in self._kept if kept.rank == found.card.rank and kept.pose.distance(middle) < 1
        ]
        if not traits or not all(traits.differ_from(kept.traits) for kept in reversed(likes)):
            return False
        under = (kept for kept in likes if not kept.bared and kept.pose.distance(middle) < _ON_TOP)
        return any(not _may_have_spun(kept, kept.cut(image), found.card) for kept in under)


def _may_be_among(kept: _Template, tops: Sequence[_Found]) -> bool:
    return bool(tops) and not any(top.traits and top.traits.differ_from(kept.traits) for top in tops)


def _cut(image: np.ndarray, window: Shift) -> np.ndarray:
    turn, slide = window.turn, window.slide
    matrix = np.array([[turn.real, -turn.imag, slide.real], [turn.imag, turn.real, slide.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(image, matrix, (_SIDE, _SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.blur(patch, (3, 3)).astype(np.float32)


def _grey(patch: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY)


def _likeness(kept: _Template, now: np.ndarray, blur: int) -> float:
    """How well the card's face agrees with what is there now, however dim: 1 at most."""
    face = kept.mask(kept.pose.outline, -3)
    if face.sum() < 50:
        return 0.0
    old, new = (cv2.blur(_grey(patch), (blur, blur))[face] for patch in (kept.patch, now))
    old, new = old - old.mean(), new - new.mean()
    return float(old @ new / math.sqrt((old @ old + len(old)) * (new @ new + len(new))))


def _lies_under(kept: _Template, now: np.ndarray, top: Detection, cards: Sequence[Detection]) -> bool:
    """A nudged card bares a strip of table behind it. A covered one leaves that strip as it was."""
    old, new = kept.mask(kept.pose.outline, -1), kept.mask(top.outline, -1)
    behind, ahead = old & ~kept.mask(top.outline, 1), new & ~kept.mask(kept.pose.outline, 1)
    least = 0.01 * old.sum()
    if kept.bared or min(behind.sum(), ahead.sum()) < least:
        return False
    face = old & new
    for card in cards:
        if card.face_shows and card.rank != kept.rank:
            free = ~kept.mask(card.outline, 2)
            behind, ahead, face = behind & free, ahead & free, face & free
    if min(behind.sum(), ahead.sum(), face.sum() / 20) < least:
        return False
    differs = _differs(kept, now)
    # Unless the print has moved and there is card where there was none, only the outline has wandered.
    return bool(differs[behind].mean() < 0.1 and differs[ahead].mean() > 0.2 and differs[face].mean() > 0.03)


def _may_have_spun(kept: _Template, now: np.ndarray, top: Detection) -> bool:
    """A child may turn a card round where it lies, but seldom without baring some table."""
    if kept.traits.numeral is None:
        return False
    behind = kept.mask(kept.pose.outline, -1) & ~kept.mask(top.outline, 1)
    return bool(behind.any() and _differs(kept, now)[behind].mean() > 0.3)


def _differs(kept: _Template, now: np.ndarray) -> np.ndarray:
    """Pixel by pixel, in any colour, allowing for a change of light."""
    gains = (now[::4, ::4] + 1) / (kept.patch[::4, ::4] + 1)
    before = kept.patch * np.array([median(gain) for gain in cv2.split(gains)], np.float32)
    paper = median(_grey(before)[kept.mask(kept.pose.outline, -1)])
    return np.asarray(abs(now - before).max(2) > 0.15 * paper)
