"""What the runtime tells the core, beside people's commands."""

from msgspec import Struct

from referee.messages.actions import Action, Places
from referee.messages.hearing import Heard, RecordedSound
from referee.messages.observation import Observation
from referee.messages.phrase import Phrase
from referee.messages.pupils import Pupil


class Look(Struct, frozen=True):
    """The next look at the table. Its time, or a tick's, is the core's only clock."""

    observation: Observation
    size: tuple[int, int]  # the picture's width and height
    fixed_seats: Places = {}  # those of a profile
    advice: dict[int, Phrase | None] = {}  # why each unsure card may be hard to read, by its id
    live: bool = False  # a recording may leave out the frames in which nothing moves


class Tick(Struct, frozen=True):
    """Time goes on though there is nothing to look at."""

    t: float


class Orientation(Struct, frozen=True):
    rotate: int = 0  # degrees clockwise
    mirror: bool = False  # after that


class NewPicture(Struct, frozen=True):
    """The next look will not follow from the last."""

    was: Orientation = Orientation()
    now: Orientation = Orientation()
    other_camera: bool = False


class CameraStatus(Struct, frozen=True):
    """It stands above any other status, until one with no message clears it."""

    message: Phrase | None = None
    starting: bool = False


class Notify(Struct, frozen=True):
    """A notice replaces the last one of its topic. With no message, it only withdraws that."""

    message: Phrase | None
    topic: str | None = None


class DialogHold(Struct, frozen=True):
    """A hold that the players cannot end: a teacher's, or that of a dialog in which cards are only shown."""

    open: bool


class LastGame(Struct, frozen=True):
    """The game that was played last time. Its last cards may still lie on the table."""

    actions: list[Action]


class Resume(Struct, frozen=True):
    """An unfinished game that a person has picked."""

    actions: list[Action]


class Rewind(Struct, frozen=True):
    """A recording has jumped to time `t`, when its game stood like this."""

    actions: list[Action]
    t: float


class Reassign(Struct, frozen=True):
    """The real players of one of the games that the core has open."""

    game: str
    names: tuple[str, ...]


class KnownPupils(Struct, frozen=True):
    """What the records say of the children at the table."""

    today: int  # as in `date.toordinal`
    pupils: dict[str, Pupil]  # by `name_key`


class Close(Struct, frozen=True):
    """Gives the last event. The game itself is left open, so that it can be resumed."""

    for_good: bool = True  # a recording that has run out may still be wound back


_OfCamera = Look | Tick | NewPicture | CameraStatus
_OfSound = Heard | RecordedSound
Input = (
    _OfCamera | _OfSound | Notify | DialogHold | LastGame | Resume | Rewind | Reassign | KnownPupils | Close
)
