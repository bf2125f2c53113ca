"""What is known of a child: their level, and what they met in each saved game."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Factors = tuple[int, ...]
Factor = Annotated[int, Meta(ge=1, le=12)]
Allowed = Annotated[float, Meta(ge=1, le=120)]  # seconds for one multiplication
DrillKind = Literal["warm_up", "rematch", "quiz"]
TABLES = tuple(range(1, 13))


class Level(Struct, frozen=True, forbid_unknown_fields=True):
    """None leaves a choice to the table."""

    tables: Annotated[tuple[Factor, ...], Meta(min_length=1)] = TABLES
    seconds: Allowed | None = None
    answers: Literal["aloud", "type"] | None = None
    language: Annotated[str, Meta(pattern="^[a-z]{2,3}$")] | None = None

    def covers(self, factors: Factors) -> bool:
        return any(factor in self.tables for factor in factors)


class Fact(Struct, gc=False):
    """One meeting with a sum."""

    factors: Factors  # smallest first
    right: bool | None  # at the first try; None when it was never tested
    seconds: float | None
    hinted: bool
    unknown: bool
    allowed: float | None = None  # the child's own time to answer, if they had one


class Visit(Struct, frozen=True):
    """One child's part in one game or drill."""

    id: str
    day: int  # as in `date.toordinal`
    game: str  # a game's name, or a kind of drill
    operator: str
    facts: list[Fact]
    stars: int = 0
    company: frozenset[str] = frozenset()  # every player's `name_key`
    won: bool | None = None  # None for a game that was not finished


class Pupil(Struct, frozen=True):
    level: Level = Level()
    visits: tuple[Visit, ...] = ()  # the oldest first
