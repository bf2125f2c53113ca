"""Where every card is between two turns, and what goes into and comes out of a turn."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

Hands = Mapping[str, Sequence[str]]  # ranks by seat
Picks = Mapping[str, int]  # by seat, a factor that the referee has picked
Verdict = Literal["won", "war", "returned", "forfeit", "given", "wrong", "unclaimed"]


class Turn(NamedTuple):
    hands: Hands  # empty for a turn that was played but never seen
    given_to: str | None = None  # this seat takes the table, whatever the cards say
    answered_by: str | None = None  # the first seat to answer right
    playing_on: bool = False  # from here on the real piles outlast our count of them
    picks: Picks | None = None


class Outcome(NamedTuple):
    verdict: Verdict
    winner: str | None = None
    takes: int = 0


class Ending(NamedTuple):
    reason: str  # cards, wars, stalemate, time or stopped
    winners: tuple[str, ...]


class Position(Struct):
    """Cards move only through these methods, so none is made or lost."""

    piles: dict[str, int]  # still to be turned
    winnings: dict[str, int]
    stakes: dict[str, int] = {}  # on the table, by who laid them
    unclaimed: int = 0  # left the table without going to anybody
    to_repeat: int = 0  # put aside, to be played again
    uncounted: int = 0  # turned from a pile that we took to be empty
    turned: dict[str, int] = {}  # copies of each rank seen in this round
    at_war: tuple[str, ...] = ()
    war_depth: int = 0  # ties in a row
    wars: int = 0
    round: int = 1
    playing_on: bool = False
    drawn: tuple[str, ...] = ()  # those who share a game that nobody could win

    def copy(self) -> "Position":
        piles, winnings = self.piles.copy(), self.winnings.copy()
        return replace(self, piles=piles, winnings=winnings, stakes={**self.stakes}, turned={**self.turned})

    def holding(self, count: int) -> tuple[str, ...]:
        """The seats that can still turn this many cards."""
        return tuple([seat for seat, pile in self.piles.items() if pile >= count or self.playing_on])

    def lay(self, seat: str, count: int, showing: Sequence[str] = ()) -> None:
        left = self.piles[seat] - count
        if left < 0:
            self.uncounted -= left
        self.piles[seat] = max(left, 0)
        self.stakes[seat] = self.stakes.get(seat, 0) + count
        for rank in showing:
            self.turned[rank] = self.turned.get(rank, 0) + 1

    def declare_war(self, seats: Sequence[str]) -> None:
        self.at_war = tuple(seats)
        self.war_depth += 1
        self.wars += 1

    def clear_table(self) -> int:
        """Ends any war. The caller must put the cards, whose number this returns, somewhere."""
        count = sum(self.stakes.values())
        self.stakes, self.at_war, self.war_depth = {}, (), 0
        return count
