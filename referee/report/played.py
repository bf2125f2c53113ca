"""One game, cut down to what the reports need."""

from collections.abc import Callable
from datetime import date
from functools import cached_property
from typing import NamedTuple

from referee.match.facts import Fact, Result, facts_met, results
from referee.match.history import Record


class Results:
    """Who won and lost each turn. That takes playing the game again, so it waits until it is wanted."""

    def __init__(self, recall: Callable[[], Record]) -> None:
        self._recall = recall

    @cached_property
    def _all(self) -> list[Result]:
        return list(results(self._recall()))

    def of(self, seat: str) -> list[Result]:
        return [result for result in self._all if result.seat == seat]


class Seat(NamedTuple):
    """What one player met in one game."""

    seat: str
    name: str | None
    day: date | None
    deck: str
    up_to: int | None
    facts: list[Fact]
    results: Results


def seats_of(record: Record, recall: Callable[[], Record], day: date | None = None) -> list[Seat]:
    """`recall` must give the record again: thousands of them are too bulky to keep."""
    shared = Results(recall)
    facts: dict[str, list[Fact]] = {seat: [] for seat in record.seats}
    for fact in facts_met(record):
        facts[fact.seat].append(fact)
    deck, up_to = record.settings.deck, record.settings.options.up_to
    return [
        Seat(seat, record.names.get(seat), day, deck, up_to, facts[seat], shared) for seat in record.seats
    ]
