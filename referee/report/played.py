"""One game, cut down to what the reports need."""

from collections.abc import Callable
from datetime import date
from functools import cached_property
from typing import NamedTuple

from referee.report.facts import Fact, Result, facts_met, results
from referee.score.log import Log


class Results:
    """Who won and lost each turn. That takes playing the game again, so it waits until it is wanted."""

    def __init__(self, recall: Callable[[], Log]) -> None:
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


def seats_of(log: Log, recall: Callable[[], Log], day: date | None = None) -> list[Seat]:
    """`recall` must give the log again: thousands of them are too bulky to keep."""
    shared = Results(recall)
    facts: dict[str, list[Fact]] = {seat: [] for seat in log.seats}
    for fact in facts_met(log):
        facts[fact.seat].append(fact)
    deck, up_to = log.settings.deck, log.settings.up_to
    return [Seat(seat, log.names.get(seat), day, deck, up_to, facts[seat], shared) for seat in log.seats]
