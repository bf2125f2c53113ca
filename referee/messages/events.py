"""What comes out of the core. Events are public, and docs/commands.md gives their fields."""

from typing import Any

from msgspec import Struct

from referee.messages.actions import Action
from referee.messages.phrase import Phrase
from referee.messages.pupils import Level
from referee.messages.settings import Settings


class Event(Struct, frozen=True, kw_only=True, tag_field="event"):
    t: float = 0.0
    game: int = 0
    message: Phrase


class QuestionEvent(Event, frozen=True, tag="question"):
    turn: int
    hands: dict[str, list[str]]
    factors: dict[str, list[int]]


class TurnEvent(Event, frozen=True, tag="turn"):
    turn: int
    hands: dict[str, list[str]]
    factors: dict[str, list[int]]
    products: dict[str, int]
    winner: str | None
    takes: int
    outcome: str | None
    scores: dict[str, int]


class AnswerEvent(Event, frozen=True, tag="answer"):
    turn: int
    seat: str
    factors: list[int]
    product: int
    given: int | None
    right: bool
    how: str
    seconds: float | None


class ProblemEvent(Event, frozen=True, tag="problem"):
    kind: str
    seat: str | None


class CorrectionEvent(Event, frozen=True, tag="correction"):
    what: str
    scores: dict[str, int]


class EndEvent(Event, frozen=True, tag="end"):
    scores: dict[str, int]
    winners: list[str]
    finished: bool
    stars: dict[str, int]


class CardBelief(Struct, frozen=True):
    id: int
    rank: str | None
    chance: float
    state: str


class Why(Struct, frozen=True, tag_field="event", tag="why"):
    """What the referee believes of the table. It is no `Event`, since only `--explain` prints it."""

    t: float
    waiting: str | None
    cards: list[CardBelief]
    message: Phrase


class Notice(Struct, frozen=True):
    id: int
    topic: str | None
    message: Phrase


class Refusal(Struct, frozen=True):
    """Why a command was not obeyed."""

    message: Phrase


class Keep(Struct, frozen=True):
    """The next line of a game's journal."""

    game: str
    action: Action


class KeepDrill(Struct, frozen=True):
    """The whole journal of one child's drill, in place of any earlier one."""

    id: str
    actions: list[Action]


class LevelFound(Struct, frozen=True):
    name: str
    level: Level


class Remember(Struct, frozen=True):
    """A person changed these settings, and so came to those."""

    changes: dict[str, Any]
    settings: Settings


Output = Event | Why | Notice | Refusal | Keep | KeepDrill | LevelFound | Remember
