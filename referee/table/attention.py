"""Chooses where the reader should look again. Reading is most of the work, so it asks sparingly."""

import math
from collections.abc import Mapping, Sequence

from referee.messages.area import CellMask, Grid
from referee.messages.observation import Observation
from referee.table.layout import TurnLayout
from referee.table.seats import middle
from referee.table.track import Track

_FLICKER = 14  # fewer moving cells than this are not an arm
_UNHURRIED_S = 0.25  # between readings, while arms move and no call hangs on them
# After so many fruitless readings of a card, wait this long before the next. After the last, give up.
_BACKING_OFF = ((5, 0.0), (10, 0.3), (20, 1.0), (26, 5.0))
# A card that the reader overlooks leaves no trace, so a quiet table is read again at these times.
_SECOND_LOOKS_S = (0.35, 1.2, 3.0, 6.0)
_LAST_CARD_LOOKS_S = (0.15, 0.55, 0.8, 2.0)  # and more often where an arm may have left a turn's last card
_PILE_LOOKS = 5  # extra readings at the first turn, since an overlooked pile could leave a player out


class Attention:
    def __init__(self) -> None:
        self.moved_at = -math.inf
        self.began_at = math.inf  # the time of the first reading
        self._read_at = -math.inf
        self._second_looks = 0
        self._pile_looks = 0
        self._last_card_looks = 0
        self._stirred: CellMask = 0  # where the latest bout of movement was

    def observe(self, seen: Observation) -> None:
        if seen.read:
            self._read_at, self.began_at = seen.t, min(self.began_at, seen.t)
        if seen.moving.bit_count() > _FLICKER or seen.t == self.began_at:
            self._stirred = seen.moving | self._stirred * (seen.t - self.moved_at < _UNHURRIED_S)
            self.moved_at, self._second_looks, self._last_card_looks = seen.t, 0, 0

    def rest(self) -> None:
        """A turn has been called, so nothing is missing until something moves."""
        self._second_looks = len(_SECOND_LOOKS_S)

    def wanted(self, t: float, lying: Sequence[Track], layout: TurnLayout, unexplored: CellMask) -> CellMask:
        """`unexplored` is where a card or pile that matters may have been overlooked."""
        going = any(card.misses == 1 and not card.checked for card in lying)
        if t == self.moved_at and t - self._read_at < _UNHURRIED_S and not (going or layout.complete):
            return 0
        self._pile_looks = (
            self._pile_looks + 1 if layout.counted and layout.complete and t > self.moved_at else 0
        )
        area = unexplored if 0 < self._pile_looks <= _PILE_LOOKS else 0
        for card in lying:
            if t > card.stirred_at and _is_open(card, t) and t - card.tried_at >= _pause(card, t):
                area |= card.place
        due = sum(t - self.moved_at >= after for after in _SECOND_LOOKS_S)
        if due > self._second_looks:
            self._second_looks = due
            if due == 2 or any(not card.spent and not card.doubt_s for card in lying):
                area |= unexplored
        return area

    def last_card(self, t: float, layout: TurnLayout, homes: Mapping[str, complex], grid: Grid) -> CellMask:
        """Where an arm may just have left the one card that the turn still lacks."""
        due = sum(t - self.moved_at >= after for after in _LAST_CARD_LOOKS_S)
        overdue, self._last_card_looks = due > self._last_card_looks, due
        if overdue and layout.one_to_go:
            return self._stirred
        if not (overdue and layout.cards) or [count for _, count in layout.lacking] != [1]:
            return 0
        seat = layout.lacking[0][0]
        hand = layout.hands[seat]
        near = middle(card.pose.center for card in hand) if hand else homes[seat]
        reach = (0.7 + 0.8 * len(hand)) * layout.cards[0].pose.length
        return self._stirred & grid.box(
            near.real - reach, near.imag - reach, near.real + reach, near.imag + reach
        )


def _is_open(card: Track, t: float) -> bool:
    if not card.in_sight:
        return True
    if card.spent:
        return card.disputed and card.ever_read and not card.in_pile
    return card.disputed or card.held(t)


def _pause(card: Track, t: float) -> float:
    tries = card.tries + 3 * card.faint - 5 * (card.ever_read and card.disputed)
    pause = next((pause for limit, pause in _BACKING_OFF if tries < limit), math.inf)
    return max(pause, 0.3) if card.held(t) else pause
