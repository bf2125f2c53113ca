"""The choices that make one game differ from another. Each field is a flag on the command line."""

import math
from dataclasses import dataclass

from referee.errors import UsageError
from referee.ranks import RANKS

WHOLE_NUMBERS = {
    "up_to": (2, 12),
    "pictures": (10, 10),
    "table": (1, 12),
    "down": (0, 10),
    "max_wars": (1, 999),
}
SWITCHES = ("short_wars", "jokers", "numbers_only")
# A game lists those that it takes. None and False mean "not asked for".
RULE_OPTIONS = (*WHOLE_NUMBERS, *SWITCHES, "minutes")


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def check_whole_number(option: str, value: object, least: int, most: int) -> None:
    if value is not None and not (type(value) is int and least <= value <= most):
        wanted = str(least) if least == most else f"a whole number from {least} to {most}"
        raise UsageError(f"{flag(option)} must be {wanted}, not {value!r}.")


def check_duration(option: str, value: object) -> None:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    if value is not None and not (is_number and 0 < value < math.inf):  # type: ignore[operator]
        raise UsageError(f"{flag(option)} must be a number above 0, not {value!r}.")


@dataclass(frozen=True)
class Options:
    game: str = "multiplication"
    deck: str = "standard"  # the kind of deck: a key of `RANKS`
    up_to: int | None = None
    pictures: int | None = None
    table: int | None = None
    down: int | None = None
    short_wars: bool = False
    jokers: bool = False
    numbers_only: bool = False
    minutes: float | None = None
    max_wars: int | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.game, str):
            raise UsageError(f"--game must be a game's name, not {self.game!r}.")
        if not (isinstance(self.deck, str) and self.deck in RANKS):
            raise UsageError(f"--deck must be {' or '.join(RANKS)}, not {self.deck!r}.")
        for option, (least, most) in WHOLE_NUMBERS.items():
            check_whole_number(option, getattr(self, option), least, most)
        for option in SWITCHES:
            if not isinstance(getattr(self, option), bool):
                raise UsageError(f"{flag(option)} is either on or off, not {getattr(self, option)!r}.")
        check_duration("minutes", self.minutes)

    def asked_for(self) -> list[str]:
        """The rule options that are set."""
        values = {option: getattr(self, option) for option in RULE_OPTIONS}
        return [option for option, value in values.items() if value is not None and value is not False]
