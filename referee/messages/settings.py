"""What a person chooses before a game. Each field is a flag on the command line."""

import sys
from typing import Annotated, Literal

from msgspec import Meta, Struct

DeckKind = Literal["standard", "printed"]
Duration = Annotated[float, Meta(gt=0, le=sys.float_info.max)]


class _GameOptions(Struct, frozen=True):
    """A game lists those that it takes. None and False mean "not asked for"."""

    game: str = "multiplication"
    up_to: Annotated[int, Meta(ge=2, le=12)] | None = None
    pictures: Literal[10] | None = None
    table: Annotated[int, Meta(ge=1, le=12)] | None = None
    down: Annotated[int, Meta(ge=0, le=10)] | None = None
    short_wars: bool = False
    jokers: bool = False
    numbers_only: bool = False
    minutes: Duration | None = None
    max_wars: Annotated[int, Meta(ge=1, le=999)] | None = None


RULE_OPTIONS = _GameOptions.__struct_fields__[1:]


class Options(_GameOptions, frozen=True):
    """All that the rules depend on."""

    deck: DeckKind = "standard"

    def asked_for(self) -> list[str]:
        values = {option: getattr(self, option) for option in RULE_OPTIONS}
        return [option for option, value in values.items() if value is not None and value is not False]


class Settings(_GameOptions, frozen=True):
    deck: str = "standard"  # a kind of deck, or a learned one
    deck_kind: DeckKind = "standard"
    players: Annotated[int, Meta(ge=0, le=999)] | None = None
    names: tuple[str, ...] = ()  # in seat order, with "" for an unnamed seat
    answers: str | None = None  # None for the game's own default
    think: Duration | None = None  # seconds that the wait of `think` lasts
    camera: str | None = None  # None for a recording

    @property
    def options(self) -> Options:
        return Options(self.game, deck=self.deck_kind, **{name: getattr(self, name) for name in RULE_OPTIONS})

    @property
    def other_deck(self) -> DeckKind:
        return "printed" if self.deck_kind == "standard" else "standard"


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")
