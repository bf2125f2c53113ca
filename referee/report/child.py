"""One child's facts, from the seats that they sat in."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cached_property

from referee.messages.pupils import TABLES, Factors
from referee.practice.tally import Fluency, Tallies, Tally, in_order
from referee.report.facts import Seat
from referee.score.names import tidy_name

FACTORS = TABLES


class Child:
    def __init__(self, seats: Sequence[Seat]) -> None:
        """The oldest game first."""
        self.seats, self.games = seats, len(seats)
        self.tallies = Tallies()
        for seat in seats:
            self.tallies.add(seat.facts, seat.day.toordinal() if seat.day else None)
        self.checked = any(tally.latest for tally in self.tallies.values())  # some answer was judged
        self.weak_facts = self.tallies.weak()
        # The spelling used most, and between equals the one with capitals. Empty for a seat with no name.
        spellings = Counter(seat.name or "" for seat in seats)
        self.name = tidy_name(max(spellings, key=lambda name: (spellings[name], name.istitle())))

    def tally(self, a: int, b: int) -> Tally:
        return self.tallies[in_order((a, b))]

    def weeks(self) -> dict[date, dict[Fluency, int]]:
        """The counts at the end of each week with a game in it, by its Monday."""
        seats, monday = defaultdict(list), date.min
        for seat in self.seats:
            if seat.day:  # between time zones, a later game can have an earlier date
                monday = max(monday, seat.day - timedelta(seat.day.weekday()))
                seats[monday].append(seat)
        weeks, tallies = {}, Tallies()
        for monday, played in seats.items():
            for seat in played:
                tallies.add(seat.facts, seat.day.toordinal() if seat.day else None)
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
