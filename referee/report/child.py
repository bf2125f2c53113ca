"""One child's facts, from the seats that they sat in. Each part is worked out when a report asks for it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from functools import cache, cached_property
from itertools import accumulate

from referee.report.played import Seat
from referee.report.tally import LEVELS, Factors, Level, Luck, Tally
from referee.score.names import name_key, tidy_name

FACTORS = range(1, 13)
FACTS = tuple((a, b) for a in FACTORS for b in FACTORS if a <= b)
_ON_THE_MAP = frozenset(FACTS)


class Child:
    def __init__(self, seats: Sequence[Seat]) -> None:
        """The oldest game first."""
        self.seats = seats
        self.games = len(seats)

    @cached_property
    def name(self) -> str:
        """The spelling used most, and between equals the one with capitals. Empty for a seat with no name."""
        spellings = Counter(seat.name or "" for seat in self.seats)
        return tidy_name(max(spellings, key=lambda name: (spellings[name], name.istitle())))

    @cached_property
    def tallies(self) -> dict[Factors, Tally]:
        tallies: dict[Factors, Tally] = {}
        for seat in self.seats:
            _add_facts(tallies, seat)
        return tallies

    @cached_property
    def luck(self) -> dict[Factors, Luck]:
        """For each fact met."""
        luck = {factors: Luck(factors) for factors in self.tallies}
        for seat in self.seats:
            for result in seat.results.of(seat.seat):
                luck[_in_order(result.factors)].add(result)
        return luck

    @property
    def checked(self) -> bool:
        """Whether any answer of theirs was ever judged."""
        return any(tally.latest for tally in self.tallies.values())

    def tally(self, a: int, b: int) -> Tally:
        factors = (a, b) if a <= b else (b, a)
        return self.tallies.get(factors) or Tally(factors)

    def counts(self) -> dict[Level, int]:
        """How many of the 78 facts are at each level."""
        return _counts(self.tallies)

    def weeks(self) -> dict[date, dict[Level, int]]:
        """The counts at the end of each week with a game in it, by its Monday."""
        dated = [(seat, seat.day - timedelta(seat.day.weekday())) for seat in self.seats if seat.day]
        # Between time zones, a later game can have an earlier date.
        mondays = list(accumulate((monday for _, monday in dated), max))
        weeks = {}
        tallies: dict[Factors, Tally] = {}
        for (seat, _), monday, following in zip(dated, mondays, [*mondays[1:], None], strict=False):
            _add_facts(tallies, seat)
            if monday != following:
                weeks[monday] = _counts(tallies)
        return weeks

    @cached_property
    def weak_facts(self) -> list[Tally]:
        """The neediest first."""
        weak = [tally for tally in self.tallies.values() if tally.need]
        return sorted(weak, key=lambda tally: (-tally.need, -tally.wrong, tally.factors))

    def unlucky_facts(self) -> list[Luck]:
        """Facts that usually lose, though nothing says that the child does not know them."""
        losing = [luck for luck in self.luck.values() if luck.lost > luck.won]
        unlucky = [luck for luck in losing if not self.tallies[luck.factors].need]
        return sorted(unlucky, key=lambda luck: (-luck.lost, -luck.cards_lost, luck.factors))


def children_in(seats: Iterable[Seat]) -> dict[str, Child]:
    """Those who were named, by `name_key` and in its order."""
    theirs = defaultdict(list)
    for seat in seats:
        if seat.name and seat.facts:
            theirs[name_key(seat.name)].append(seat)
    return {key: Child(theirs[key]) for key in sorted(theirs)}


@cache
def _in_order(factors: tuple[int, ...]) -> Factors:
    return tuple(sorted(factors))


def _add_facts(tallies: dict[Factors, Tally], seat: Seat) -> None:
    day = seat.day
    for fact in seat.facts:
        factors = _in_order(fact.factors)
        (tallies.get(factors) or tallies.setdefault(factors, Tally(factors))).add(fact, day)


def _counts(tallies: dict[Factors, Tally]) -> dict[Level, int]:
    found = Counter([tally.level for factors, tally in tallies.items() if factors in _ON_THE_MAP])
    found["not met"] = len(FACTS) - found.total()
    return {level: found[level] for level in LEVELS}
