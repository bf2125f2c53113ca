"""Removing one child from the journals, without harming the records of those they played with."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from referee.errors import RefereeError
from referee.match.journal import reserve
from referee.match.journal_format import SavedGame, action_line, header_line, read_journal
from referee.match.names import name_key
from referee.report.records import saved_games
from referee.storage import save_atomically


def games_naming(name: str, warn: Callable[[str], None], folder: Path | None = None) -> list[SavedGame]:
    """Every journal that holds the name, if only as one that was later changed."""
    games = saved_games(folder, warn)
    return [game for game in games if _without(name, game.actions) != game.actions]


def forget(name: str, games: list[SavedGame]) -> None:
    """Delete each game in which nobody else is named, and leave the child's seat unnamed in the rest.

    Raises RefereeError, before changing anything, if one of them is being played.
    """
    for game in games:
        reserve(game.path).close()
    for path in (game.path for game in games):
        with reserve(path):
            if current := read_journal(path):  # it may have grown while the person was being asked
                _remove(name, current)


def _remove(name: str, game: SavedGame) -> None:
    try:
        if {name_key(player) for player in game.record.names.values()} == {name_key(name)}:
            game.path.unlink()
            return
        before = game.path.stat()
        save_atomically(game.path, header_line() + b"".join(map(action_line, _without(name, game.actions))))
        # The file that changed last is taken for the game that was played last.
        os.utime(game.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    except OSError as error:
        raise RefereeError(f"Cannot change {game.path}: {error.strerror}. Check its permissions.") from error


def _without(name: str, actions: list[dict[str, Any]]) -> list[dict[str, Any]]:
    key = name_key(name)
    return [
        action | {"names": ["" if name_key(given) == key else given for given in action["names"]]}
        if action["action"] == "names"
        else action
        for action in actions
    ]
