"""One child's facts, from the seats that they sat in."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cached_property
from typing import Literal

from referee.messages.phrase import Phrase, written_sum
from referee.messages.pupils import TABLES, Factors
from referee.messages.settings import Settings
from referee.practice.tally import FACTS, FLUENCIES, Fluency, Tallies, Tally, in_order
from referee.report.facts import Seat
from referee.score.names import tidy_name

Standing = Fluency | Literal["mastered"]
STANDINGS: tuple[Standing, ...] = ("mastered", *FLUENCIES)
EASY_FACTORS = {1, 2, 10}


def standing(tally: Tally) -> Standing:
    return "mastered" if tally.mastered else tally.level


def standings(tallies: Tallies) -> dict[Standing, int]:
    """How many of the 78 facts stand where."""
    found = Counter(standing(tallies[factors]) for factors in FACTS)
    return {each: found[each] for each in STANDINGS}


class Child:
    """As seen in one operator's sums: the times tables, unless the child has only ever added."""

    def __init__(
        self, seats: Sequence[Seat], tables: Sequence[int] = TABLES, operator: str | None = None
    ) -> None:
        """The oldest first. `tables` are those of the child's level."""
        self.operator = operator or ("plus" if all(seat.operator == "plus" for seat in seats) else "times")
        self.every_seat, self.tables = seats, tables
        self.seats = [seat for seat in seats if seat.operator == self.operator]
        games = [seat.settings for seat in self.seats if not seat.drill]
        self.games, self.last_played = len(games), games[-1] if games else Settings()
        self.tallies = Tallies()
        for seat in self.seats:
            self.tallies.add(seat.facts, seat.day.toordinal())
        self.checked = any(tally.latest for tally in self.tallies.values())  # some answer was judged
        self.weak_facts = self.tallies.weak()
        # The spelling used most, and between equals the one with capitals. Empty for a seat with no name.
        spellings = Counter(seat.name or "" for seat in seats)
        self.name = tidy_name(max(spellings, key=lambda name: (spellings[name], name.istitle())))

    def at(self, operator: str) -> "Child":
        return self if operator == self.operator else Child(self.every_seat, self.tables, operator)

    def tally(self, a: int, b: int) -> Tally:
        return self.tallies[in_order((a, b))]

    def written(self, factors: Sequence[int]) -> Phrase:
        return written_sum(factors, self.operator)

    def mastered_tables(self) -> list[int]:
        return self.at("times").tallies.mastered_tables()

    def weeks(self) -> dict[date, dict[Standing, int]]:
        """The counts at the end of each week with a sum in it, by its Monday."""
        seats, monday = defaultdict(list), date.min
        for seat in self.seats:  # between time zones, a later game can have an earlier date
            monday = max(monday, seat.day - timedelta(seat.day.weekday()))
            seats[monday].append(seat)
        weeks, tallies = {}, Tallies()
        for monday, played in seats.items():
            for seat in played:
                tallies.add(seat.facts, seat.day.toordinal())
            weeks[monday] = standings(tallies)
        return weeks

    @cached_property
    def luck(self) -> dict[Factors, Counter[str]]:
        """Each fact's turns "won" and "lost", and its "cards_lost". They say nothing about the child."""
        luck: dict[Factors, Counter[str]] = defaultdict(Counter)
        for result in (each for seat in self.seats for each in seat.log.results if each.seat == seat.seat):
            luck[result.factors]["lost" if result.cards_lost else "won"] += 1
            luck[result.factors]["cards_lost"] += result.cards_lost
        return luck

    def unlucky_facts(self) -> list[tuple[Factors, int]]:
        """Facts that usually lose, and how often, if they are worth a look: not easy, and never checked."""
        luck = self.luck if self.operator == "times" else {}
        losing = sorted((-n["lost"], -n["cards_lost"], of) for of, n in luck.items() if n["lost"] > n["won"])
        return [
            (fact, -lost)
            for lost, _, fact in losing
            if sum(factor not in EASY_FACTORS for factor in fact) > 1
            and not (self.tallies[fact].latest or self.tallies[fact].need)
        ]
