"""A track: one card for as long as it lies in about one place. Poses are in the table's frame."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto

from referee.messages.area import SAME_PLACE, CellMask, Pose
from referee.messages.detection import Detection
from referee.table.evidence import Evidence

_REST_S = 0.15
_STEADY_S = 1.0  # in a place that never stops flickering, a card is at rest once it has stayed put this long
_HELD_S = 4.0  # no hand is steady for longer, so after this the fingers only rest on the card
_WIDTH = 0.72  # of a card's length
NO_TURN = 0


class Presence(Enum):
    SEEN = auto()  # since its place last changed
    STALE = auto()  # its place has changed, and has yet to show whether it is there
    COVERED = auto()  # by another card
    GONE = auto()


@dataclass(eq=False)
class Track:
    id: int
    pose: Pose
    place: CellMask  # in the newest picture
    came_after: float  # when its place was last in plain view without it
    came_by: float  # when its place came to rest, changed
    born: float
    seen_at: float
    steady_since: float
    changed_at: float  # when the picture of its place last changed
    stirred_at: float = -math.inf
    hidden_at: float = math.inf  # since when it may have been elsewhere
    missing_since: float = math.inf
    presence: Presence = Presence.SEEN
    poses: int = 0  # how many readings its pose is the mean of
    hits: int = 0  # readings that found it
    dropouts: int = 0  # readings that did not, though nothing had changed
    misses: int = 0  # since the last hit
    tries: int = 0  # readings since its place last changed
    tried_at: float = -math.inf

    evidence: Evidence = field(default_factory=Evidence)
    latest: Detection | None = None
    named: str | None = None  # by a person
    face_shows: bool = False  # or else only ever a corner
    indexed: bool = False  # if so, its outline starts with a short side
    in_background: bool = False
    bared: bool = False  # the bare table has shown in its place since, so it was not merely hidden
    fingers: int = 0  # readings without fingers on it that are needed before it counts as free
    laid_over: int = 0  # signs that it is not the card of its rank that lay there
    forerunners: int = 0  # other faces that showed here just before it, one after another
    slid: bool = False  # it has been seen to move
    jolt: float = 0.0  # how far a spent card was last seen from where it was spent
    resurfaced: bool = False  # it was covered, and its face shows again
    laid: bool = False  # it has lain at rest, free of fingers
    turn: int | None = None  # the one that spent it; NO_TURN for a card that was no part of any
    carried: bool = False  # it may be an old card, brought from afar
    banked: bool = False  # it may be an old card, put on a pile
    odds: float = 0.0  # log-odds that it is newly turned, leaving aside whose it might be

    @property
    def rank(self) -> str | None:
        return self.named or self.evidence.rank

    @property
    def label(self) -> str | None:
        return self.named or self.evidence.rank or self.evidence.guess

    @property
    def spent(self) -> bool:
        return self.turn is not None

    @property
    def glimpsed(self) -> bool:
        return self.hits < 3 and not self.rank

    @property
    def lying(self) -> bool:
        return self.presence is Presence.SEEN or self.presence is Presence.STALE

    @property
    def left(self) -> bool:
        """Whether it has gone, as far as anyone can tell yet."""
        return self.presence is Presence.GONE or (self.presence is Presence.STALE and self.misses > 0)

    def is_still(self, t: float) -> bool:
        """In sight, at rest and out of the hand."""
        steady = self.seen_at - self.steady_since
        resting = t - self.stirred_at >= _REST_S or (steady >= _STEADY_S and t == self.seen_at)
        free = not self.fingers or t - self.steady_since >= _HELD_S
        return self.presence is Presence.SEEN and self.misses < 2 and resting and free

    def touches(self, area: CellMask, least: float) -> bool:
        common = self.place & area
        return bool(common) and common.bit_count() >= max(2, least * self.place.bit_count())

    def distance(self, other: "Track") -> float:
        return self.pose.distance(other.pose.center)

    def is_in_place_of(self, other: "Track") -> bool:
        return self.pose.departure(other.pose) < 2 * SAME_PLACE

    def strayed(self, other: "Track") -> float:
        """How far it lies from where the other lay. A card that came by hand was never just there."""
        return self.pose.departure(other.pose) + self.slid

    def gap(self, other: "Track") -> float:
        """Between the two middles, in card lengths as they would measure on the table."""
        offset = other.pose.center - self.pose.center
        return (self._on_table(offset) + other._on_table(offset)) / 2

    def _on_table(self, offset: complex) -> float:
        """Measuring with the card's own sides undoes a tilted camera's foreshortening."""
        across, along = self.pose.across, self.pose.along
        area = (across.conjugate() * along).imag
        if abs(area) < 0.05 * self.pose.length**2:
            return abs(offset) / self.pose.length
        widths, lengths = (offset.conjugate() * along).imag / area, (across.conjugate() * offset).imag / area
        if self.indexed:
            return abs(complex(_WIDTH * widths, lengths))
        # The card's true shape is unknown, so half of its aspect ratio is put down to the camera's tilt.
        width = math.sqrt(abs(across) / abs(along))
        return abs(complex(width * widths, lengths)) / max(1.0, width)
