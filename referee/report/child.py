"""One child's facts, from the seats that they sat in."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cached_property
from itertools import combinations_with_replacement

from referee.report.facts import Factors, Seat, in_order
from referee.report.tally import LEVELS, Level, Tally
from referee.score.names import tidy_name

FACTORS = range(1, 13)
FACTS: tuple[Factors, ...] = tuple(combinations_with_replacement(FACTORS, 2))


class Tallies(dict[Factors, Tally]):
    """A fact that was never met has an empty tally."""

    def __missing__(self, factors: Factors) -> Tally:
        return Tally(factors)

    def add(self, seat: Seat) -> None:
        for fact in seat.facts:
            tally = self.get(fact.factors) or self.setdefault(fact.factors, Tally(fact.factors))
            tally.add(fact, seat.day)

    def counts(self) -> dict[Level, int]:
        """How many of the 78 facts are at each level."""
        found = Counter(self[factors].level for factors in FACTS)
        return {level: found[level] for level in LEVELS}


class Child:
    def __init__(self, seats: Sequence[Seat]) -> None:
        """The oldest game first."""
        self.seats, self.games = seats, len(seats)
        self.tallies = Tallies()
        for seat in seats:
            self.tallies.add(seat)
        self.checked = any(tally.latest for tally in self.tallies.values())  # some answer was judged
        weak = [tally for tally in self.tallies.values() if tally.need]
        self.weak_facts = sorted(weak, key=lambda tally: (-tally.need, -tally.wrong, tally.factors))
        # The spelling used most, and between equals the one with capitals. Empty for a seat with no name.
        spellings = Counter(seat.name or "" for seat in seats)
        self.name = tidy_name(max(spellings, key=lambda name: (spellings[name], name.istitle())))

    def tally(self, a: int, b: int) -> Tally:
        return self.tallies[in_order((a, b))]

    def weeks(self) -> dict[date, dict[Level, int]]:
        """The counts at the end of each week with a game in it, by its Monday."""
        seats, monday = defaultdict(list), date.min
        for seat in self.seats:
            if seat.day:  # between time zones, a later game can have an earlier date
                monday = max(monday, seat.day - timedelta(seat.day.weekday()))
                seats[monday].append(seat)
        weeks, tallies = {}, Tallies()
        for monday, played in seats.items():
            for seat in played:
                tallies.add(seat)
            weeks[monday] = tallies.counts()
        return weeks

    @cached_property
    def luck(self) -> dict[Factors, Counter[str]]:
        """Each fact's turns "won" and "lost", and its "cards_lost". They say nothing about the child."""
        luck: dict[Factors, Counter[str]] = defaultdict(Counter)
        for result in (each for seat in self.seats for each in seat.results() if each.seat == seat.seat):
            luck[result.factors]["lost" if result.cards_lost else "won"] += 1
            luck[result.factors]["cards_lost"] += result.cards_lost
        return luck

    def unlucky_facts(self) -> list[tuple[Factors, int]]:
        """Facts that usually lose, and how often, though nothing says that the child does not know them."""
        losing = [(-n["lost"], -n["cards_lost"], of) for of, n in self.luck.items() if n["lost"] > n["won"]]
        return [(fact, -lost) for lost, _, fact in sorted(losing) if not self.tallies[fact].need]
