"""One game or drill, cut down to the facts that each player met: what was known and, apart, the luck."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import cached_property

from msgspec import Struct

from referee.game import Game
from referee.messages.pupils import DrillKind, Fact, Factors
from referee.messages.settings import Settings
from referee.practice.tally import in_order
from referee.score.facts import fact_practised, facts_met
from referee.score.log import Log


class Result(Struct, gc=False):
    """A win or loss that the size of the products decided."""

    seat: str
    factors: Factors
    cards_lost: int  # 0 for a win


class LazyLog:
    def __init__(self, recall: Callable[[], Log]) -> None:
        """`recall` must give the log again: thousands of them are too bulky to keep."""
        self.recall = recall

    @cached_property
    def results(self) -> list[Result]:
        """Of every seat. It plays the game again, so it waits until wanted."""
        return [*_results(self.recall())]


class Seat(Struct, gc=False):
    """What one player met in one game or drill."""

    seat: str
    name: str | None
    day: date
    settings: Settings
    drill: DrillKind | None
    operator: str
    facts: list[Fact]
    log: LazyLog


def seats_of(log: Log, recall: Callable[[], Log], day: date) -> list[Seat]:
    lazy, names = LazyLog(recall), log.names
    drill, operator, met = None, log.rules.operator, facts_met(log)
    if log.practice:
        drill, operator = log.practice[0].kind, "plus" if log.practice[0].operator == "plus" else "times"
        met = {log.seats[0]: [*map(fact_practised, log.practice)]}
    return [
        Seat(at, names.get(at), day, log.settings, drill, operator, facts, lazy) for at, facts in met.items()
    ]


def _results(log: Log) -> Iterator[Result]:
    game = Game(log.rules, log.seats)
    for entry in log.sheet.entries if log.rules.biggest_wins else ():
        staked = game.position.stakes
        _, factors, products, outcome, _ = game.push(entry.as_turn(log.rules))
        for seat, hand in () if entry.given_to else entry.hands.items():
            if outcome.verdict == "won" and seat == outcome.winner:
                yield Result(seat, in_order(factors[seat]), 0)
            elif outcome.verdict == "won" or products[seat] < max(products.values()):
                yield Result(seat, in_order(factors[seat]), staked.get(seat, 0) + len(hand))
