"""One child's facts, gathered game by game."""

import functools
import unicodedata
from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta

from referee.match.facts import Fact
from referee.report.tally import LEVELS, Level, Tally

FACTORS = range(1, 13)
FACTS = tuple((a, b) for a in FACTORS for b in FACTORS if a <= b)


@functools.lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """The same for names that differ only in case or spacing."""
    return "".join(unicodedata.normalize("NFKC", tidy_name(name)).casefold().split())


@functools.lru_cache(maxsize=1024)
def tidy_name(name: str) -> str:
    """On one line, and with nothing in it that a terminal would obey."""
    kept = (letter for letter in " ".join(name.split()) if unicodedata.category(letter) not in ("Cc", "Cs"))
    return unicodedata.normalize("NFC", "".join(kept)).strip()


class Child:
    def __init__(self) -> None:
        self.games = 0
        self.tallies: dict[tuple[int, ...], Tally] = {}
        self._spellings: Counter[str] = Counter()
        self._week: date | None = None
        self._earlier_weeks: dict[date, dict[Level, int]] = {}

    def add_game(self, name: str, facts: Iterable[Fact], day: date | None = None) -> None:
        """Games must be added oldest first."""
        if day is not None:
            self._move_to_week(day - timedelta(days=day.weekday()))
        self.games += 1
        self._spellings[name] += 1
        for fact in facts:
            factors = tuple(sorted(fact.factors))
            if factors not in self.tallies:
                self.tallies[factors] = Tally(factors)
            self.tallies[factors].add(fact, day)

    def _move_to_week(self, monday: date) -> None:
        if self._week is not None and monday > self._week:
            self._earlier_weeks[self._week] = self.counts()
        self._week = max(monday, self._week or monday)

    @property
    def name(self) -> str:
        """The spelling used most, and between equals the one with capitals."""
        return tidy_name(max(self._spellings, key=lambda name: (self._spellings[name], name.istitle())))

    @property
    def checked(self) -> bool:
        """Whether any answer of theirs was ever judged."""
        return any(tally.answers for tally in self.tallies.values())

    def tally(self, a: int, b: int) -> Tally:
        factors = (a, b) if a <= b else (b, a)
        return self.tallies.get(factors) or Tally(factors)

    def counts(self) -> dict[Level, int]:
        """How many of the 78 facts are at each level."""
        found = Counter([tally.level for factors, tally in self.tallies.items() if len(factors) == 2])
        found["not met"] = len(FACTS) - found.total()
        return {level: found[level] for level in LEVELS}

    def weeks(self) -> dict[date, dict[Level, int]]:
        """The counts at the end of each week with a game in it, by its Monday."""
        return self._earlier_weeks | ({self._week: self.counts()} if self._week else {})

    def weak_facts(self) -> list[Tally]:
        """The neediest first."""
        weak = [tally for tally in self.tallies.values() if tally.need]
        return sorted(weak, key=lambda tally: (-tally.need, -tally.wrong, tally.factors))

    def unlucky_facts(self) -> list[Tally]:
        """Facts that usually lose, though nothing says that the child does not know them."""
        unlucky = [tally for tally in self.tallies.values() if tally.lost > tally.won and not tally.need]
        return sorted(unlucky, key=lambda tally: (-tally.lost, -tally.cards_lost, tally.factors))
