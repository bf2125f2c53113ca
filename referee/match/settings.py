"""Everything that a person chooses before a game, checked as a whole."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from referee.errors import UsageError
from referee.game import GAMES, Options, Rules, rules_for
from referee.game.options import RULE_OPTIONS, check_duration, check_whole_number
from referee.game.wording import listed
from referee.match.names import tidy_names
from referee.ranks import RANKS

Json = dict[str, Any]

ANSWER_MODES = ("show", "think", "type")


@dataclass(frozen=True)
class Settings:
    options: Options = field(default_factory=Options)
    learned_deck: str | None = None
    players: int | None = None
    names: tuple[str, ...] = ()
    answers: str | None = None  # None for the game's own default
    think: float | None = None  # seconds that the wait of `think` lasts
    camera: str | None = None
    rules: Rules = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", rules_for(self.options))
        object.__setattr__(self, "names", tidy_names(self.names))
        check_whole_number("players", self.players, 0, 999)
        if self.names and self.players not in (None, len(self.names)):
            raise UsageError(f"There are {self.players} players but {len(self.names)} names.")
        if self.player_count is not None:
            self.rules.check_players(self.player_count)
        self._check_answers()
        if not isinstance(self.camera, str | None):
            raise UsageError("--camera must be a camera's number or a stream's address.")

    def _check_answers(self) -> None:
        modes = self.rules.answer_modes
        if self.answer_mode not in modes:
            raise UsageError(
                f"{self.rules.title} takes --answers {listed(modes, 'or')}, not {self.answers!r}."
            )
        check_duration("think", self.think)
        if self.think and self.rules.needs_answer:
            raise UsageError(
                f"{self.rules.title} waits for an answer however long it takes: leave out --think."
            )
        if self.think and self.answer_mode != "think":
            raise UsageError("--think sets how long --answers think waits, so it needs that.")

    @property
    def deck(self) -> str:
        return self.learned_deck or self.options.deck

    @property
    def other_deck(self) -> str:
        return "printed" if self.options.deck == "standard" else "standard"

    @property
    def answer_mode(self) -> str:
        return self.rules.answer_modes[0] if self.answers is None else self.answers

    @property
    def player_count(self) -> int | None:
        """None when the spreads of the first turn are to be counted."""
        if self.players is not None:
            return self.players
        allowed = self.rules.players
        return len(self.names) or (allowed[0] if len(allowed) == 1 else None)

    def to_json(self) -> Json:
        return {
            **{each.name: getattr(self.options, each.name) for each in fields(Options)},
            "deck": self.deck,
            "deck_kind": self.options.deck,
            "players": self.players,
            "names": list(self.names),
            "answers": self.answers,
            "think": self.think,
            "camera": self.camera,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Settings":
        deck = data.get("deck", "standard")
        if not isinstance(deck, str):
            raise UsageError("--deck must be a deck's name.")
        chosen = {key: data[key] for key in ("game", *RULE_OPTIONS) if data.get(key) is not None}
        return cls(
            Options(deck=data.get("deck_kind") or _kind_of(deck), **chosen),
            None if deck in RANKS else deck,
            names=data.get("names") or (),
            **{key: data.get(key) for key in ("players", "answers", "think", "camera")},
        )

    @classmethod
    def stored(cls, data: Mapping[str, Any]) -> "Settings":
        """As `from_json`, but checking only once the settings that a pile of journals has in common."""
        try:
            return _checked_once(**data)
        except TypeError:  # a list, say, which cannot be looked up
            return cls.from_json(data)

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """These settings with some replaced. An old one that clashes gives way; a new one is an error."""
        old = self.to_json()
        for key in changes:
            if key not in old:
                raise UsageError(f"There is no setting called {key!r}.")
        new = old | dict(changes)
        new["deck_kind"] = old["deck_kind"] if new["deck"] == old["deck"] else None
        if changes.get("think") and "answers" not in changes:
            new["answers"] = "think"
        if isinstance(new["game"], str) and new["game"] in GAMES:
            mended = _giving_way(new, GAMES[new["game"]], changes)
            new |= {key: value for key, value in mended.items() if key not in changes}
        return Settings.from_json(new)


@functools.lru_cache(maxsize=256, typed=True)
def _checked_once(**data: Any) -> Settings:
    return Settings.from_json(data)


def _kind_of(deck: str) -> str:
    if deck in RANKS:
        return deck
    from referee.learning import deck_kind  # slow to import, and seldom needed

    return deck_kind(deck)


def _giving_way(new: Json, game: type[Rules], changes: Mapping[str, Any]) -> Json:
    """What each inherited setting must become to fit the changes."""
    mended: Json = {option: None for option in RULE_OPTIONS if option not in game.takes_options}
    for one, other in (("pictures", "up_to"), ("jokers", "numbers_only")):
        mended |= {a: None for a, b in ((one, other), (other, one)) if changes.get(b)}
    if isinstance(new["deck"], str) and (new["deck_kind"] or _kind_of(new["deck"])) == "printed":
        mended |= {"pictures": None, "jokers": None}
    if new["answers"] not in game.answer_modes:
        mended["answers"] = None
    if new["answers"] != "think" or "answers" in mended or game.needs_answer:
        mended["think"] = None
    if changes.get("names") or (new["players"] and new["players"] not in game.players):
        mended["players"] = None
    if "names" not in changes and new["names"]:
        count = changes.get("players")
        if not (isinstance(count, int) and count in game.players):
            count = min(max(len(new["names"]), game.players[0]), game.players[-1])
        mended["names"] = [*new["names"], *[""] * count][:count]
    return mended


def shown_camera(camera: str | None) -> str | None:
    """A camera's number, or its address without any password."""
    if camera is None or camera.isdigit():
        return camera
    from referee.io.streams import without_secrets  # needs OpenCV, which keeping a score does not

    return without_secrets(camera)
