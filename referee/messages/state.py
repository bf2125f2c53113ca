"""The whole state of play, for the page and the terminal to draw. It never gives away a hidden call."""

from typing import Literal

from msgspec import Struct

from referee.messages.detection import Outline, Point
from referee.messages.events import Notice
from referee.messages.hearing import ListeningState, SpeechModelState
from referee.messages.phrase import Phrase
from referee.messages.pupils import DrillKind
from referee.messages.settings import Settings

Phase = Literal["ready", "playing", "asking", "over", "stopped"]
Role = Literal["stranger", "pupil", "family", "owner"]  # of a screen; each may do more than the last


class Status(Struct, frozen=True):
    """What the referee is waiting for."""

    kind: str
    message: Phrase
    seat: str | None = None
    card: int | None = None
    needs_person: bool = False
    choices: tuple[str, ...] = ()  # the only ranks that the card can be


class GameChoice(Struct, frozen=True):
    name: str
    title: Phrase
    summary: Phrase
    options: tuple[str, ...]
    players: tuple[int, int]  # fewest and most
    answers: tuple[str, ...]


class GameState(Struct, frozen=True):
    id: str
    title: Phrase
    deal: list[Phrase]
    ranks: tuple[str, ...]
    hand_size: int
    multiplies: bool  # or adds: there is a sum to do
    has_chart: bool
    operator: Phrase | None
    race: bool
    seconds_left: int | None


class SoloPiles(Struct, frozen=True):
    right: int
    wrong: int
    round: int


class Reward(Struct, frozen=True):
    stars: int
    note: Phrase | None  # last time, before a game; praise, after it
    mastered: list[int]  # the tables that this game has completed
    language: str | None


class Goal(Struct, frozen=True):
    """Stars that the table earns together."""

    stars: int
    target: int


class Player(Struct, frozen=True):
    seat: str
    name: Phrase
    named: bool
    owned: bool  # another name here may mean another child, so a person must say which
    score: int
    turning: bool
    place: Point | None
    piles: SoloPiles | None
    reward: Reward


class War(Struct, frozen=True):
    seats: tuple[str, ...]
    stake: int
    depth: int
    down: int


class TurnState(Struct, frozen=True):
    id: int
    number: int
    by: str
    corrected: bool
    missed: bool
    due: list[str]
    revealed: bool
    hands: dict[str, list[str]]
    factors: dict[str, list[int]]
    products: dict[str, int]
    winner: str | None
    takes: int
    outcome: str | None
    unknown: list[str]
    excused: list[str]
    sums: Phrase
    call: Phrase
    speech: Phrase


class Question(Struct, frozen=True, kw_only=True):
    turn: int  # below zero in a drill
    mode: str
    message: Phrase
    seat: str | None = None  # None while anybody may answer
    factors: tuple[int, ...] | None = None
    tries_left: int = 0
    can_buzz: tuple[str, ...] = ()
    product: int | None = None
    think: float | None = None
    hint: Phrase | None = None
    hint_after: float = 10.0  # seconds
    language: str | None = None  # the child's own, which the words are in


class Mend(Struct, frozen=True):
    """A sum that was missed. It is shown ahead of any question."""

    turn: int
    seat: str
    factors: tuple[int, ...]
    product: int
    equation: Phrase
    way: Phrase
    message: Phrase
    disputable: bool
    language: str | None


class DrillState(Struct, frozen=True):
    kind: DrillKind
    title: Phrase
    operator: Phrase
    answered: int
    total: int | None
    result: Phrase | None


class Feedback(Struct, frozen=True):
    count: int
    turn: int
    seat: str
    right: bool
    message: Phrase
    language: str | None


class EndingState(Struct, frozen=True):
    winners: tuple[str, ...]
    message: Phrase


class OutageState(Struct, frozen=True):
    message: Phrase
    due: tuple[str, ...]


class Bookmark(Struct, frozen=True):
    index: int
    number: int
    t: float


class PlaybackState(Struct, frozen=True):
    duration: float | None
    paused: bool = False
    ended: bool = False
    turns: tuple[Bookmark, ...] = ()


class Surroundings(Struct, frozen=True):
    """The part of the state that only the runtime knows."""

    recording: bool = False
    saving: bool = False
    clips: bool = False  # the last seconds are at hand
    role: Role = "owner"
    table: int | None = None  # its number in a class
    teacher_called: bool = False
    teacher_holds: bool = False
    profile: str | None = None
    learned_decks: tuple[str, ...] = ()
    known_names: tuple[str, ...] = ()
    playback: PlaybackState | None = None
    speech_model: SpeechModelState | None = None


class State(Surroundings, frozen=True, kw_only=True):
    version: int
    phase: Phase
    held: bool
    held_by_dialog: bool
    status: Status
    notices: list[Notice]
    settings: Settings
    games: list[GameChoice]
    decks: tuple[str, ...]
    game: GameState
    seated: bool
    players: list[Player]
    former_names: tuple[str, ...] | None
    war: War | None
    turns: list[TurnState]
    question: Question | None
    feedback: Feedback | None
    mend: Mend | None
    listening: ListeningState | None
    drill: DrillState | None
    drill_on_offer: DrillKind | None
    goal: Goal | None
    series: Phrase | None
    answers_chosen: bool  # rather than left to the game's default
    ending: EndingState | None
    edits: int  # how many can be undone; a drill counts down from -1
    undo: Phrase | None
    redo: Phrase | None
    can_play_on: bool
    resume: Phrase | None  # the offer to carry on with a saved game
    outage: OutageState | None


class DrawnCard(Struct, frozen=True):
    """A face-up card, for drawing on the picture."""

    id: int
    outline: Outline
    rank: str | None
    seat: str | None
    state: str  # new, unsure, problem or spent
