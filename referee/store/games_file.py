"""Every saved game in one file, to keep or to hand in, and taking such a file's games in."""

from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from referee.errors import RefereeError
from referee.messages.actions import Action, Names
from referee.messages.phrase import Phrase
from referee.messages.pupils import Level
from referee.score.names import name_key
from referee.storage import safe_name, save_atomically
from referee.store.children import blanked_names, deleted_games, without_name
from referee.store.journal_format import (
    SavedGame,
    action_line,
    file_name,
    furthest_copies,
    journal_folder,
    log_in,
    parse_journal,
)
from referee.store.levels import has_level, read_levels, save_level

VERSION = 1


class _Label(msgspec.Struct):
    kind: Literal["referee-games"]
    version: Annotated[int, msgspec.Meta(ge=1)]


class _GamesFile(_Label):
    journals: list[str]
    levels: dict[str, Level] = {}


class TakenIn(NamedTuple):
    new: int  # games that were not here, or had not gone so far
    known: int
    unreadable: int


def games_file() -> bytes:
    journals = [game.content.decode(errors="replace") for game in furthest_copies().values()]
    return msgspec.json.encode(_GamesFile("referee-games", VERSION, journals, read_levels()))


def take_in(content: bytes, name: str) -> TakenIn:
    """Nothing that is here is changed. A game that has gone further is added as a copy, which then counts.

    A child who was forgotten here comes back neither with a copy of their games nor with its level.
    """
    if (version := _decoded(content, _Label, name).version) > VERSION:
        raise RefereeError(Phrase("files.newer", file=name, version=version, newest=VERSION))
    file, here = _decoded(content, _GamesFile, name), furthest_copies()
    deleted, forgotten = deleted_games(), set[str]()
    new = known = unreadable = 0
    for journal in file.journals:
        try:
            game = parse_journal(Path(name), journal.encode())
        except RefereeError:
            game = None
        if game is None or game.fault:
            unreadable += 1
            continue
        ours = here[game.log.id].log.actions if game.log.id in here else []
        if not ours and safe_name(game.log.id) in deleted:
            forgotten.update(game.log.given_names)
            known += bool(game.log.sheet.entries)
            continue
        for child in blanked_names(ours, game.log.actions):
            forgotten.add(child)
            blanked = without_name(child, game.content)
            game = game._replace(content=blanked, log=log_in(game.path, blanked))
        game = _with_names_mended(game, ours)
        if len(ours) >= len(game.log.actions):
            known += bool(game.log.sheet.entries)
        else:
            copy = file_name(game.started, f"{game.log.id}-{len(game.log.actions)}")
            save_atomically(journal_folder() / copy, game.content)
            here[game.log.id], new = game, new + bool(game.log.sheet.entries)
    for child, level in file.levels.items():
        if not has_level(child) and name_key(child) not in map(name_key, forgotten):
            save_level(child, level)
    return TakenIn(new, known, unreadable)


def _with_names_mended(game: SavedGame, ours: list[Action]) -> SavedGame:
    """Names that were mended here would otherwise be lost, or pass for turns that the other copy lacks."""
    theirs = {action.at for action in game.log.actions if isinstance(action, Names)}
    for action in ours:
        if isinstance(action, Names) and action.at not in theirs:
            game.log.add(mended := msgspec.structs.replace(action, t=game.log.actions[-1].t))
            game = game._replace(content=game.content + action_line(mended))
    return game


def _decoded(content: bytes, kind: type, name: str) -> Any:
    try:
        return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise RefereeError(Phrase("store.games_file.not_one", file=name)) from None
