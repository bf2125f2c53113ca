"""Turns the flags into settings."""

import argparse
from typing import Any

from referee.messages.settings import RULE_OPTIONS, Settings
from referee.ranks import RANKS
from referee.score.names import split_names
from referee.score.settings import changed


def settings_from(args: argparse.Namespace, remembered: Settings | None = None) -> Settings:
    """The flags that were given, over the remembered settings. Naming a game drops its remembered options."""
    flags = ("game", "deck", "answers", "think", "camera", *RULE_OPTIONS)
    given: dict[str, Any] = {key: getattr(args, key, None) for key in flags}
    changes = {key: value for key, value in given.items() if value is not None and value is not False}
    if "game" in changes:
        changes = dict.fromkeys(RULE_OPTIONS) | changes
    if (players := getattr(args, "players", None)) is not None:
        changes |= _players(players)
    if changes.get("deck", "standard") not in RANKS:
        from referee.learning import deck_kind  # slow to import, and seldom needed

        changes["deck_kind"] = deck_kind(changes["deck"])
    return changed(remembered or Settings(), changes)


def _players(typed: str) -> dict[str, Any]:
    try:
        return {"players": int(typed)}
    except ValueError:
        names = split_names(typed)
        return {"players": len(names), "names": names}
