"""What the watcher learned from one frame. Plain data, so that `table` can use it without seeing pixels."""

from dataclasses import dataclass

from referee.vision.sighting import Sighting


@dataclass(frozen=True)
class Observation:
    t: float
    cards: tuple[Sighting, ...] = ()  # read in this very frame; most frames need no reading
    other_deck: int = 0  # how many of them plainly belong to the other kind of deck
