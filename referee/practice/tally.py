"""What is known about one child and each fact."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Literal

from msgspec import Struct

from referee.messages.phrase import Phrase, series
from referee.messages.pupils import TABLES, Fact, Factors

Fluency = Literal["not met", "met", "wrong", "slow", "fluent"]
FLUENCIES: tuple[Fluency, ...] = ("fluent", "slow", "wrong", "met", "not met")
FACTS: tuple[Factors, ...] = tuple(combinations_with_replacement(TABLES, 2))
FLUENT_SECONDS = 5  # for each multiplication in the sum, with looking up from the table and typing
_NEED_NOW: dict[Fluency | None, int] = {"wrong": 8, "slow": 3}
_NEED_BEFORE: dict[Fluency | None, int] = {"wrong": 2, "slow": 1}
_DAYS_OF_REST = (0, 1, 3, 7, 14, 30)  # in each Leitner box


@lru_cache(maxsize=4096)
def in_order(factors: Factors) -> Factors:
    """Smallest first, since 7 × 8 and 8 × 7 are one fact."""
    return tuple(sorted(factors))


def seconds_allowed(fact: Fact) -> float:
    return (fact.allowed or FLUENT_SECONDS) * (len(fact.factors) - 1)


def fluency(fact: Fact) -> Fluency:
    if not fact.right:
        return "met" if fact.right is None else "wrong"
    return "slow" if fact.hinted or (fact.seconds or 0.0) > seconds_allowed(fact) else "fluent"


class Tally(Struct, gc=False):
    factors: Factors
    met: int = 0
    fluent: int = 0
    slow: int = 0
    wrong: int = 0
    unknown: int = 0  # those of `wrong` where the child said "I don't know"
    hinted: int = 0
    last_hinted: int = 0  # what `met` was then
    recent: tuple[Fluency, ...] = ()  # the last three answers that were checked
    last_met: int | None = None  # a day, as in `date.toordinal`
    box: int = 0
    boxed_on: int = 0

    def add(self, fact: Fact, day: int | None) -> None:
        self.met += 1
        self.last_met = day
        if fact.hinted:
            self.hinted += 1
            self.last_hinted = self.met
        if fact.right is None:
            return
        self.recent = (*self.recent[-2:], how := fluency(fact))
        if how == "wrong":
            self.wrong += 1
            self.unknown += fact.unknown
            self.box = 0
        elif how == "slow":
            self.slow += 1
        else:
            self.fluent += 1
            if day and self.is_due(day):  # knowing it again at once shows nothing new
                self.box, self.boxed_on = min(self.box + 1, len(_DAYS_OF_REST) - 1), day

    @property
    def latest(self) -> Fluency | None:
        return self.recent[-1] if self.recent else None

    @property
    def level(self) -> Fluency:
        """Only an answer takes a fact beyond "met", and the latest one counts."""
        return self.latest or ("met" if self.met else "not met")

    @property
    def mastered(self) -> bool:
        return self.recent.count("fluent") >= 2

    @property
    def need(self) -> int:
        """How badly the fact wants practice now. It is 0 once the fact has gone well twice running."""
        lately_hinted = self.hinted > 0 and self.met - self.last_hinted < 2
        before = self.recent[-2] if len(self.recent) > 1 else None
        return _NEED_NOW.get(self.latest, 0) + _NEED_BEFORE.get(before, 0) + lately_hinted

    def is_due(self, today: int) -> bool:
        return not self.box or today - self.boxed_on >= _DAYS_OF_REST[self.box]

    def trouble(self) -> Phrase:
        """Why it is on the list to practise."""
        wrong = self.wrong - self.unknown
        counts = {"wrong": wrong, "unknown": self.unknown, "slow": self.slow, "hinted": self.hinted}
        parts = [Phrase(f"report.why.{why}", count=count) for why, count in counts.items() if count]
        return series(parts + [Phrase("report.why.mended")] * (self.level == "fluent"))


class Tallies(dict[Factors, Tally]):
    """A fact that was never met has an empty tally."""

    def __missing__(self, factors: Factors) -> Tally:
        return Tally(factors)

    def add(self, facts: Iterable[Fact], day: int | None) -> None:
        for fact in facts:
            tally = self.get(fact.factors) or self.setdefault(fact.factors, Tally(fact.factors))
            tally.add(fact, day)

    def weak(self) -> list[Tally]:
        """Those that want practice, the worst first."""
        needy = (tally for tally in self.values() if tally.need)
        return sorted(needy, key=lambda tally: (-tally.need, -tally.wrong, tally.factors))

    def mastered_tables(self) -> list[int]:
        """From 2 to 10 times, since many children play with no higher cards."""
        return [t for t in TABLES[1:] if all(self[in_order((t, n))].mastered for n in range(2, 11))]
