"""Writes each game to a file of its own as it is played, and finds the game to carry on with."""

import os
import re
from collections.abc import Collection
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from referee.errors import RefereeError
from referee.messages.actions import Action
from referee.messages.phrase import Phrase
from referee.score.history import History
from referee.storage import save_atomically
from referee.store import journal_format
from referee.store.journal_format import HEADER, SavedGame, Warn, action_line, file_name, read_journal

_FORMAT_1 = re.compile(rb'"format"\s*:\s*(1)\b')


class JournalInUse(RefereeError):
    """Another running referee is writing this journal."""


def reserve(path: Path) -> ExitStack:
    """Keep other referees off a journal until the result is closed, or this process dies.

    Where no lock can be made the journal goes unguarded, which is better than going unwritten.
    """
    held = ExitStack()
    lock_path = path.with_name(f".{path.stem}.lock")
    try:
        held.enter_context(FileLock(lock_path, timeout=0, thread_local=False))
    except Timeout:
        raise JournalInUse(Phrase("store.journal.in_use", file=path)) from None
    except (OSError, NotImplementedError):
        return held
    held.callback(_tidy_away, lock_path)
    return held


def _tidy_away(lock_path: Path) -> None:
    with suppress(OSError):
        lock_path.unlink()


@dataclass
class _GameFile:
    path: Path
    content: bytearray  # all that the file should hold
    written: int  # how much of that is known to be on the disk
    reservation: ExitStack

    def catch_up(self) -> None:
        """Write what is missing, in place of any torn line that a crash or a full disk left."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._raise_the_format()
        with self.path.open("ab") as file:
            start = min(self.written, file.tell())
            if start < file.tell():
                file.truncate(start)
            file.write(self.content[start:])
            file.flush()
            os.fsync(file.fileno())
        self.written = len(self.content)

    def _raise_the_format(self) -> None:
        """Format 2 only adds to format 1, so a game that goes on needs one byte changed."""
        if found := _FORMAT_1.search(self.content):
            if self.path.exists():
                with self.path.open("rb+") as file:
                    file.seek(found.start(1))
                    file.write(b"2")
            self.content[found.start(1)] = ord("2")


class Journal:
    """The games of one run. Trouble with the disk goes to `warn`, once, and never stops play."""

    def __init__(self, warn: Warn, folder: Path | None = None) -> None:
        self._warn = warn
        self._warned: set[str] = set()
        self._folder = folder or journal_format.journal_folder()
        self._files: dict[str, _GameFile] = {}
        self._drills: dict[str, datetime] = {}  # when each began

    def append(self, game_id: str, action: Action) -> None:
        """Returns once the action is on the disk. What a full disk refused is written when there is room."""
        if game_id not in self._files:
            path = self._folder / file_name(datetime.now(), game_id)
            self._files[game_id] = _GameFile(path, bytearray(HEADER), 0, reserve(path))
        self._files[game_id].content += action_line(action)
        self._catch_up()

    def rewrite(self, drill_id: str, actions: list[Action]) -> None:
        """A drill is written whole each time, since a journal has no line that takes its answers back."""
        began = self._drills.setdefault(drill_id, datetime.now())
        lines = b"".join(action_line(action, began) for action in actions)
        try:
            save_atomically(self._folder / file_name(began, drill_id), HEADER + lines)
        except RefereeError as error:
            self._warn_once(error.phrase)

    def holds(self, path: Path) -> bool:
        return any(file.path == path for file in list(self._files.values()))  # any thread may ask

    def take_up(self, path: Path) -> SavedGame | None:
        """Reserves a saved game, so that appending to it continues its file."""
        with ExitStack() as held:
            if not self.holds(path):
                held.enter_context(reserve(path))
            game = read_journal(path)
            if game and game.fault:
                raise RefereeError(game.fault)
            if game and game.log.id not in self._files:
                content = bytearray(game.content)
                self._files[game.log.id] = _GameFile(path, content, len(content), held.pop_all())
            return game

    def latest(self) -> list[Action] | None:
        """Takes up the last game played. One that another referee has is passed over."""
        for path in sorted(journal_format.journal_paths(self._folder), key=journal_format.last_played)[::-1]:
            try:
                if (game := self.take_up(path)) and game.log.sheet.entries:
                    return game.log.actions
            except JournalInUse:
                pass
            except RefereeError as error:
                self._warn(error.phrase)
            self.keep_only(())
        return None

    def keep_only(self, game_ids: Collection[str]) -> None:
        """Frees the other games for other referees and for `referee forget`, once they are written."""
        self._catch_up()
        for game_id, file in list(self._files.items()):
            if game_id not in game_ids and file.written == len(file.content):
                self._files.pop(game_id).reservation.close()

    def close(self) -> None:
        self._catch_up()
        while self._files:
            self._files.popitem()[1].reservation.close()

    def _catch_up(self) -> None:
        for file in self._files.values():
            try:
                if file.written < len(file.content):
                    file.catch_up()
            except OSError as error:
                cause = error.strerror or error
                self._warn_once(Phrase("store.journal.unsaved", cause=cause, folder=self._folder))

    def _warn_once(self, trouble: Phrase) -> None:
        if trouble.key not in self._warned:
            self._warned.add(trouble.key)
            self._warn(trouble)


def is_unfinished(history: History) -> bool:
    return bool(history.turns) and history.ending is None


def latest_copies() -> list[SavedGame]:
    """The user's games, the newest first."""
    games = (game for game in journal_format.furthest_copies().values() if game.log.sheet.entries)
    return sorted(games, key=lambda game: game.started, reverse=True)
