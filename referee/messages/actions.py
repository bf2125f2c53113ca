"""The lines of a journal. docs/stored-formats.md says what each means."""

import math
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from referee.messages.detection import Point
from referee.messages.pupils import Allowed, DrillKind, Factor

SEATS = ("left", "top", "right", "bottom")
Hands = dict[str, tuple[str, ...]]  # ranks by seat
Places = dict[str, Point]  # by seat, as fractions of the picture
Asks = Literal["think", "type", "aloud"]
By = Literal["camera", "person"]
Seconds = Annotated[float, Meta(ge=0)]
Given = Annotated[int, Meta(ge=0, le=99_999)]


class _Action(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False, tag_field="action"):
    at: str | None = None  # the local time, which the journal adds
    t: float | None = None  # seconds of play


class Start(_Action, frozen=True, tag="start"):
    id: str
    settings: dict[str, Any]  # a `Settings`, in which null means "not given"


class Names(_Action, frozen=True, tag="names"):
    names: tuple[str, ...]


class Seating(_Action, frozen=True, tag="seats"):
    seats: tuple[str, ...]
    places: Places = {}


class OnTurn(_Action, frozen=True):
    turn: int


class AddTurn(OnTurn, frozen=True, tag="turn"):
    hands: Hands  # empty for a turn that was missed
    by: By
    asks: Asks | None = None
    before: int | None = None
    picks: dict[str, Factor] = {}  # the coach's other factor, by seat
    excused: tuple[str, ...] = ()  # the seats whose sum is beyond their tables


class Change(OnTurn, frozen=True, tag="change"):
    hands: Hands
    picks: dict[str, Factor] = {}
    excused: tuple[str, ...] = ()


class Remove(OnTurn, frozen=True, tag="remove"): ...


class Give(OnTurn, frozen=True, tag="give"):
    seat: str


class Caught(OnTurn, frozen=True, tag="caught"):
    slipped: str
    catcher: str


class _Marked:
    __slots__ = ()
    given: Given | None
    right: bool | None

    def is_right(self, result: int) -> bool:
        """A typed answer is marked afresh, since its cards may have been corrected."""
        return bool(self.right) if self.given is None else self.given == result


class Answer(OnTurn, _Marked, frozen=True, tag="answer"):
    seat: str
    given: Given | None = None  # if it was typed
    right: bool | None = None  # if it was said aloud
    seconds: Seconds | None = None
    allowed: Allowed | None = None
    heard: Given | None = None  # the number, if the referee heard it


class Overrule(OnTurn, frozen=True, tag="dispute"):
    seat: str
    right: bool | None = None  # the verdict in place of the seat's last; None if the players do not agree


class Practice(_Action, _Marked, frozen=True, tag="practice"):
    """An answer in a drill, whose journal is one child's and has no turns."""

    kind: DrillKind
    operator: str
    factors: Annotated[tuple[Factor, ...], Meta(min_length=2, max_length=3)]
    given: Given | None = None
    right: bool | None = None
    unknown: bool = False
    hinted: bool = False
    seconds: Seconds | None = None
    allowed: Allowed | None = None
    heard: Given | None = None

    @property
    def result(self) -> int:
        return result_of(self.factors, self.operator)


class Unknown(OnTurn, frozen=True, tag="unknown"):
    seat: str


class Hint(OnTurn, frozen=True, tag="hint"):
    seat: str | None = None  # None for everybody


class Reveal(OnTurn, frozen=True, tag="reveal"): ...


class Finish(_Action, frozen=True, tag="finish"):
    reason: Literal["time", "stopped"]


class PlayOn(_Action, frozen=True, tag="play_on"):
    more_cards: bool = False


class Undo(_Action, frozen=True, tag="undo"): ...


class Redo(_Action, frozen=True, tag="redo"): ...


# The commonest come first, since `isinstance` tries them in turn.
Amendment = Answer | Change | Give | Caught | Unknown | Hint | Reveal | Overrule
Edit = Amendment | AddTurn | Remove | Finish | PlayOn
Action = Start | Names | Seating | Edit | Undo | Redo | Practice


def result_of(factors: Iterable[int], operator: str) -> int:
    return sum(factors) if operator == "plus" else math.prod(factors)


def kind_of(action: Action) -> str:
    return str(action.__struct_config__.tag)
