"""Checks settings as a whole, and makes old ones give way to new."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from referee.errors import faulty_field, refusal
from referee.game import GAMES, Rules, rules_for
from referee.messages.phrase import Phrase, one_of
from referee.messages.settings import RULE_OPTIONS, Settings, flag
from referee.ranks import RANKS
from referee.score.names import check_distinct, tidy_names


def settings_of(fields: Mapping[str, Any]) -> Settings:
    """Null means "not given", and unknown fields are passed over. Raises UsageError."""
    settings = _typed(fields)
    rules = rules_for(settings.options)
    if settings.names and settings.players not in (None, len(settings.names)):
        raise refusal("players_and_names", players=settings.players, names=len(settings.names))
    if (players := player_count(settings)) is not None:
        rules.check_players(players)
    if answer_mode(settings) not in rules.answer_modes:
        modes = one_of(rules.answer_modes)
        raise refusal("answer_mode", game=rules.title, modes=modes, given=settings.answers)
    if settings.think and rules.needs_answer:
        raise refusal("think_needless", game=rules.title)
    if settings.think and settings.answers != "think":
        raise refusal("think_alone")
    return settings


def changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """An old setting that clashes gives way; a new one is an error. A learned deck needs its `deck_kind`."""
    for name in changes.keys() - Settings.__struct_fields__:
        raise refusal("no_such_setting", name=name)
    new = _typed(asdict(settings) | dict(changes))
    if "names" in changes:
        check_distinct(new.names)
    if changes.get("think") and "answers" not in changes:
        new = replace(new, answers="think")
    mended = _giving_way(new, GAMES[new.game], changes) if new.game in GAMES else {}
    return settings_of(asdict(new) | {name: value for name, value in mended.items() if name not in changes})


def answer_mode(settings: Settings) -> str:
    return GAMES[settings.game].answer_modes[0] if settings.answers is None else settings.answers


def player_count(settings: Settings) -> int | None:
    """None when the spreads of the first turn are to be counted."""
    if settings.players is not None:
        return settings.players
    allowed = GAMES[settings.game].players
    return len(settings.names) or (allowed[0] if len(allowed) == 1 else None)


def _typed(fields: Mapping[str, Any]) -> Settings:
    given = {key: value for key, value in fields.items() if value is not None}
    try:
        settings = msgspec.convert(given, Settings)
    except msgspec.ValidationError as error:
        name = faulty_field(error)
        option, wanted = flag(name.replace("names", "players")), Phrase(f"refusals.wanted.{name}")
        raise refusal("bad_setting", flag=option, wanted=wanted, value=f"{given[name]!r:.40}") from None
    kind = settings.deck if settings.deck in RANKS else settings.deck_kind
    return replace(settings, deck_kind=kind, names=tidy_names(settings.names))


def _giving_way(new: Settings, game: type[Rules], changes: Mapping[str, Any]) -> dict[str, Any]:
    """What each inherited setting must become to fit the changes."""
    mended: dict[str, Any] = {option: None for option in RULE_OPTIONS if option not in game.takes_options}
    for one, other in (("pictures", "up_to"), ("jokers", "numbers_only")):
        mended |= {a: None for a, b in ((one, other), (other, one)) if changes.get(b)}
    if new.deck_kind == "printed":
        mended |= {"pictures": None, "jokers": None}
    if new.answers not in game.answer_modes:
        mended["answers"] = None
    if new.answers != "think" or "answers" in mended or game.needs_answer:
        mended["think"] = None
    if changes.get("names") or (new.players and new.players not in game.players):
        mended["players"] = None
    if new.names:
        nearest = min(max(len(new.names), game.players[0]), game.players[-1])
        count = changes["players"] if changes.get("players") in game.players else nearest
        mended["names"] = [*new.names, *[""] * count][:count]
    return mended
