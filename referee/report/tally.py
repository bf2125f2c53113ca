"""What is known about one child and one fact."""

import math
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from referee.messages.phrase import Phrase, series, written_sum
from referee.report.facts import Fact, Result

Factors = tuple[int, ...]  # smallest first, since 7 × 8 and 8 × 7 are one fact
Level = Literal["not met", "met", "wrong", "slow", "fluent"]
LEVELS: tuple[Level, ...] = ("fluent", "slow", "wrong", "met", "not met")

# For each multiplication in the sum. It includes looking up from the table and typing.
FLUENT_SECONDS = 5
_NEED_NOW: dict[Level | None, int] = {"wrong": 8, "slow": 3}
_NEED_BEFORE: dict[Level | None, int] = {"wrong": 2, "slow": 1}


@dataclass(slots=True)
class Tally:
    factors: Factors
    met: int = 0
    fluent: int = 0
    slow: int = 0
    wrong: int = 0
    unknown: int = 0  # those of `wrong` where the child said "I don't know"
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

    def trouble(self) -> Phrase:
        """Why it is on the list to practise."""
        counts = {
            "report.why.wrong": self.wrong - self.unknown,
            "report.why.unknown": self.unknown,
            "report.why.slow": self.slow,
            "report.why.hinted": self.hinted,
        }
        parts = [Phrase(key, count=count) for key, count in counts.items() if count]
        return series(parts + [Phrase("report.why.mended")] * (self.level == "fluent"))

    def to_json(self, why: Phrase) -> dict[str, Any]:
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
