"""Each child's level, in one file."""

from collections.abc import Callable
from pathlib import Path

import msgspec

from referee.documents import read_document, write_document
from referee.messages.pupils import Level
from referee.score.names import name_key
from referee.storage import config_folder
from referee.store.locks import changing

VERSION = 1


class LevelsFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    children: dict[str, Level]  # by name


def levels_path() -> Path:
    return config_folder() / "levels.json"


def read_levels() -> dict[str, Level]:
    """Raises RefereeError for a file that cannot be used."""
    if not levels_path().is_file():
        return {}
    return read_document(levels_path(), LevelsFile, VERSION, "store.levels.wanted").children


def has_level(name: str) -> bool:
    return name_key(name) in map(name_key, read_levels())


def save_level(name: str, level: Level) -> None:
    _update(lambda levels: _without(name, levels) | {name: level})


def rename_level(name: str, to: str) -> None:
    """To "" forgets it. A child who is merged into another takes the other's level."""

    def renamed(levels: dict[str, Level]) -> dict[str, Level]:
        others = _without(name, levels)
        own = [level for old, level in levels.items() if old not in others]
        return others | ({to: own[0]} if own and to and others == _without(to, others) else {})

    if has_level(name):
        _update(renamed)


def _without(name: str, levels: dict[str, Level]) -> dict[str, Level]:
    return {other: level for other, level in levels.items() if name_key(other) != name_key(name)}


def _update(change: Callable[[dict[str, Level]], dict[str, Level]]) -> None:

    with changing(levels_path()):
        write_document(levels_path(), LevelsFile(change(read_levels())), VERSION)
