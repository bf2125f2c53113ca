"""The lines of a journal. docs/stored-formats.md says what each means."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from referee.messages.detection import Point

SEATS = ("left", "top", "right", "bottom")
Hands = dict[str, tuple[str, ...]]  # ranks by seat
Places = dict[str, Point]  # by seat, as fractions of the picture
Asks = Literal["think", "type", "aloud"]
By = Literal["camera", "person"]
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


class Change(OnTurn, frozen=True, tag="change"):
    hands: Hands


class Remove(OnTurn, frozen=True, tag="remove"): ...


class Give(OnTurn, frozen=True, tag="give"):
    seat: str


class Caught(OnTurn, frozen=True, tag="caught"):
    slipped: str
    catcher: str


class Answer(OnTurn, frozen=True, tag="answer"):
    seat: str
    given: Given | None = None  # if it was typed
    right: bool | None = None  # if it was said aloud
    seconds: Annotated[float, Meta(ge=0)] | None = None

    def is_right(self, product: int) -> bool:
        """A typed answer is marked afresh, since its cards may have been corrected."""
        return bool(self.right) if self.given is None else self.given == product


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
Amendment = Answer | Change | Give | Caught | Unknown | Hint | Reveal
Edit = Amendment | AddTurn | Remove | Finish | PlayOn
Action = Start | Names | Seating | Edit | Undo | Redo


def kind_of(action: Action) -> str:
    return str(action.__struct_config__.tag)
