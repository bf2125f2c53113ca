"""The multiplication facts that each player met in a game: what was known, and apart from that, the luck."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from referee.game import Game
from referee.score.log import Log


@dataclass(slots=True)
class Fact:
    seat: str
    factors: tuple[int, ...]
    right: bool | None  # at the first try; None when it was never tested
    seconds: float | None
    hinted: bool
    unknown: bool


class Result(NamedTuple):
    seat: str
    factors: tuple[int, ...]
    won: bool
    cards_lost: int


def facts_met(game: Log) -> list[Fact]:
    """One for each turn and player."""
    rules, facts = game.rules, []
    for entry in game.sheet.entries if rules.multiplies else ():
        for seat, factors in rules.factors(entry.hands).items():
            right = seconds = None
            for answer in entry.answers:
                if answer.seat == seat:
                    right, seconds = answer.is_right(rules.result(factors)), answer.seconds
                    break
            unknown = seat in entry.unknown
            if unknown or seat == entry.slipped:
                right = False
            facts.append(Fact(seat, factors, right, seconds, seat in entry.hinted, unknown))
    return facts


def results(log: Log) -> Iterator[Result]:
    """Each win or loss that the size of the products decided."""
    rules = log.rules
    if not rules.biggest_wins:
        return
    game = Game(rules, log.seats)
    for entry in log.sheet.entries:
        staked = game.position.stakes
        _, factors, products, outcome, _ = game.push(entry.as_turn(rules))
        for seat, hand in () if entry.given_to else entry.hands.items():
            if outcome.verdict == "won" and seat == outcome.winner:
                yield Result(seat, factors[seat], True, 0)
            elif outcome.verdict == "won" or products[seat] < max(products.values()):
                yield Result(seat, factors[seat], False, staked.get(seat, 0) + len(hand))
