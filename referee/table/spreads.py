"""Which cards lie together, as one child's hand does."""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from referee.table.track import Track

Item = TypeVar("Item")

SIDE_BY_SIDE = 1.6  # the most `gap` between neighbours in a hand that raises no doubt
LOOSE = 2.4
_WIDTH = 0.72  # of a card's length


def gap(first: Track, second: Track) -> float:
    """Between two cards' middles, in card lengths as they would measure on the table."""
    offset = second.pose.center - first.pose.center
    return (_on_table(first, offset) + _on_table(second, offset)) / 2


def side_by_side(first: Track, second: Track) -> bool:
    return gap(first, second) < SIDE_BY_SIDE


def _on_table(card: Track, offset: complex) -> float:
    """Measuring with the card's own sides undoes a tilted camera's foreshortening."""
    pose = card.pose
    across, along = pose.across, pose.along
    area = (across.conjugate() * along).imag
    if abs(area) < 0.05 * pose.length**2:
        return abs(offset) / pose.length
    widths, lengths = (offset.conjugate() * along).imag / area, (across.conjugate() * offset).imag / area
    if card.indexed:
        return abs(complex(_WIDTH * widths, lengths))
    # The card's true shape is unknown, so half of its aspect ratio is put down to the camera's tilt.
    width = math.sqrt(abs(across) / abs(along))
    return abs(complex(width * widths, lengths)) / max(1.0, width)


def row_of(hand: Sequence[Track]) -> complex:
    """The direction in which a child would add a card, either way along; 0 if there is no telling."""
    if len(hand) == 1:
        return hand[0].pose.across if hand[0].indexed else 0j
    return max((a.pose.center - b.pose.center for a, b in itertools.combinations(hand, 2)), key=abs)


def clusters(items: Sequence[Item], near: Callable[[Item, Item], bool]) -> list[list[Item]]:
    groups: list[list[Item]] = []
    for item in items:
        joined = [group for group in groups if any(near(item, other) for other in group)]
        groups = [group for group in groups if all(group is not j for j in joined)]
        groups.append([*itertools.chain.from_iterable(joined), item])
    return groups


def looseness(hand: Sequence[Track]) -> float:
    """The widest gap that must be crossed to get from any of its cards to any other."""
    reached, left, widest = list(hand[:1]), list(hand[1:]), 0.0
    while left:
        step, nearest = min(((gap(a, b), b) for a in reached for b in left), key=lambda pair: pair[0])
        left.remove(nearest)
        reached.append(nearest)
        widest = max(widest, step)
    return widest


def split(cards: Sequence[Track], size: int) -> list[list[Track]] | None:
    """The cards as hands of `size`, if one way of doing that stands out."""
    if not cards or len(cards) % size:
        return None
    hands = [[card] for card in cards]
    for a, b in sorted(itertools.combinations(cards, 2), key=lambda pair: gap(*pair)):
        first, second = (next(hand for hand in hands if card in hand) for card in (a, b))
        if first is not second and len(first) + len(second) <= size:
            first += second
            hands.remove(second)
    if any(len(hand) != size or looseness(hand) > LOOSE for hand in hands):
        return None
    if size > 1 and not all(_distinct(*pair) for pair in itertools.combinations(hands, 2)):
        return None
    return hands


def _distinct(first: list[Track], second: list[Track]) -> bool:
    """No card is much nearer the other hand than its own, and no swap gives hands nearly as close."""
    own = looseness(first), looseness(second)
    if max(own) > 1.25 * min(gap(a, b) for a in first for b in second):
        return False
    for a, b in itertools.product(first, second):
        swapped = [b if card is a else card for card in first], [a if card is b else card for card in second]
        if sum(map(looseness, swapped)) < 1.12 * sum(own):
            return False
    return True
