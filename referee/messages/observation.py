"""What the watcher learned from one frame. Plain data, so that `table` can use it without seeing pixels."""

from dataclasses import dataclass

from referee.messages.area import EVERYWHERE, Area, Grid, Shift
from referee.messages.detection import Detection


@dataclass(frozen=True)
class BackLook:
    """Enough of a face-down card to tell the players' piles from a patch of the tablecloth."""

    colour: tuple[float, ...] = ()
    contrast: float = 0.0  # the spread of its greys, as a share of their mean


@dataclass(frozen=True)
class Observation:
    t: float
    grid: Grid | None = None  # None for a frame that was passed over, which tells nothing
    shift: Shift | None = None  # how the camera moved since the last look
    unsteady: bool = False  # the picture is lurching or black, so nothing in it can be trusted
    moving: Area = 0
    changed: Area = 0  # no longer as it was when last read

    # The rest is empty unless the reader ran on this frame, and it seldom needs to.
    read: Area = 0  # where it ran
    examined: Area = 0  # at rest and in plain view: a card that is not among `cards` is not there
    occluded: Area = 0  # under fingers or arms
    altered: Area = EVERYWHERE  # unlike the bare table
    cards: tuple[Detection, ...] = ()
    backs: tuple[BackLook, ...] = ()  # for each of `cards` that is face down, in their order
    scenery: tuple[Detection, ...] = ()  # no rank and no change from the bare table: likely its pattern
    laid_over: frozenset[int] = frozenset()  # those of `cards` that lie on another of the same rank
    exchanged: frozenset[int] = frozenset()  # those first seen to be differ from the card of their rank there
    untouched: frozenset[int] = frozenset()  # those that look, to the pixel, as a card there looked before
    other_deck: int = 0  # how many cards plainly belong to the other kind of deck
