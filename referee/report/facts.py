"""One game, cut down to the facts that each player met: what was known, and apart from that, the luck."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import cache

from msgspec import Struct

from referee.game import Game
from referee.messages.pupils import Fact, Factors
from referee.messages.settings import Settings
from referee.practice.tally import in_order
from referee.score.facts import facts_met
from referee.score.log import Log


class Result(Struct, gc=False):
    """A win or loss that the size of the products decided."""

    seat: str
    factors: Factors
    cards_lost: int  # 0 for a win


class Seat(Struct):
    """What one player met in one game."""

    seat: str
    name: str | None
    day: date | None
    settings: Settings
    facts: list[Fact]
    results: Callable[[], list[Result]]  # of every seat; it plays the game again, so it waits until wanted


def seats_of(log: Log, recall: Callable[[], Log], day: date | None = None) -> list[Seat]:
    """`recall` must give the log again: thousands of them are too bulky to keep."""
    results, names = cache(lambda: [*_results(recall())]), log.names
    return [Seat(at, names.get(at), day, log.settings, met, results) for at, met in facts_met(log).items()]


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
