"""Template matching: a small picture of each card as it lay gives evidence that the reader cannot.

It shows that a card is still there when blur or gloom hides it from the reader, whether a 7 that appears
where a 7 lay is the same card, and whether a 7 that lies a little off was nudged or laid on top.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from referee.messages.area import SAME_PLACE, CellMask, Grid, Pose, Shift, share
from referee.messages.detection import Detection
from referee.messages.observation import Observation
from referee.watcher.card_traits import ink_is_red
from referee.watcher.motion import grey, matrix_of, median

_SIDE, _SPAN = 96, 1.7  # of a patch, in pixels and in card lengths
_MOST = 80
_ALIKE, _IDENTICAL = 0.9, 0.985
_MATCHES, _FAR_BETTER = 0.6, 0.12  # correlations of two numerals; low, since an outline is never exact
_FORGET_S = 6.0
_ON_TOP = 0.3  # card lengths between middles; the cards of an overlapped hand lie farther apart


class _Template:
    def __init__(self, card: Detection, image: np.ndarray) -> None:
        self.rank, self.pose, self.indexed = card.rank, Pose(card.outline), bool(card.corners)
        self.window = _window(self.pose, self.pose.across)  # from the patch's pixels to the picture's
        self.patch, self.red = _cut(image, self.window), ink_is_red(card, image)
        self.hidden_at = math.inf  # since when it has been out of sight
        self.vacated = False  # its place has been seen empty

    def mask(self, pose: Pose, grow: int) -> np.ndarray:
        corners = (8 * np.array([*map(self.window.undone().point, pose.outline)])).round().astype(np.int32)
        mask = cv2.fillConvexPoly(np.zeros((_SIDE, _SIDE), np.uint8), corners, (1,), shift=3)
        return (cv2.dilate if grow > 0 else cv2.erode)(mask, np.ones((2 * abs(grow) + 1,) * 2)).view(bool)

    @cached_property
    def face(self) -> np.ndarray:
        return self.mask(self.pose, -3)

    def correlation(self, image: np.ndarray, blur: int) -> float:
        """Of its face with what is there now: 1 at most."""
        if np.count_nonzero(face := self.face) < 50:
            return 0.0
        old, new = (cv2.blur(grey(p), (blur, blur))[face] for p in (self.patch, _cut(image, self.window)))
        old, new = old - old.mean(), new - new.mean()
        return float(old @ new / math.sqrt((old @ old + len(old)) * (new @ new + len(new))))

    def differs(self, image: np.ndarray) -> np.ndarray:
        """Pixel by pixel, in any colour, allowing for a change of light."""
        now = _cut(image, self.window)
        gains = (now[::4, ::4] + 1) / (self.patch[::4, ::4] + 1)
        before = self.patch * np.array([median(gain) for gain in gains.T], np.float32)
        return np.asarray(abs(now - before).max(2) > 0.15 * median(grey(before)[self.mask(self.pose, -1)]))

    def is_unlike(self, new: "_Template", image: np.ndarray) -> bool:
        """Whether the ink has the other colour, or a numeral lies the other way up."""
        if self.indexed or new.indexed:
            return {self.red, new.red} == {True, False}
        sides = new.pose.across, new.pose.along, -new.pose.across, -new.pose.along  # any may be the top
        top = max(sides, key=lambda side: (side / abs(side) / self.window.rotation).real)
        numeral = grey(_cut(image, _window(new.pose, top)))[32:-32, 32:-32]
        upright, upside_down = (
            cv2.matchTemplate(grey(self.patch)[28:-28, 28:-28], way, cv2.TM_CCOEFF_NORMED).max()
            for way in (numeral, numeral[::-1, ::-1].copy())
        )
        return bool(upside_down > max(_MATCHES, upright + _FAR_BETTER))

    def may_have_spun(self, top: Pose, image: np.ndarray) -> bool:
        """A child may turn a card round where it lies, but seldom without exposing some table."""
        behind = self.mask(self.pose, -1) & ~self.mask(top, 1)
        return not self.indexed and bool(behind.any() and self.differs(image)[behind].mean() > 0.3)

    def lies_under(self, top: Pose, cards: Sequence[Detection], image: np.ndarray) -> bool:
        """Whether `top` was laid on it. A nudge would have exposed a strip of table."""
        old, new = self.mask(self.pose, -1), self.mask(top, -1)
        parts = np.array([old & ~self.mask(top, 1), new & ~self.mask(self.pose, 1), old & new])
        for card in cards:
            if card.face_shows and card.rank != self.rank:
                parts &= ~self.mask(Pose(card.outline), 2)
        if self.vacated or (parts.sum((1, 2)) < np.array([0.01, 0.01, 0.2]) * old.sum()).any():
            return False
        behind, ahead, face = (parts & self.differs(image)).sum((1, 2)) / parts.sum((1, 2))
        # Unless the print has moved and there is card where there was none, only the outline has wandered.
        return bool(behind < 0.1 and ahead > 0.2 and face > 0.03)


class Templates:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._templates: list[_Template] = []  # oldest, and so lowest, first

    def shift(self, shift: Shift) -> None:
        for old in self._templates:
            old.pose, old.window = Pose(shift.outline(old.pose.outline)), old.window.then(shift)

    def hide(self, t: float, changed: CellMask) -> None:
        """After a gap, a card found where the picture changed must be matched against its template."""
        for old in self._templates:
            if self._grid.inside(old.pose.outline) & changed:
                old.hidden_at = min(old.hidden_at, t)

    def compare(self, seen: Observation, image: np.ndarray) -> Observation:
        """Adds what is remembered to a reading, then remembers it."""
        places, taken = [self._grid.inside(card.outline) for card in seen.cards], 0
        fresh = {}
        for n, (card, place) in enumerate(zip(seen.cards, places, strict=True)):
            taken |= place
            if card.rank and card.face_shows and place & seen.examined and not place & seen.occluded:
                fresh[n] = _Template(card, image)
        exchanged = frozenset(n for n, new in fresh.items() if self._is_another(new, image))
        examined, laid_over, untouched = seen.examined, frozenset[int](), frozenset[int]()
        for old in list(self._templates):
            place = self._grid.inside(old.pose.outline)
            if not place & (seen.examined | seen.occluded):
                continue
            alike = {n: c for n, c in enumerate(seen.cards) if c.rank == old.rank and places[n] & place}
            same = {
                n
                for n, c in alike.items()
                if c.face_shows and old.pose.departure(Pose(c.outline)) < SAME_PLACE
            }
            if same and old.hidden_at < math.inf and old.correlation(image, blur=1) > _IDENTICAL:
                untouched |= same
            if same & fresh.keys():
                self._templates.remove(old)
            elif not same and old.correlation(image, blur=7) > _ALIKE:
                examined &= ~place  # the reader has overlooked it
            elif not same:
                tops = {n: fresh[n] for n in alike if n in fresh}
                over = {n for n, top in tops.items() if old.lies_under(top.pose, seen.cards, image)}
                laid_over |= over
                old.vacated |= share(place, seen.examined) > 0.8 and share(place, taken) < 0.3
                old.hidden_at = min(old.hidden_at, seen.t)
                moved = tops and not (over or any(old.is_unlike(top, image) for top in tops.values()))
                if (old.vacated or moved) and seen.t - old.hidden_at > _FORGET_S:  # else it may be buried
                    self._templates.remove(old)
        self._templates = [*self._templates, *fresh.values()][-_MOST:]
        return replace(seen, examined=examined, laid_over=laid_over, exchanged=exchanged, untouched=untouched)

    def _is_another(self, new: _Template, image: np.ndarray) -> bool:
        """Whether a card of its rank lay there, and this is visibly a different card."""
        near = [
            old for old in self._templates if old.rank == new.rank and old.pose.distance(new.pose.center) < 1
        ]
        under = (old for old in near if not old.vacated and old.pose.distance(new.pose.center) < _ON_TOP)
        unlike = all(old.is_unlike(new, image) for old in reversed(near))
        return unlike and any(not old.may_have_spun(new.pose, image) for old in under)


def _window(pose: Pose, top: complex) -> Shift:
    turn = top / abs(top) * _SPAN * pose.length / _SIDE
    return Shift(turn, pose.center - turn * complex(_SIDE - 1, _SIDE - 1) / 2)


def _cut(image: np.ndarray, window: Shift) -> np.ndarray:
    patch = cv2.warpAffine(image, matrix_of(window.undone()), (_SIDE, _SIDE), borderMode=cv2.BORDER_REPLICATE)
    return cv2.blur(patch, (3, 3)).astype(np.float32)
