"""The face-down piles in view. Before the first turn, they are the only sign of a slow child."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.messages.area import Pose, share
from referee.messages.observation import BackAppearance, Observation
from referee.table.track import Track
from referee.table.tracker import Tracker

_ONE_PILE = 0.7  # card lengths
_WITHIN_REACH = 4.0  # card lengths from a child's pile to their nearest card
_PAUSE_S, _STAKED = 2.0, 1.5  # a back that is laid so long after the cards, and so near one, is a war's stake
_BELIEVED, _MOST_CREDIT = 2, 4
_MISS = 1 / 3  # a back with a patch like the table is overlooked more often than a table passes for a back
_PATTERNED = 0.15  # more contrast than a shadow or show-through gives to plain paper


@dataclass(eq=False)
class _Pile:
    pose: Pose
    before_play: bool  # seen before the first card was turned, so it is not a sleeve
    in_play: bool = False  # seen after that too, so it is not the deck that was dealt from
    appearance: BackAppearance = field(default_factory=BackAppearance)
    credit: float = 0  # readings that found it, less those that did not

    def is_at(self, pose: Pose) -> bool:
        return self.pose.distance(pose.center) < _ONE_PILE


class Piles:
    def __init__(self) -> None:
        self.count = 0
        self.ownerless = False  # one lies far from every turned card, so a hand's own pile may be out of view
        self.at_war = False  # two stakes have been laid
        self._staked: set[Track] = set()  # the cards that they lie by
        self._piles: list[_Pile] = []
        self._most: list[_Pile] = []  # the most sure piles seen at once, since an arm may hide one now

    def observe(self, seen: Observation, tracker: Tracker) -> None:
        cards = [card for card in tracker.tracks if card.lying and card.rank and not card.spent]
        turned, paused = [card.pose for card in cards], all(seen.t - card.born > _PAUSE_S for card in cards)
        backs, begun = [tracker.pose(card) for card in seen.cards if card.face_down], bool(turned)
        appearances = dict(zip(backs, seen.backs, strict=False))
        for back in backs:
            if any(pile.is_at(back) for pile in self._piles):
                continue
            if paused and (near := [card for card in cards if card.pose.distance(back.center) < _STAKED]):
                self._staked.add(min(near, key=lambda card: card.pose.distance(back.center)))
            else:
                self._piles.append(_Pile(back, before_play=not begun))
        self.at_war = len(self._staked.intersection(cards)) > 1
        for pile in self._piles:
            if found := next(filter(pile.is_at, backs), None):
                pile.pose, pile.appearance = found, appearances.get(found, BackAppearance())
                pile.in_play, pile.credit = begun, min(_MOST_CREDIT, pile.credit + 1)
            else:
                place = tracker.grid.inside(tracker.view.outline(pile.pose.outline))
                pile.credit -= _MISS * (share(place, seen.examined) > 0.8)
        self._piles = [pile for pile in self._piles if pile.credit > 0.1]
        believed = [pile for pile in self._piles if pile.credit + pile.before_play >= _BELIEVED]
        sure = [pile for pile in believed if pile.before_play and pile.in_play]
        self._most = sure if len(sure) > len(self._most) or not begun else self._most
        ours = _of_the_deck([*believed, *self._most], turned)
        self.ownerless = any(
            min(card.distance(p.pose.center) for card in turned) > _WITHIN_REACH for p in ours
        )
        self.count = max(_count([pile for pile in piles if pile in ours]) for piles in (believed, self._most))


def _of_the_deck(piles: list[_Pile], turned: Sequence[Pose]) -> list[_Pile]:
    """Keeps piles of the cards' size and the usual back, since a table's pattern can pass for backs."""
    sized = [pile for pile in piles if any(0.45 < pile.pose.area / card.area < 2.1 for card in turned)]
    if not sized:
        return []
    nearest = [min(sized, key=lambda pile: card.distance(pile.pose.center)) for card in turned]
    usual = max(nearest, key=lambda pile: (_twins(pile, nearest), _twins(pile, sized)))
    return [pile for pile in sized if _alike(pile.appearance, usual.appearance)]


def _twins(pile: _Pile, among: list[_Pile]) -> int:
    return sum(
        _alike(pile.appearance, other.appearance) and _alike(other.appearance, pile.appearance)
        for other in among
    )


def _alike(one: BackAppearance, usual: BackAppearance) -> bool:
    """The same hue, no darker than a shadow would make it, and not blank where the deck has a pattern."""
    gains = [(a + 10) / (b + 10) for a, b in zip(one.colour, usual.colour, strict=False)] or [1.0]
    blank = usual.contrast > max(_PATTERNED, 6 * one.contrast)
    return max(gains) < 1.2 * min(gains) and 0.5 < gains[0] < 2 and not blank


def _count(piles: Sequence[_Pile]) -> int:
    return sum(not any(pile.is_at(other.pose) for other in piles[:n]) for n, pile in enumerate(piles))
