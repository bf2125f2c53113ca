"""What the watcher learned from one frame. Plain data, so that `table` can use it without seeing pixels."""

from dataclasses import dataclass

from referee.messages.area import EVERYWHERE, CellMask, Grid, Shift
from referee.messages.detection import Detection

GAP_S = 2.0  # when the table goes unseen for longer than this, anything may have happened on it


@dataclass(frozen=True)
class BackAppearance:
    """The colour and contrast of a face-down card, which tell a player's pile from a patch of cloth."""

    colour: tuple[float, ...] = ()
    contrast: float = 0.0  # the spread of its greys, as a share of their mean


@dataclass(frozen=True)
class Observation:
    t: float
    grid: Grid | None = None  # None for a frame that was skipped; all other fields are then empty
    shift: Shift | None = None  # how the camera moved since the last look
    unsteady: bool = False  # the picture is lurching or black, so nothing in it can be trusted
    unseen_s: float = 0.0  # the time since the last picture that was not missing, unsteady or frozen
    moving: CellMask = 0
    changed: CellMask = 0  # still, but different from when it was last read

    # The rest is empty unless the reader ran on this frame.
    read: CellMask = 0  # where it ran
    examined: CellMask = 0  # at rest and in plain view: a card that is not among `cards` is not there
    occluded: CellMask = 0  # under fingers or arms
    foreground: CellMask = EVERYWHERE  # differs from the background model
    cards: tuple[Detection, ...] = ()
    backs: tuple[BackAppearance, ...] = ()  # for each of `cards` that is face down, in their order
    scenery: tuple[Detection, ...] = ()  # rankless and part of the background, so probably a pattern
    # What template matching found, as indices into `cards`.
    laid_over: frozenset[int] = frozenset()  # lies on another card of the same rank
    exchanged: frozenset[int] = frozenset()  # is visibly not the card of its rank that lay there before
    untouched: frozenset[int] = frozenset()  # was hidden, and matches its template pixel for pixel
    other_deck: int = 0  # how many cards plainly belong to the other kind of deck
