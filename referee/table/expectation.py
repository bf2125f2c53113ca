"""What the game is waiting for, as plain data, so that `table` need know no game."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Expectation:
    copies_left: Mapping[str, int]  # each rank in this game, with how many of it may still be turned
    hand_size: int = 2  # face-up cards that each player turns
    players: int | None = None  # None: count the spreads of the first turn
    turning: tuple[str, ...] | None = None  # the seats that turn now; None for all of them
    war: bool = False  # the last turn's cards stay on the table as stakes
