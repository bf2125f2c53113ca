"""What is known about one child and one fact, and no more than that."""

import math
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from referee.game.wording import written_sum
from referee.match.facts import Fact, Result

Factors = tuple[int, ...]  # smallest first, since 7 × 8 and 8 × 7 are one fact
Level = Literal["not met", "met", "wrong", "slow", "fluent"]
LEVELS: tuple[Level, ...] = ("fluent", "slow", "wrong", "met", "not met")
LEVEL_NAMES: dict[Level, str] = {level: level for level in LEVELS} | {"slow": "right but slow"}

# For each multiplication in the sum. It includes looking up from the table and typing.
FLUENT_SECONDS = 5.0
_NEED_NOW: dict[Level | None, int] = {"wrong": 8, "slow": 3}
_NEED_BEFORE: dict[Level | None, int] = {"wrong": 2, "slow": 1}


@dataclass(slots=True)
class Tally:
    factors: Factors
    met: int = 0
    fluent: int = 0
    slow: int = 0
    wrong: int = 0
    unknown: int = 0  # those of `wrong` that were owned up to
    hinted: int = 0
    last_hinted: int = 0  # what `met` was then
    latest: Level | None = None  # of the answers that were checked
    before: Level | None = None
    last_met: date | None = None

    def add(self, fact: Fact, day: date | None) -> None:
        self.met += 1
        self.last_met = day
        if fact.hinted:
            self.hinted += 1
            self.last_hinted = self.met
        if fact.right is None:
            return
        self.before = self.latest
        if not fact.right:
            self.wrong += 1
            self.unknown += fact.unknown
            self.latest = "wrong"
        elif fact.hinted or (fact.seconds or 0.0) > FLUENT_SECONDS * (len(self.factors) - 1):
            self.slow += 1
            self.latest = "slow"
        else:
            self.fluent += 1
            self.latest = "fluent"

    @property
    def level(self) -> Level:
        """Only an answer takes a fact beyond "met", and the latest one counts."""
        return self.latest or ("met" if self.met else "not met")

    @property
    def need(self) -> int:
        """How badly the fact wants practice now. It is 0 once the fact has gone well twice running."""
        lately_hinted = self.hinted > 0 and self.met - self.last_hinted < 2
        return _NEED_NOW.get(self.latest, 0) + _NEED_BEFORE.get(self.before, 0) + lately_hinted

    def trouble(self) -> str:
        """Why it is on the list to practise."""
        counts = {
            "wrong": self.wrong - self.unknown,
            "didn't know it": self.unknown,
            "slow": self.slow,
            "needed a hint": self.hinted,
        }
        parts = [f"{what} {times(count)}" for what, count in counts.items() if count]
        if self.level == "fluent":
            parts.append("right last time")
        return ", ".join(parts)

    def to_json(self, why: str) -> dict[str, Any]:
        return {**sum_json(self.factors), "level": self.level, "why": why}


@dataclass(slots=True)
class Luck:
    """How a fact fared against other products, which says nothing about the child."""

    factors: Factors
    won: int = 0
    lost: int = 0
    cards_lost: int = 0

    def add(self, result: Result) -> None:
        self.won += result.won
        self.lost += not result.won
        self.cards_lost += result.cards_lost


def sum_json(factors: Factors) -> dict[str, Any]:
    return {"factors": list(factors), "sum": written_sum(factors), "product": math.prod(factors)}


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
