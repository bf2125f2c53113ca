"""Keeps what lay on the table at one moment out of play, however late it is found or read."""

from collections.abc import Sequence

from referee.messages.area import EVERYWHERE, CellMask, share
from referee.messages.observation import GAP_S, Observation
from referee.table.track import Track


class Leftovers:
    def __init__(self, t: float) -> None:
        self._t = t
        self._unseen: CellMask = EVERYWHERE  # not in plain view since that moment
        self._touched: CellMask = 0  # moved or changed after it was in plain view

    def find(self, seen: Observation, lying: Sequence[Track], plain: CellMask) -> list[Track]:
        """The unspent cards that must have lain there. `plain` is what this observation shows plainly."""
        if seen.unseen_s > GAP_S and seen.t - seen.unseen_s < self._t:  # a frozen picture showed nothing
            self._unseen, self._touched = EVERYWHERE, 0
        self._touched |= (EVERYWHERE if seen.shift else seen.moving | seen.changed) & ~self._unseen
        found = [
            card
            for card in lying
            if not card.spent
            and (share(card.place, self._unseen) > 0.3 or share(card.place, self._touched) < 0.15)
        ]
        flickering = seen.read & seen.moving & seen.changed  # never plain, but read as well as it can be
        self._unseen &= ~(plain | flickering)
        return found
