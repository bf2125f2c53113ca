"""When nobody has said how many play: how long to wait for another child, and whether one was left out."""

import cmath
import itertools
import math
from collections.abc import Collection, Sequence

from referee.table.explanations import Explanation, Hand
from referee.table.piles import Piles
from referee.table.seats import middle_of
from referee.table.track import Track
from referee.table.weights import MARGIN

# Seconds of stillness before the first call, by how the face-down piles compare with the hands.
_AS_MANY_PILES_S, _FEWER_PILES_S, _ROOM_LEFT_S, SLOW_CHILD_S = 0.6, 1.1, 3.0, 10.0
_TURNS_TO_PROVE_THE_COUNT = 2
BESIDE = 1.6  # card lengths between the neighbours in a hand, at most
_FACING = 2.8  # two children who face each other play closer than this


def first_wait_s(hands: Sequence[Hand], piles: Piles) -> float:
    if len(hands) == 4 or piles.count > len(hands):
        return 0.0 if len(hands) == 4 else SLOW_CHILD_S
    if piles.count == len(hands) and not (piles.ownerless or (len(hands) == 2 and _leave_a_gap(*hands))):
        return _AS_MANY_PILES_S if len(hands) == 2 else _FEWER_PILES_S  # a fourth pile is often out of view
    # Children who take it in turns show how long the next one would need.
    pace = max(later - earlier for earlier, later in itertools.pairwise(sorted(map(_begun_at, hands))))
    least = _ROOM_LEFT_S if len(hands) == 2 and _leave_room(*hands) else _FEWER_PILES_S
    return min(max(least, pace), SLOW_CHILD_S)


def may_be_a_war(hands: Sequence[Hand], piles: int) -> bool:
    """Two hands that join a first turn long after it was whole may be its war, if they have no piles."""
    if len(hands) < 4 or piles >= 4:
        return False
    first, second, third, _ = sorted(hands, key=_begun_at)
    return (
        _begun_at(third) - max(card.born for card in first + second)
        > 2.0
        > _begun_at(second) - _begun_at(first)
    )


def _begun_at(hand: Hand) -> float:
    return min(card.born for card in hand)


def _leave_room(first: Hand, second: Hand) -> bool:
    """Whether two spreads lie as two of a larger party would: round a corner, or wide apart."""
    if _leave_a_gap(first, second):
        return True
    rows = [hand[-1].pose.center - hand[0].pose.center for hand in (first, second)]
    if not all(rows):
        return False
    between = middle_of(second) - middle_of(first)
    corner, facing = (abs(math.sin(cmath.phase(line / rows[0]))) > 0.7 for line in (rows[1], between))
    return corner or (facing and abs(between) > _FACING * first[0].pose.length)


def _leave_a_gap(first: Hand, second: Hand) -> bool:
    """Whether a third child could play between them, with room to spare."""
    return abs(middle_of(second) - middle_of(first)) > 2 * (len(first) + 1) * first[0].pose.length


class Headcount:
    """For a few turns after the count, a whole hand that lies apart from every seat marks an empty chair."""

    def __init__(self) -> None:
        self.newcomer = False
        self._unproven_turns = 0
        self._chair: complex | None = None

    def note_call(self, counted: bool) -> None:
        self._unproven_turns = _TURNS_TO_PROVE_THE_COUNT if counted else max(0, self._unproven_turns - 1)
        self._chair = None

    def awaits(self, turn: Explanation) -> bool:
        return self._chair is not None and all(card.pose.distance(self._chair) > 1 for card in turn.cards)

    def review(
        self,
        cards: Sequence[Track],
        turn: Explanation,
        homes: Collection[complex],
        size: int,
        lingering: bool,
    ) -> None:
        """`lingering`: the last turn still lies there, and no war is due."""
        self.newcomer = False
        new = [card for card in cards if card.rank and card.laid and card.odds > MARGIN and not card.banked]
        for card in new if self._unproven_turns else ():
            hand = [other for other in new if card.gap(other) < BESIDE]
            place = middle_of(hand)
            apart = min(abs(place - home) for home in homes) > BESIDE * card.pose.length
            if len(hand) == size and apart and not (turn.whole and card in turn.cards):
                self._chair = place
                self.newcomer |= turn.whole or (lingering and len(new) == size)
