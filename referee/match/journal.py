"""Writes each game to a file of its own as it is played, and finds the game to carry on with."""

import os
import threading
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from referee.errors import RefereeError
from referee.match.journal_format import (
    SUFFIX,
    action_line,
    header_line,
    journal_folder,
    journal_paths,
    read_journal,
)
from referee.storage import safe_name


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
        raise JournalInUse(f"A running referee is using {path}. Stop it, then try again.") from None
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

    def catch_up(self) -> None:
        """Write what is missing, in place of any torn line that a crash or a full disk left."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab") as file:
            start = min(self.written, file.tell())
            if start < file.tell():
                file.truncate(start)
            file.write(self.content[start:])
            file.flush()
            os.fsync(file.fileno())
        self.written = len(self.content)


class Journal:
    """The games of one run. Trouble with the disk goes to `warn`, once, and never stops play."""

    def __init__(self, warn: Callable[[str], None], folder: Path | None = None) -> None:
        self._warn = warn
        self._warned = False
        self._folder = folder or journal_folder()
        self._files: dict[str, _GameFile] = {}
        self._reservations = ExitStack()
        self._mutex = threading.RLock()

    def append(self, game_id: str, action: Mapping[str, Any]) -> None:
        """Returns once the action is on the disk. What a full disk refused is written when there is room."""
        with self._mutex:
            if game_id not in self._files:
                path = self._folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{safe_name(game_id)}{SUFFIX}"
                self._reservations.enter_context(reserve(path))
                self._files[game_id] = _GameFile(path, bytearray(header_line()), written=0)
            self._files[game_id].content += action_line(action)
            self._catch_up()

    def latest_unfinished(self) -> list[dict[str, Any]] | None:
        """The actions of the last game played, unless it ended. Appending to that game continues its file.

        A game that another referee is playing, or has been offered, is passed over.
        """
        with self._mutex:
            for path in sorted(journal_paths(self._folder), key=_last_change, reverse=True):
                with ExitStack() as held:
                    try:
                        held.enter_context(reserve(path))
                        game = read_journal(path)
                    except JournalInUse:
                        continue
                    except RefereeError as error:
                        self._warn(str(error))
                        continue
                    if game is None or not game.record.sheet.entries:
                        continue
                    if game.history.ending is not None:
                        return None
                    self._reservations.enter_context(held.pop_all())
                    self._files[game.record.id] = _GameFile(path, bytearray(game.content), len(game.content))
                    return game.actions
            return None

    def close(self) -> None:
        with self._mutex:
            self._catch_up()
            self._reservations.close()

    def __enter__(self) -> "Journal":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _catch_up(self) -> None:
        for file in self._files.values():
            try:
                if file.written < len(file.content):
                    file.catch_up()
            except OSError as error:
                if not self._warned:
                    self._warned = True
                    self._warn(
                        f"This game is not being saved, though play goes on: {error.strerror or error}. "
                        f"Make sure that {self._folder} has room and can be written to."
                    )


def _last_change(path: Path) -> tuple[int, str]:
    try:
        return path.stat().st_mtime_ns, path.name
    except OSError:
        return 0, path.name
