"""What passes between the game and the ear, and what the page is told of both."""

from typing import Literal

from msgspec import Struct

from referee.messages.phrase import Phrase


class Cue(Struct, frozen=True):
    """An answer is awaited."""

    id: int  # new for each go at a question
    sums: tuple[tuple[int, ...], ...]  # the operands of each sum that may be answered
    operator: str
    results: tuple[int, ...]


class Heard(Struct, frozen=True):
    cue: int
    number: int | None  # None for an answer that was not clear
    ago: float  # seconds since the speech began


class RecordedSound(Struct, frozen=True):
    """The answers will come from a recording, whose children cannot be asked to tap or to speak again."""


class Taken(Struct, frozen=True):
    """The last answer, which the referee alone has marked right."""

    turn: int
    seat: str
    message: Phrase


class ListeningState(Struct, frozen=True):
    cue: int | None  # the microphone is open only while there is one
    taken: Taken | None


class SpeechModelState(Struct, frozen=True):
    stage: Literal["missing", "fetching", "loading", "ready", "failed"]
    megabytes: int
    percent: int = 0
