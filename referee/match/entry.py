"""A turn as it is written down: its cards, and all that people said about it."""

from collections.abc import Mapping
from typing import NamedTuple

SEATS = ("left", "top", "right", "bottom")
_USUAL_SEATS = {1: ("bottom",), 2: ("left", "right"), 3: ("left", "top", "right"), 4: SEATS}


def usual_seats(players: int) -> tuple[str, ...]:
    """The seats to assume until a turn shows where the players are."""
    return _USUAL_SEATS[players]


class Answer(NamedTuple):
    seat: str
    given: int | None  # None when it was said aloud
    judged_right: bool
    seconds: float | None

    def is_right(self, product: int) -> bool:
        """A typed answer is marked afresh, since its cards may have been corrected."""
        return self.judged_right if self.given is None else self.given == product


class Entry(NamedTuple):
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

    def reseated(self, moved: Mapping[str, str]) -> "Entry":
        return self._replace(
            hands={moved[seat]: hand for seat, hand in self.hands.items()},
            given_to=self.given_to and moved[self.given_to],
            slipped=self.slipped and moved[self.slipped],
            answers=tuple(answer._replace(seat=moved[answer.seat]) for answer in self.answers),
            unknown=tuple(moved[seat] for seat in self.unknown),
            hinted=tuple(moved[seat] for seat in self.hinted),
        )
