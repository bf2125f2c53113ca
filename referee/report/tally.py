"""What is known about one child and one fact."""

from datetime import date
from typing import Literal

from msgspec import Struct

from referee.messages.phrase import Phrase, series
from referee.report.facts import Fact, Factors

Level = Literal["not met", "met", "wrong", "slow", "fluent"]
LEVELS: tuple[Level, ...] = ("fluent", "slow", "wrong", "met", "not met")
FLUENT_SECONDS = 5  # for each multiplication in the sum, with looking up from the table and typing
_NEED_NOW: dict[Level | None, int] = {"wrong": 8, "slow": 3}
_NEED_BEFORE: dict[Level | None, int] = {"wrong": 2, "slow": 1}


class Tally(Struct, gc=False):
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
        wrong = self.wrong - self.unknown
        counts = {"wrong": wrong, "unknown": self.unknown, "slow": self.slow, "hinted": self.hinted}
        parts = [Phrase(f"report.why.{why}", count=count) for why, count in counts.items() if count]
        return series(parts + [Phrase("report.why.mended")] * (self.level == "fluent"))
