"""A turn as it is written down: its cards, and all that people said about it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from referee.game import Rules, Turn

SEATS = ("left", "top", "right", "bottom")
_USUAL_SEATS = {1: ("bottom",), 2: ("left", "right"), 3: ("left", "top", "right"), 4: SEATS}


def usual_seats(players: int) -> tuple[str, ...]:
    """The seats to assume until a turn shows where the players are."""
    return _USUAL_SEATS[players]


@dataclass(slots=True)
class Answer:
    seat: str
    given: int | None  # None when it was said aloud
    judged_right: bool
    seconds: float | None

    def is_right(self, product: int) -> bool:
        """A typed answer is marked afresh, since its cards may have been corrected."""
        return self.judged_right if self.given is None else self.given == product


@dataclass(slots=True)
class Entry:
    """Only an `Editor` changes one, since several sheets may share it."""

    id: int
    hands: Mapping[str, tuple[str, ...]]  # empty when it was swept away unread
    by: str  # camera or person
    asks: str | None  # think, type or aloud, until the wait for the children is called off
    corrected: bool = False
    given_to: str | None = None
    slipped: str | None = None  # whose wrong answer `given_to` caught
    answers: tuple[Answer, ...] = ()
    unknown: tuple[str, ...] = ()  # seats that didn't know it
    hinted: tuple[str, ...] = ()
    playing_on: bool = False

    def as_turn(self, rules: Rules) -> Turn:
        first_right = None
        if self.answers and rules.needs_answer:
            factors = rules.factors(self.hands)
            right = (each.seat for each in self.answers if each.is_right(math.prod(factors[each.seat])))
            first_right = next(right, None)
        return Turn(self.hands, self.given_to, first_right, self.playing_on)

    def reseated(self, moved: Mapping[str, str]) -> "Entry":
        return replace(
            self,
            hands={moved[seat]: hand for seat, hand in self.hands.items()},
            given_to=self.given_to and moved[self.given_to],
            slipped=self.slipped and moved[self.slipped],
            answers=tuple(replace(answer, seat=moved[answer.seat]) for answer in self.answers),
            unknown=tuple(moved[seat] for seat in self.unknown),
            hinted=tuple(moved[seat] for seat in self.hinted),
        )
