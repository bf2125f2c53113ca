"""What a teacher can ask of a class, and the board that shows it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from referee.messages.hearing import SpeechModelState
from referee.messages.phrase import Phrase
from referee.messages.settings import Settings
from referee.messages.state import GameChoice, Phase

MOST_TABLES = 12
TableNumber = Annotated[int, Meta(ge=1, le=MOST_TABLES)]


class _Order(Struct, frozen=True, tag_field="do"): ...


class SetRoster(_Order, frozen=True, tag="roster"):
    text: str


class PlacePupil(_Order, frozen=True, tag="place"):
    name: str
    at: TableNumber | Literal["waiting", "absent"]


class Shuffle(_Order, frozen=True, tag="shuffle"): ...


class Rotate(_Order, frozen=True, tag="rotate"): ...


class SetGame(_Order, frozen=True, tag="settings"):
    settings: dict[str, Any]
    table: TableNumber | None = None  # None for all


class StartGames(_Order, frozen=True, tag="start"):
    table: TableNumber | None = None


class HoldGames(_Order, frozen=True, tag="hold"):
    held: bool


class EndGames(_Order, frozen=True, tag="end"): ...


class QuitClass(_Order, frozen=True, tag="quit"): ...


Order = SetRoster | PlacePupil | Shuffle | Rotate | SetGame | StartGames | HoldGames | EndGames | QuitClass


class BoardTable(Struct, frozen=True):
    """It is on a projector, so it holds no score, card or answer."""

    number: int
    title: Phrase
    settings: Settings
    phase: Phase
    playing: list[str]
    group: list[str]  # who plays here from the next start
    turn: int
    seconds_left: int | None
    has_camera: bool
    help: Literal["called", "camera", "cards"] | None
    speech_model: SpeechModelState | None  # only while it is set to listen


class Board(Struct, frozen=True):
    tables: list[BoardTable]
    total: int  # the hands played by the whole class in this lesson
    held: bool
    roster: list[str]
    absent: list[str]
    games: list[GameChoice]
    decks: tuple[str, ...]
    unsaved: Phrase | None  # why the class's file cannot be written
