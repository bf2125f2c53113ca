"""Observations over time in; each seat's new hand out, or the reason for waiting."""

from collections.abc import Mapping

from referee.table.expectation import Expectation
from referee.table.update import Update
from referee.vision.observation import Observation
from referee.vision.sighting import Point


class Follower:
    def __init__(self, seats: Mapping[str, Point] | None = None) -> None:
        """`seats` fixes where each seat's spread lies, in pixels; otherwise the first turn shows it."""
        self._seats = dict(seats or {})

    @property
    def seats(self) -> dict[str, Point]:
        """Where each seat's spread lies in the newest picture. Empty until the first turn."""
        return self._seats

    def follow(self, observation: Observation, expectation: Expectation) -> Update:
        """Takes in the next observation."""
        return Update(observation.t)

    def name_card(self, card: int, rank: str) -> bool:
        """Takes a person's word for a card's rank. False if that card is no longer there."""
        return False

    def ignore_card(self, card: int) -> bool:
        """Takes a person's word that a card is no part of the play. False if it is no longer there."""
        return False

    def spend_table(self) -> None:
        """Whatever lies there now is never called, nor missed. Before the first look: what that finds."""

    def new_game(self, seats: Mapping[str, Point] | None = None) -> None:
        """Finds the seats afresh, unless they are given. Cards already scored stay spent."""
        self._seats = dict(seats or {})
