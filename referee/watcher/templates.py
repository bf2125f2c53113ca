"""Template matching: a small picture of each card as it lay settles what the reader cannot.

It shows that a card is still there when blur or gloom hides it from the reader, whether a 7 that appears
where a 7 lay is the same card, and whether a 7 that lies a little off was nudged or laid on top.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

import cv2
import numpy as np

from referee.messages.area import SAME_PLACE, CellMask, Grid, Pose, Shift, share
from referee.messages.detection import Detection, Outline
from referee.reader.crops import Pyramid
from referee.watcher.card_traits import Traits
from referee.watcher.motion import median

_SIDE = 96  # pixels
_SPAN = 1.7  # card lengths
_MOST = 80
_ALIKE, _IDENTICAL = 0.9, 0.985
_FORGET_S = 6.0
_ON_TOP = 0.3  # card lengths between middles; the cards of an overlapped hand lie farther apart


@dataclass
class TemplateMatches:
    overlooked: CellMask = 0  # where cards lie that the reader did not find
    laid_over: set[int] = field(default_factory=set)
    exchanged: set[int] = field(default_factory=set)
    untouched: set[int] = field(default_factory=set)


@dataclass(frozen=True)
class _Found:
    """A card of the newest reading."""

    number: int
    card: Detection
    pose: Pose
    place: CellMask
    clear: bool  # its face shows, with no fingers on it
    traits: Traits | None  # None unless it is clear enough to make a template of


@dataclass
class _CardTemplate:
    rank: str
    pose: Pose
    window: Shift  # from the patch's pixels to the picture's
    patch: np.ndarray
    traits: Traits
    hidden_at: float | None = None  # since when it has been out of sight
    vacated: bool = False  # its place has been seen empty

    def cut(self, image: np.ndarray) -> np.ndarray:
        return _cut(image, self.window)

    def mask(self, outline: Outline, grow: int) -> np.ndarray:
        places = [(complex(*point) - self.window.translation) / self.window.rotation for point in outline]
        corners = np.array([(round(8 * z.real), round(8 * z.imag)) for z in places], np.int32)
        mask = cv2.fillConvexPoly(np.zeros((_SIDE, _SIDE), np.uint8), corners, (1,), shift=3)
        kernel = np.ones((2 * abs(grow) + 1,) * 2, np.uint8)
        return (cv2.dilate if grow > 0 else cv2.erode)(mask, kernel).view(bool)


class Templates:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._templates: list[_CardTemplate] = []  # oldest, and so lowest, first

    def shift(self, shift: Shift) -> None:
        for template in self._templates:
            template.pose = Pose(shift.outline(template.pose.outline))
            template.window = template.window.then(shift)

    def hide(self, t: float, changed: CellMask) -> None:
        """After a gap, a card found where the picture changed must be matched against its template."""
        for template in self._templates:
            if template.hidden_at is None and self._grid.inside(template.pose.outline) & changed:
                template.hidden_at = t

    def compare(
        self, t: float, image: np.ndarray, cards: Sequence[Detection], examined: CellMask, occluded: CellMask
    ) -> TemplateMatches:
        """Compares a reading with what is remembered, then remembers it."""
        picture = Pyramid(image)
        found = []
        for number, card in enumerate(cards):
            place = self._grid.inside(card.outline)
            clear = card.face_shows and not place & occluded
            traits = Traits.of(card, picture) if clear and card.rank and place & examined else None
            found.append(_Found(number, card, Pose(card.outline), place, clear, traits))
        matches = TemplateMatches(exchanged={one.number for one in found if self._is_another(one, image)})
        taken = reduce(or_, (one.place for one in found), 0)
        for template in list(self._templates):
            place = self._grid.inside(template.pose.outline)
            if not place & (examined | occluded):
                continue
            same_rank = [one for one in found if one.card.rank == template.rank and one.place & place]
            same = [
                o for o in same_rank if template.pose.departure(o.pose) < SAME_PLACE and o.card.face_shows
            ]
            now = template.cut(image)
            if same:
                if template.hidden_at is not None and _correlation(template, now, blur=1) > _IDENTICAL:
                    matches.untouched.update(one.number for one in same)
                if any(one.traits for one in same):
                    self._templates.remove(template)  # a new template replaces it below
            elif _correlation(template, now, blur=7) > _ALIKE:
                matches.overlooked |= place
            else:
                tops = [one for one in same_rank if one.clear]
                over = [top.number for top in tops if _lies_under(template, now, top.card, cards)]
                matches.laid_over.update(over)
                template.vacated |= share(place, examined) > 0.8 and share(place, taken) < 0.3
                self._age(template, t, moved=not over and _may_be_among(template, tops))
        for one in found:
            self._remember(one, image)
        return matches

    def _remember(self, found: _Found, image: np.ndarray) -> None:
        if found.traits and found.card.rank:
            scale = _SPAN * found.pose.length / _SIDE
            window = Shift(scale, found.pose.center - scale * complex(_SIDE, _SIDE) / 2)
            self._templates.append(
                _CardTemplate(found.card.rank, found.pose, window, _cut(image, window), found.traits)
            )
            del self._templates[:-_MOST]

    def _age(self, template: _CardTemplate, t: float, moved: bool) -> None:
        """Drops a hidden card's template after a while, unless the card may still lie under others."""
        template.hidden_at = t if template.hidden_at is None else template.hidden_at
        if (template.vacated or moved) and t - template.hidden_at > _FORGET_S:
            self._templates.remove(template)

    def _is_another(self, found: _Found, image: np.ndarray) -> bool:
        """Whether a card of its rank lay there, and this is visibly a different card."""
        middle, traits = found.pose.center, found.traits
        near = [o for o in self._templates if o.rank == found.card.rank and o.pose.distance(middle) < 1]
        if not traits or not all(traits.differ_from(old.traits) for old in reversed(near)):
            return False
        under = (old for old in near if not old.vacated and old.pose.distance(middle) < _ON_TOP)
        return any(not _may_have_spun(old, old.cut(image), found.card) for old in under)


def _may_be_among(template: _CardTemplate, tops: Sequence[_Found]) -> bool:
    return bool(tops) and not any(top.traits and top.traits.differ_from(template.traits) for top in tops)


def _cut(image: np.ndarray, window: Shift) -> np.ndarray:
    turn, slide = window.rotation, window.translation
    matrix = np.array([[turn.real, -turn.imag, slide.real], [turn.imag, turn.real, slide.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(image, matrix, (_SIDE, _SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.blur(patch, (3, 3)).astype(np.float32)


def _grey(patch: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY)


def _correlation(template: _CardTemplate, now: np.ndarray, blur: int) -> float:
    """The normalised correlation of the template's face with what is there now: 1 at most."""
    face = template.mask(template.pose.outline, -3)
    if face.sum() < 50:
        return 0.0
    old, new = (cv2.blur(_grey(patch), (blur, blur))[face] for patch in (template.patch, now))
    old, new = old - old.mean(), new - new.mean()
    return float(old @ new / math.sqrt((old @ old + len(old)) * (new @ new + len(new))))


def _lies_under(template: _CardTemplate, now: np.ndarray, top: Detection, cards: Sequence[Detection]) -> bool:
    """Whether `top` was laid on the template's card. A nudge would have exposed a strip of table."""
    old, new = template.mask(template.pose.outline, -1), template.mask(top.outline, -1)
    behind, ahead = old & ~template.mask(top.outline, 1), new & ~template.mask(template.pose.outline, 1)
    least = 0.01 * old.sum()
    if template.vacated or min(behind.sum(), ahead.sum()) < least:
        return False
    face = old & new
    for card in cards:
        if card.face_shows and card.rank != template.rank:
            free = ~template.mask(card.outline, 2)
            behind, ahead, face = behind & free, ahead & free, face & free
    if min(behind.sum(), ahead.sum(), face.sum() / 20) < least:
        return False
    differs = _differs(template, now)
    # Unless the print has moved and there is card where there was none, only the outline has wandered.
    return bool(differs[behind].mean() < 0.1 and differs[ahead].mean() > 0.2 and differs[face].mean() > 0.03)


def _may_have_spun(template: _CardTemplate, now: np.ndarray, top: Detection) -> bool:
    """A child may turn a card round where it lies, but seldom without exposing some table."""
    if template.traits.numeral is None:
        return False
    behind = template.mask(template.pose.outline, -1) & ~template.mask(top.outline, 1)
    return bool(behind.any() and _differs(template, now)[behind].mean() > 0.3)


def _differs(template: _CardTemplate, now: np.ndarray) -> np.ndarray:
    """Pixel by pixel, in any colour, allowing for a change of light."""
    gains = (now[::4, ::4] + 1) / (template.patch[::4, ::4] + 1)
    before = template.patch * np.array([median(gain) for gain in cv2.split(gains)], np.float32)
    paper = median(_grey(before)[template.mask(template.pose.outline, -1)])
    return np.asarray(abs(now - before).max(2) > 0.15 * paper)
