"""Notices a turn that is cleared away before it was called."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_

from referee.messages.area import CellMask
from referee.table.expectation import Expectation
from referee.table.layout import TurnLayout
from referee.table.problems import find_problems
from referee.table.track import Presence, Track

_PLAYED_ON_S = 1.5
_REAPPEAR_S = 0.5  # cards that were only pushed aside are found again within this


class Unfinished:
    """Remembers the most that the turn in play has ever shown."""

    def __init__(self) -> None:
        self.whole: TurnLayout | None = None  # read in full, and held back only in case more was to come
        self._ranks: list[str | None] = []  # of `whole`, while it lay at rest
        self._hands: list[list[Track]] = []
        self._size = 0
        self.longest_held = TurnLayout(0)  # held back for so long that the children may have played on
        self._held_back = TurnLayout(0)  # the last that was `whole`, even if other cards have come since

    @property
    def cards(self) -> list[Track]:
        return [card for hand in self._hands for card in hand]

    @property
    def vacated(self) -> CellMask:
        """The places of its cards once they seem gone, to be read again before the turn is given up."""
        return reduce(or_, (card.place for card in self.cards), 0) if self._cleared() else 0

    def played_over(self, passed: Sequence[Track], lying: Sequence[Track]) -> bool:
        """Whether the children have played on, over a turn that was never called."""
        in_view = {card.label for card in lying if not card.spent}
        buried = [card for card in passed if card.presence is Presence.BURIED and card.label not in in_view]
        laid = [card for card in self._held_back.cards if card.held_since is None]
        return sum(not card.doubt_s for card in buried) > 1 or any(card in laid for card in buried)

    def overtaken(self, passed: Sequence[Track], layout: TurnLayout) -> bool:
        """Whether a whole new turn has replaced an uncalled one. If so, `cards` becomes the uncalled one."""
        if not layout.complete or not all(card.judged for card in layout.cards):
            return False
        began, held_back = min(card.born for card in layout.cards), self._held_back.cards
        old = [card for card in passed if card.born < began and (card in held_back or not card.doubt_s)]
        others = Counter(card.rank for card in layout.cards) - Counter(card.rank for card in old)
        if 2 * len(old) <= len(layout.cards) or others.total() < 2:
            return False
        # A card that lay there at the same time as the old cards belongs to the old turn.
        old += [card for card in layout.cards if card.born < min(o.seen_at for o in old) - _PLAYED_ON_S]
        self.whole, self._hands = None, [old]  # calling it now would seem to be a call on the new cards
        return True

    def note(self, layout: TurnLayout, firm: Sequence[Track]) -> None:
        if self.whole:
            last = max(card.born for card in self.whole.cards)
            more = [*layout.cards, *(card for card in firm if card.born > last)]
            if any(card.judged and not card.doubt_s and card not in self.whole.cards for card in more):
                self.whole = None
        self._hands = [[card for card in hand if self._counts(card)] for hand in self._hands]
        hands = [
            [
                card
                for card in hand
                if self._counts(card)
                and (card.rank or (card.face_shows and card.in_sight and not card.faint))
            ]
            for hand in layout.hands.values()
        ]
        if sum(map(len, hands)) >= len(self.cards) and not self._cleared():
            self._hands, self._size = hands, layout.size

    def hold_back(self, whole: TurnLayout, seconds: float) -> None:
        if seconds > _PLAYED_ON_S:
            self.longest_held = whole
        self.whole, self._hands, self._size = whole, list(whole.hands.values()), whole.size
        self._held_back, self._ranks = whole, [card.rank for card in whole.cards]

    def valid_turn(self, t: float, expected: Expectation) -> TurnLayout | None:
        """The held-back turn, if it still reads as it did at rest and is a valid turn of this game."""
        whole = self.whole
        if not whole or [card.rank for card in whole.cards] != self._ranks:
            return None
        turning = set(expected.turning or whole.hands) == set(whole.hands)
        everyone = bool(expected.turning) or expected.players in (None, len(whole.hands))
        fits = whole.size == expected.hand_size and turning and everyone
        return whole if fits and not find_problems(t, whole, expected) else None

    def swept(self, t: float, lying: Sequence[Track], with_stakes: bool) -> bool:
        """True when a turn's worth has gone, or any of a war's cards together with its stakes."""
        cards = self.cards
        if not self._cleared() or any(t - card.missing_since < _REAPPEAR_S for card in cards if _gone(card)):
            return False
        labels = [card.label for card in lying if not card.spent and not card.doubt_s]
        moved = sum(card.label in labels for card in cards) >= max(2, len(cards) - 1)
        # One child may take cards back. It is a turn once another has joined in, and most of it is there.
        most = 2 * len(cards) > len(self._hands) * self._size and any(card.ever_read for card in cards)
        joined = sum(map(bool, self._hands)) >= min(2, len(self._hands))
        if ((most and joined) or (with_stakes and any(card.rank for card in cards))) and not moved:
            return True
        self._hands, self.whole = [], None
        return False

    def _counts(self, card: Track) -> bool:
        return not card.spent and (not card.doubt_s or (self.whole is not None and card in self.whole.cards))

    def _cleared(self) -> bool:
        cards = self.cards
        gone = sum(map(_gone, cards))
        return gone > 0 and 3 * gone >= 2 * len(cards)


def _gone(card: Track) -> bool:
    return card.presence is Presence.GONE
