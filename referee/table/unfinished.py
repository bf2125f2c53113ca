"""Notices a turn that is cleared away before it was called."""

import math
from collections.abc import Sequence

from referee.table.layout import Layout
from referee.table.track import Presence, Track

_REAPPEAR_S = 0.5  # cards that were only pushed aside are found again within this


class Unfinished:
    """Remembers the most that the turn in play has ever shown."""

    def __init__(self) -> None:
        self.cards: list[Track] = []
        self._amounts_to_turn = False
        self.whole: Layout | None = None  # read in full, and held back only in case more was to come

    def note(self, layout: Layout) -> None:
        hands = [
            [c for c in hand if c.rank or (c.face_shows and c.in_sight)] for hand in layout.hands.values()
        ]
        if not layout.complete or layout.patience_s == math.inf:
            hands = [[card for card in hand if not card.doubt_s] for hand in hands]
        cards = [card for hand in hands for card in hand]
        if self.whole and any(card.judged and card not in self.whole.cards for card in cards):
            self.whole = None
        if len(cards) >= len(self.cards) and not self._cleared():
            self.cards = cards
            # One child may take cards back. It is a turn once another has joined in, and most of it is there.
            most = 2 * len(cards) > len(hands) * layout.size and any(card.glimpsed for card in cards)
            self._amounts_to_turn = most and sum(map(bool, hands)) >= min(2, len(hands))

    def swept(self, t: float, lying: Sequence[Track]) -> bool:
        """True, once, when a turn's worth has gone."""
        if not self._cleared():
            return False
        if t - max(card.missing_since for card in self.cards if card.presence is Presence.GONE) < _REAPPEAR_S:
            return False
        labels = [card.label for card in lying if not card.spent and not card.doubt_s]
        moved = sum(card.label in labels for card in self.cards) >= max(2, len(self.cards) - 1)
        if self._amounts_to_turn and not moved:
            return True
        self.cards, self.whole = [], None
        return False

    def _cleared(self) -> bool:
        gone = sum(card.presence is Presence.GONE for card in self.cards)
        return gone > 0 and 4 * gone >= 3 * len(self.cards) - (len(self.cards) == 3)
