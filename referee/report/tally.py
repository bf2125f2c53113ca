"""What is known about one child and one fact, and no more than that."""

import math
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from referee.match.calls import written_sum
from referee.match.facts import Fact

Level = Literal["not met", "met", "wrong", "slow", "fluent"]
LEVELS: tuple[Level, ...] = ("fluent", "slow", "wrong", "met", "not met")
LEVEL_NAMES: dict[Level, str] = {level: level for level in LEVELS} | {"slow": "right but slow"}

# For each multiplication in the sum. It includes looking up from the table and typing.
FLUENT_SECONDS = 5.0
# A fact stays on the list to practise until it has gone well this many times running.
CLEAR_AFTER = 2


@dataclass(slots=True)
class Tally:
    factors: tuple[int, ...]  # smallest first, since 7 × 8 and 8 × 7 are one fact
    met: int = 0
    won: int = 0
    lost: int = 0  # to a bigger product, which says nothing about the child
    cards_lost: int = 0
    fluent: int = 0
    slow: int = 0
    wrong: int = 0
    unknown: int = 0  # those of `wrong` that were owned up to
    hinted: int = 0
    met_since_hint: int = 0
    answers: tuple[Level, ...] = ()  # the last few, oldest first
    last_met: date | None = None

    def add(self, fact: Fact, day: date | None) -> None:
        self.met += 1
        self.last_met = day
        if fact.result == "won":
            self.won += 1
        elif fact.result == "lost":
            self.lost += 1
            self.cards_lost += fact.cards_lost
        self.hinted += fact.hinted
        self.met_since_hint = 0 if fact.hinted else self.met_since_hint + 1
        if fact.right is not None:
            self.answers = (*self.answers, self._count_answer(fact))[-CLEAR_AFTER:]

    def _count_answer(self, fact: Fact) -> Level:
        if not fact.right:
            self.wrong += 1
            self.unknown += fact.unknown
            return "wrong"
        if fact.hinted or (fact.seconds or 0) > FLUENT_SECONDS * (len(self.factors) - 1):
            self.slow += 1
            return "slow"
        self.fluent += 1
        return "fluent"

    @property
    def level(self) -> Level:
        """Only an answer takes a fact beyond "met", and the latest one counts."""
        if self.answers:
            return self.answers[-1]
        return "met" if self.met else "not met"

    @property
    def need(self) -> int:
        """How badly the fact wants practice now, from 0 for not at all."""
        lately_hinted = self.hinted > 0 and self.met_since_hint < CLEAR_AFTER
        now = {"wrong": 6, "slow": 2}.get(self.level, 0)
        return now + 2 * self.answers.count("wrong") + self.answers.count("slow") + lately_hinted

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

    def bad_luck(self) -> str:
        return f"lost {times(self.lost)} to a bigger product"

    def to_json(self, why: str) -> dict[str, Any]:
        return {**sum_json(self.factors), "level": self.level, "why": why}


def sum_json(factors: tuple[int, ...]) -> dict[str, Any]:
    return {"factors": list(factors), "sum": written_sum(factors), "product": math.prod(factors)}


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
