"""What a journal file holds, and how it is read. docs/stored-formats.md is the specification."""

import codecs
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, cast

import msgspec

from referee.errors import RefereeError, UsageError, faulty_field
from referee.messages.actions import Action
from referee.messages.phrase import Phrase
from referee.score.log import Log
from referee.storage import data_folder, safe_name

FORMAT = 2
SUFFIX = ".jsonl"
Warn = Callable[[Phrase], object]


class _Header(msgspec.Struct, tag_field="kind", tag="referee-journal"):
    format: int


HEADER = msgspec.json.encode(_Header(FORMAT)) + b"\n"
_ACTIONS = msgspec.json.Decoder(Action)
_TIME = re.compile(rb'"at"\s*:\s*"([^"]*)"')


class SavedGame(NamedTuple):
    path: Path
    content: bytes  # the file without a torn last line
    log: Log
    started: datetime
    fault: Phrase | None  # its last line is whole but unreadable, so nothing may be added until it is mended


def action_line(action: Action, when: datetime | None = None) -> bytes:
    """Stamped with the local time, unless it has been stamped before."""
    at = action.at or (when or datetime.now()).astimezone().isoformat(timespec="milliseconds")
    return msgspec.json.encode(msgspec.structs.replace(action, at=at)) + b"\n"


def file_name(started: datetime, game_id: str) -> str:
    return f"{started:%Y-%m-%d-%H%M%S}-{safe_name(game_id)}{SUFFIX}"


def journal_folder() -> Path:
    return data_folder() / "journals"


def journal_paths(folder: Path, warn: Warn = lambda _: None) -> list[Path]:
    """Every journal in a folder or below it, but not the hidden files that copying leaves beside them."""

    def name_it(error: OSError) -> None:
        if isinstance(error, PermissionError):
            warn(Phrase("store.journal.unreadable", file=error.filename, cause=error.strerror))

    found = []
    for place, _, names in os.walk(folder, onerror=name_it):
        here = Path(place)
        found += [here / name for name in names if name.endswith(SUFFIX) and name[0] != "."]
    # Unlike pathlib's, these functions never raise for a folder that may not be entered.
    return sorted(filter(os.path.isfile, found), key=str)


def saved_games(folder: Path | None = None, warn: Warn = lambda _: None) -> Iterator[SavedGame]:
    """Those in and below a folder that a person named, or else the user's own. Faults go to `warn`."""
    if folder is not None and not folder.is_dir():
        raise RefereeError(Phrase("store.journal.no_folder", folder=folder))
    for path in journal_paths(folder or journal_folder(), warn):
        try:
            game = read_journal(path)
        except RefereeError as error:
            warn(error.phrase)
            continue
        if game and game.fault:
            warn(game.fault)
        if game:
            yield game


def furthest_copies() -> dict[str, SavedGame]:
    """The user's games, by id. Of several copies of one, that which went furthest."""
    return {game.log.id: game for game in sorted(saved_games(), key=lambda game: len(game.log.actions))}


def read_journal(path: Path) -> SavedGame | None:
    """None if the file was cut off before its game began."""
    try:
        with path.open("rb", buffering=0) as file:
            return parse_journal(path, file.read())
    except OSError as error:
        raise RefereeError(Phrase("store.journal.unreadable", file=path, cause=error.strerror)) from error


def parse_journal(path: Path, content: bytes) -> SavedGame | None:
    numbered = enumerate(content.removeprefix(codecs.BOM_UTF8).split(b"\n"), 1)
    lines = [(number, line) for number, line in numbered if line.strip()]
    if not lines or (len(lines) == 1 and HEADER.startswith(lines[0][1])):
        return None
    _check_header(path, lines[0][1])
    log = fault = None
    for number, line in lines[1:]:
        try:
            action = _ACTIONS.decode(line)
            if log:
                log.add(action)
            else:
                log = Log(action)
        except msgspec.ValidationError as error:
            raise _damaged(path, "field", line=number, field=faulty_field(error) or "action") from None
        except UsageError as error:
            raise _damaged(path, "nonsense", line=number, why=error.phrase) from None
        except (msgspec.DecodeError, ValueError, RecursionError):
            if number != lines[-1][0]:
                raise _damaged(path, "no_json", line=number) from None
            if _was_finished(line):
                fault = Phrase("store.journal.last_line", file=path, line=number)
            else:
                content = content[: content.rindex(line)]
    if log is None:
        return None
    if (started := _time(log.actions[0].at)) is None:
        raise _damaged(path, "field", line=lines[1][0], field="at")
    return SavedGame(path, content if content.endswith(b"\n") else content + b"\n", log, started, fault)


def log_in(path: Path, content: bytes) -> Log:
    """The game in a `SavedGame.content`."""
    return cast(SavedGame, parse_journal(path, content)).log


def last_played(path: Path) -> float:
    """The time of a journal's last action, found without playing it. Mending names is not play."""
    with suppress(OSError):
        for line in reversed(path.read_bytes().split(b"\n")):
            found = None if b'"names"' in line else _TIME.search(line)
            if found and (time := _time(found[1].decode(errors="replace"))):
                return time.timestamp()
        return path.stat().st_mtime  # it is damaged, and is named if it seems to be the latest
    return 0.0


def _check_header(path: Path, line: bytes) -> None:
    try:
        version = msgspec.json.decode(line, type=_Header).format
    except (msgspec.DecodeError, ValueError, RecursionError):
        version = 0
    if version > FORMAT:
        raise RefereeError(Phrase("store.journal.newer", file=path, version=version))
    if version < 1:
        raise _damaged(path, "header")


def _was_finished(line: bytes) -> bool:
    """A crash cuts a line short, and a person's slip does not."""
    return line.rstrip(b" \t\r,;").endswith(b"}") and line.count(b"{") <= line.count(b"}")


def _damaged(path: Path, fault: str, **values: object) -> RefereeError:
    why = Phrase(f"store.fault.{fault}", **values)
    return RefereeError(Phrase("store.journal.damaged", file=path, fault=why))


def _time(text: str | None) -> datetime | None:
    with suppress(ValueError):
        time = datetime.fromisoformat((text or "").replace("Z", "+00:00"))
        return time if time.tzinfo and 1900 < time.year < 9000 else None
    return None
