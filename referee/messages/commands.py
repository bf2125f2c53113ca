"""What a person can ask for, from the page or the terminal: `{"do": NAME, ...}`."""

from typing import Any

from msgspec import Struct

from referee.messages.actions import Given, Hands
from referee.messages.pupils import DrillKind


class _Command(Struct, frozen=True, kw_only=True, tag_field="do"):
    game: str | None = None  # if given, the command is refused once another game is in play


class _OnTurn(_Command, frozen=True, kw_only=True):
    turn: int | None = None  # an id; None for the last turn


# Corrections


class TakeBack(_Command, frozen=True, tag="undo"):
    edits: int | None = None  # as in the state that the person saw; if it has changed, this is refused


class PutBack(TakeBack, frozen=True, tag="redo"): ...


class EnterTurn(_OnTurn, frozen=True, tag="enter"):
    """The next turn, one ahead of turn `before`, or the cards of `turn`."""

    hands: Hands
    before: int | None = None


class ChangeCard(_OnTurn, frozen=True, tag="change"):
    seat: str
    index: int
    rank: str


class RemoveTurn(_OnTurn, frozen=True, tag="remove"): ...


class GiveTurn(_OnTurn, frozen=True, tag="give"):
    seat: str


class CatchSlip(_OnTurn, frozen=True, tag="caught"):
    slipped: str
    catcher: str


class NameCard(_Command, frozen=True, tag="name_card"):
    card: int
    rank: str


class IgnoreCard(_Command, frozen=True, tag="ignore_card"):
    card: int


class ExplainOutage(_Command, frozen=True, tag="outage"):
    """A turn was played unseen, with these cards if they are known. With neither field, none was."""

    missed: int = 0
    hands: Hands = {}


# Answers


class ShowAnswer(_OnTurn, frozen=True, tag="reveal"): ...


class Skip(_OnTurn, frozen=True, tag="skip"):
    """Makes the call without the answers, or ends a drill."""


class Buzz(_OnTurn, frozen=True, tag="buzz"):
    seat: str


class TypeAnswer(_OnTurn, frozen=True, tag="answer"):
    value: Given
    seat: str | None = None


class Judge(_OnTurn, frozen=True, tag="judge"):
    right: bool
    seat: str | None = None


class DontKnow(_OnTurn, frozen=True, tag="unknown"):
    seat: str


class NoteHint(_OnTurn, frozen=True, tag="hint"):
    seat: str | None = None


class Dispute(_OnTurn, frozen=True, tag="dispute"):
    seat: str
    right: bool | None = None  # None if the players do not agree


class MoveOn(_Command, frozen=True, tag="move_on"):
    """From the mending of a miss, or from a drill's result."""


class BeginDrill(_Command, frozen=True, tag="drill"):
    kind: DrillKind
    seat: str | None = None  # whose quiz


# The game as a whole


class Hold(_Command, frozen=True, tag="hold"): ...


class Release(_Command, frozen=True, tag="resume"): ...


class FinishNow(_Command, frozen=True, tag="finish"): ...


class KeepPlaying(_Command, frozen=True, tag="play_on"): ...


class AcceptOffer(_Command, frozen=True, tag="resume_saved"): ...


class DeclineOffer(_Command, frozen=True, tag="dismiss_saved"): ...


class Dismiss(_Command, frozen=True, tag="dismiss"):
    notice: int


# Choices


class Choose(_Command, frozen=True, tag="settings"):
    """It starts a new game if the present one cannot go on with these settings."""

    settings: dict[str, Any]


class NewGame(_Command, frozen=True, tag="new_game"):
    names: tuple[str, ...] | None = None
    settings: dict[str, Any] = {}


class MendNames(_Command, frozen=True, tag="names"):
    """Says who has been playing this game all along."""

    names: tuple[str, ...]


class SwapNames(_Command, frozen=True, tag="swap"):
    seats: tuple[str, str]


class ChangeSides(_Command, frozen=True, tag="change_sides"):
    """From now on, each player is where the next one was."""


# For the runtime: these never reach the core


class Quit(_Command, frozen=True, tag="quit"): ...


class UseProfile(_Command, frozen=True, tag="profile"):
    name: str | None = None


class CallTeacher(_Command, frozen=True, tag="call_teacher"):
    wanted: bool


class Pause(_Command, frozen=True, tag="pause"): ...


class Play(_Command, frozen=True, tag="play"): ...


class Jump(_Command, frozen=True, tag="jump"):
    index: int


Correction = (
    TakeBack | PutBack | ChangeCard | RemoveTurn | GiveTurn | CatchSlip | DontKnow | NoteHint | Dispute
)
Reply = ShowAnswer | Skip | Buzz | TypeAnswer | Judge
InDrill = Reply | TakeBack | DontKnow | NoteHint | Dispute
CoreCommand = (
    (Correction | Reply | EnterTurn | NameCard | IgnoreCard | ExplainOutage | MoveOn | BeginDrill)
    | (Hold | Release | FinishNow | KeepPlaying | AcceptOffer | DeclineOffer | Dismiss)
    | (Choose | NewGame | MendNames | SwapNames | ChangeSides)
)
Command = CoreCommand | Quit | UseProfile | CallTeacher | Pause | Play | Jump
