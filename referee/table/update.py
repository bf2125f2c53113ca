"""What the follower makes of the table after each observation."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from referee.messages.detection import Outline

ProblemKind = Literal["stray", "extra", "unreadable", "copies", "absent", "crowded", "newcomer", "missed"]
WaitReason = Literal["cards", "occluded", "reading", "players", "camera", "problem"]


@dataclass(frozen=True)
class Call:
    """A full set of new cards at rest. It is given once, and from then on its cards are spent."""

    hands: Mapping[str, tuple[str, ...]]  # ranks by seat; seats in the order left, top, right, bottom


@dataclass(frozen=True)
class Problem:
    """Something that needs a person.

    stray: `rank` is not in this game. extra: `seat` has more cards than a hand. unreadable: a card at
    rest cannot be read. copies: every copy of `rank` has been played already. absent: the others have
    long been waiting for `seat`. crowded: the cards lie so that nobody could say whose they are.
    newcomer: a child who was not counted at the first turn is playing.
    missed: a turn was cleared away before it could be called.
    """

    kind: ProblemKind
    seat: str | None = None  # None until the seats can be told
    card: int | None = None  # a `CardView.id`
    rank: str | None = None


class Wait(NamedTuple):
    """Why there is no call yet.

    cards: some are still to be turned. occluded: something moves or lies over them. reading: they are all
    there and are being read. players: there are more piles than spreads, so another child may be
    about to play. camera: the picture is lurching or black. problem: see `Update.standing`.
    """

    reason: WaitReason = "cards"
    lacking: tuple[tuple[str, int], ...] = ()  # each seat that is short, with the cards it has yet to turn
    # What the runner-up says instead. old: a card is not new. extra: there is one more. whose: the same
    # cards make other hands. which: another card is the new one.
    doubt: str | None = None


class CardView(NamedTuple):
    """A face-up card on the table, for drawing and for pointing at."""

    id: int  # stays the same while the card lies there
    outline: Outline  # in the newest picture's pixels
    rank: str | None  # None while unsure
    seat: str | None
    spent: bool  # scored already, or no part of the play
    candidates: tuple[str, ...] = ()  # the two ranks that an unsure card lies between, such as 6 and 9
    chance: float = 0.0  # of its likeliest rank
    state: str = "new"  # new, doubtful or held in a hand; else scored, old or aside


class Update(NamedTuple):
    t: float
    call: Call | None = None
    wait: Wait = Wait()
    problems: tuple[Problem, ...] = ()  # those that arose just now: each is given once
    standing: tuple[Problem, ...] = ()  # those not mended yet
    swept: bool = False  # the last turn's cards were cleared just now: given once a turn at most
    cards: tuple[CardView, ...] = ()

    @property
    def waiting(self) -> str | None:
        """Why there is no call, in a word."""
        return None if self.call else self.wait.doubt or self.wait.reason
