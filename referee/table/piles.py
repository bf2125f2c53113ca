"""The face-down piles in view. Before the first turn, they are the only sign of a slow child."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.table.spreads import clusters
from referee.vision.area import Pose, Shift, share
from referee.vision.observation import Observation

_ONE_PILE = 0.7  # card lengths
_BELIEVED, _MOST_CREDIT = 2, 4


@dataclass
class _Pile:
    pose: Pose
    before_play: bool  # it was seen before the first card was turned, so it is no sleeve
    in_play: bool = False  # and after, so it is not the deck that was dealt from
    credit: int = 0  # readings that found it, less those that did not

    def is_at(self, pose: Pose) -> bool:
        return self.pose.distance(pose.center) < _ONE_PILE


class Piles:
    def __init__(self) -> None:
        self.count = 0
        self._piles: list[_Pile] = []
        self._most = 0  # of the sure ones: an arm that goes unnoticed may hide one now

    def shift(self, shift: Shift) -> None:
        for pile in self._piles:
            pile.pose = Pose(shift.outline(pile.pose.outline))

    def observe(self, seen: Observation, turned: Sequence[Pose]) -> None:
        """`turned` are the face-up cards. What is not their size is no pile of theirs."""
        if seen.grid is None or not seen.read:
            return
        backs, begun = [Pose(card.outline) for card in seen.cards if card.face_down], bool(turned)
        for back in backs:
            if not any(pile.is_at(back) for pile in self._piles):
                self._piles.append(_Pile(back, before_play=not begun))
        for pile in self._piles:
            if found := next(filter(pile.is_at, backs), None):
                pile.pose, pile.in_play, pile.credit = found, begun, min(_MOST_CREDIT, pile.credit + 1)
            else:
                pile.credit -= share(seen.grid.inside(pile.pose.outline), seen.examined) > 0.8
        self._piles = [pile for pile in self._piles if pile.credit]
        believed = [pile for pile in self._piles if pile.credit >= _BELIEVED and _fits(pile.pose, turned)]
        self._most = max(self._most * begun, _count([p for p in believed if p.before_play and p.in_play]))
        self.count = max(self._most, _count(believed))


def _fits(pile: Pose, turned: Sequence[Pose]) -> bool:
    return not turned or any(0.5 < pile.area / card.area < 1.7 for card in turned)


def _count(piles: Sequence[_Pile]) -> int:
    return len(clusters(piles, lambda one, other: one.is_at(other.pose)))
