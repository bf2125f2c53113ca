"""Chooses where the reader should look again. Reading is most of the work, so it asks sparingly."""

import math
from collections.abc import Sequence

from referee.messages.area import EVERYWHERE, CellMask
from referee.messages.observation import Observation
from referee.table.explanations import Belief
from referee.table.track import Presence, Track
from referee.table.weights import MARGIN

_FLICKER = 14  # fewer moving cells than this are not an arm
_UNHURRIED_S = 0.25  # between readings, while arms move and no call hangs on them
# After so many fruitless readings of a card, wait this long before the next. After the last, give up.
_BACKING_OFF = ((8, 0.0), (12, 0.3), (20, 1.0), (26, 5.0))
# A card that the reader overlooks leaves no trace, so a quiet table is read again at these times,
_SECOND_LOOKS_S: tuple[float, ...] = (0.35, 1.2, 3.0, 6.0)
_LAST_CARD_LOOKS_S = (0.15, 0.55, 0.8, 2.0)  # and at these when one more card could settle the turn.
_CALLED_S = 0.3  # a whole turn that stands uncalled for longer is waiting for such a card


class Attention:
    def __init__(self) -> None:
        self.moved_at = -math.inf
        self._read_at = -math.inf
        self._surveyed_at = -math.inf  # the last reading of all that was touched
        self._surveying = False
        self._touched: CellMask = EVERYWHERE  # what has been read for a change since the last call

    def observe(self, seen: Observation) -> None:
        self._touched |= EVERYWHERE if seen.shift else seen.changed & seen.read & ~seen.occluded
        if seen.moving.bit_count() > _FLICKER or (seen.read and self._read_at == -math.inf):
            self.moved_at = seen.t
        if seen.read:
            self._read_at = seen.t
        if seen.read and self._surveying:
            self._surveyed_at = seen.t

    def rest(self) -> None:
        """A turn has been called, so nothing is missing until something moves."""
        self._touched = 0

    def wanted(self, t: float, tracks: Sequence[Track], belief: Belief, lacking: int) -> CellMask:
        """`lacking` is how many cards the turn still needs."""
        best, self._surveying = belief.best, False
        if t == self.moved_at and t - self._read_at < _UNHURRIED_S and not best.whole:
            return 0
        area, doubted = 0, set(best.cards) ^ set(belief.rival.cards) if belief.rival else set()
        doubted |= {card for card in best.cards if card.odds < MARGIN}
        for card in tracks:
            unread = not card.spent and (
                not card.rank or card.fingers or (card in doubted and card.tries < 10)
            )
            if card.presence is Presence.STALE or card.misses or (unread and card.lying):
                tries = card.tries + 6 * (card.odds < 0 or bool(card.fingers)) - 4 * (card in best.cards)
                pause = next((pause for limit, pause in _BACKING_OFF if tries < limit), math.inf)
                area |= card.place if t > card.stirred_at and t - card.tried_at >= pause else 0
        times = _SECOND_LOOKS_S if belief.explanations[1:] or lacking <= 2 else _SECOND_LOOKS_S[1:2]
        times += _LAST_CARD_LOOKS_S if lacking == 1 or best.whole else ()
        due = (after for after in times if after > _CALLED_S or not best.whole)
        self._surveying = any(self._surveyed_at < self.moved_at + after <= t for after in due)
        return area | self._touched * self._surveying
