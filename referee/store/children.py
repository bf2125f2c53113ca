"""Changes whose the saved games are, without harming the records of those who played beside them."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from referee.errors import RefereeError, refusal
from referee.messages.actions import Action, Names
from referee.messages.phrase import Phrase
from referee.score.log import Log
from referee.score.names import check_distinct, name_key, tidy_names
from referee.storage import safe_name, save_atomically
from referee.store.journal import reserve
from referee.store.journal_format import (
    SavedGame,
    Warn,
    action_line,
    journal_folder,
    read_journal,
    saved_games,
)

_DELETED = ".forgotten"  # an empty file in a deleted game's place, so that no handed-in copy brings it back


def games_naming(name: str, warn: Warn, folder: Path | None = None) -> list[SavedGame]:
    """Every journal that holds the name, if only as one that was later changed."""
    return [game for game in saved_games(folder, warn) if without_name(name, game.content) != game.content]


def check_free(games: Iterable[SavedGame]) -> None:
    """Raises RefereeError if a referee is playing one of them."""
    for game in games:
        reserve(game.path).close()


def forget(name: str, games: list[SavedGame]) -> None:
    """Deletes each game in which nobody else is named, and leaves the child's seat unnamed in the rest."""
    check_free(games)
    for path in (game.path for game in games):
        with reserve(path):
            if (game := read_journal(path)) is None:  # it may have grown while the person was being asked
                continue
            if set(map(name_key, game.log.names.values())) != {name_key(name)}:
                save_atomically(path, without_name(name, game.content))
                continue
            save_atomically(path.with_name(f".{safe_name(game.log.id)}{_DELETED}"), b"")
            try:
                path.unlink()
            except OSError as error:
                raise RefereeError(Phrase("store.journal.stuck", file=path, cause=error.strerror)) from error


def deleted_games() -> set[str]:
    """The `safe_name` of the id of each game that `forget` has deleted."""
    return {path.stem[1:] for path in journal_folder().rglob(f".*{_DELETED}")}


def blanked_names(ours: Iterable[Action], theirs: Iterable[Action]) -> set[str]:
    """The names in another copy of a game that `forget` has taken out of ours."""
    own, other = ([action for action in copy if isinstance(action, Names)] for copy in (ours, theirs))
    return {
        name
        for kept, given in zip(own, other, strict=False)
        for left, name in zip(kept.names, given.names, strict=False)
        if kept.at == given.at and name and not left
    }


def renamed(games: Iterable[SavedGame], name: str, to: str) -> list[tuple[SavedGame, tuple[str, ...]]]:
    """Each of the child's games, with its new names. If `to` has games too, the two become one child."""
    changes = ((game, with_rename(game.log.given_names, name, to)) for game in games)
    return [(game, names) for game, names in changes if names]


def with_rename(names: tuple[str, ...], name: str, to: str) -> tuple[str, ...] | None:
    """None if the child is not among these players."""
    keys = [name_key(given) for given in names]
    if not (name_key(name) and name_key(name) in keys):
        return None
    if not tidy_names([to]):
        raise refusal("no_new_name")
    if name_key(to) != name_key(name) and name_key(to) in keys:
        raise refusal("played_together", name=name, other=to)
    at = keys.index(name_key(name))
    return tidy_names([*names[:at], to, *names[at + 1 :]])


def checked_players(log: Log, names: Iterable[str]) -> tuple[str, ...]:
    tidied = tidy_names(list(names))
    if tidied and len(tidied) != len(log.seats):
        raise refusal("name_count", count=len(log.seats))
    check_distinct(tidied)
    return tidied


def give_to(path: Path, names: tuple[str, ...]) -> None:
    """Adds a `names` line, so that another one can take it back."""
    with reserve(path):
        game = read_journal(path)
        if game and game.fault:
            raise RefereeError(game.fault)
        if game and game.log.given_names != names:
            save_atomically(path, game.content + action_line(Names(names, t=game.log.actions[-1].t)))


def without_name(name: str, content: bytes) -> bytes:
    """Line by line, so that all the rest stays exactly as it was written."""
    lines = content.split(b"\n")
    for at, line in enumerate(lines):
        try:
            names = msgspec.json.decode(line, type=Names).names
        except (msgspec.DecodeError, ValueError):
            continue
        kept = ["" if name_key(given) == name_key(name) else given for given in names]
        if kept != list(names):
            lines[at] = msgspec.json.encode(msgspec.json.decode(line) | {"names": kept})
    return b"\n".join(lines)
