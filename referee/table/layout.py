"""The new cards, sorted into hands, and how far that sorting can be trusted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.messages.area import share
from referee.table.spreads import SIDE_BY_SIDE, looseness
from referee.table.track import DOUBT_S, Track
from referee.table.tracker import NUDGE

ODD_S = 2.0  # the wait before believing a turn that lies oddly
SLOW_CHILD_S = 10.0  # the wait for a child who seems to be playing, but has turned nothing


@dataclass
class TurnLayout:
    size: int
    hands: dict[str, list[Track]] = field(default_factory=dict)  # each seat that turns, however many it shows
    out_of_turn: dict[str, list[Track]] = field(default_factory=dict)
    patience_s: float = 0.0  # how long the table must be still before it is believed
    crowded: bool = False
    one_to_go: bool = False  # with no seats yet: one more card would make a turn
    newcomer: bool = False  # a whole hand lies where nobody has a seat
    counted: bool = False  # the number of players was not given, and could be more
    short_of_players: bool = False  # there may be one who has yet to turn anything

    @property
    def cards(self) -> list[Track]:
        return [card for hand in self.hands.values() for card in hand]

    @property
    def complete(self) -> bool:
        return {len(hand) for hand in self.hands.values()} == {self.size} and not self.out_of_turn

    @property
    def lacking(self) -> tuple[tuple[str, int], ...]:
        return tuple((seat, self.size - len(h)) for seat, h in self.hands.items() if len(h) < self.size)

    def wait(self, seconds: float) -> None:
        self.patience_s = max(self.patience_s, seconds)

    def weigh_doubts(self) -> None:
        """A doubtful card waits less beside a surely new one. Doubtful cards alone are no turn."""
        if self.cards and all(card.doubt_s for card in self.cards):
            self.wait(math.inf)
        for hand in filter(None, self.hands.values()):
            doubts = [card.doubt_s for card in hand]
            self.wait(max(doubts) + min(DOUBT_S, *doubts))
            if looseness(hand) > SIDE_BY_SIDE:
                self.wait(ODD_S)


@dataclass(frozen=True)
class UnspentCards:
    """The cards that are not spent, by how surely each is a newly turned card."""

    lying: Sequence[Track]  # all of them, spent or not
    firm: list[Track]
    faint: list[Track]  # may be no card at all
    doubtful: list[Track]  # may be old

    @classmethod
    def among(cls, lying: Sequence[Track], seated: bool) -> "UnspentCards":
        """Before anyone is `seated`, a whole turn may have lain there all along."""
        found = cls(lying, [], [], [])
        for card in lying:
            if card.spent or _part_of_old_cards(card, lying) or _is_the_wrong_size(card, lying):
                continue
            if card.doubt_s:
                found.doubtful.append(card)
            elif seated and card.in_background and card.ever_read:
                found.faint.append(card)
            elif card.ever_read or _plainly_a_card(card, lying):
                found.firm.append(card)
            elif card.hits > 2:
                found.faint.append(card)
        return found


def _part_of_old_cards(card: Track, lying: Sequence[Track]) -> bool:
    """Piles and stakes show many a corner and edge that cannot be read, and need not be."""
    if card.rank:
        return False
    if any(other.in_pile and card.pose.distance(other.pose.center) < NUDGE for other in lying):
        return True
    under_spent = any(other.spent and share(card.place, other.place) > 0.25 for other in lying)
    # Half of an old 10 can be read as a Q. A card squarely under another is never part of a new hand.
    smothered = any(other.face_shows and card.pose.distance(other.pose.center) < 0.25 for other in lying)
    return under_spent and not card.face_shows and (smothered or not card.ever_read)


def _is_the_wrong_size(card: Track, lying: Sequence[Track]) -> bool:
    ratios = [card.pose.length / other.pose.length for other in lying if other.rank]
    return bool(ratios) and not card.ever_read and not any(0.6 < ratio < 1.45 for ratio in ratios)


def _plainly_a_card(card: Track, lying: Sequence[Track]) -> bool:
    alone = all(other is card or share(card.place, other.place) < 0.5 for other in lying)
    return card.face_shows and not card.faint and alone
