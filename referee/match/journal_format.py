"""What a journal file holds, and how it is read. docs/stored-formats.md is the specification."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from referee.errors import RefereeError
from referee.match.history import History, Record
from referee.storage import data_folder

FORMAT = 1
SUFFIX = ".jsonl"
_HEADER = b'{"kind":"referee-journal","format":%d}' % FORMAT


class SavedGame(NamedTuple):
    path: Path
    content: bytes  # the file without a torn last line
    actions: list[dict[str, Any]]
    record: Record
    started: datetime

    @property
    def history(self) -> History:
        """Built afresh, to be played on with."""
        return History.of(self.actions)


def header_line() -> bytes:
    return _HEADER + b"\n"


def action_line(action: Mapping[str, Any]) -> bytes:
    """An action, stamped with the local time unless it has been stamped before."""
    stamped = {"at": datetime.now().astimezone().isoformat(timespec="seconds"), **action}
    line = json.dumps(stamped, ensure_ascii=False, separators=(",", ":")) + "\n"
    return line.encode(errors="backslashreplace")  # a lone surrogate becomes its own JSON escape


def journal_folder() -> Path:
    return data_folder() / "journals"


def journal_paths(folder: Path, warn: Callable[[str], None] = lambda _: None) -> list[Path]:
    """Every journal in a folder or below it, but not the hidden files that copying leaves beside them."""

    def name_it(error: OSError) -> None:
        if isinstance(error, PermissionError):
            warn(_unreadable(error.filename, error))

    found = []
    for place, _, names in os.walk(folder, onerror=name_it):
        here = Path(place)
        found += [here / name for name in names if name.endswith(SUFFIX) and name[0] != "."]
    # Unlike pathlib's, these functions never raise for a folder that may not be entered.
    return sorted(filter(os.path.isfile, found), key=str)


def read_journals(paths: Iterable[Path], warn: Callable[[str], None]) -> Iterator[SavedGame]:
    """The games in these files. Each file that cannot be used is named to `warn` and skipped."""
    for path in paths:
        try:
            game = read_journal(path)
        except RefereeError as error:
            warn(str(error))
        else:
            if game is not None:
                yield game


def read_journal(path: Path) -> SavedGame | None:
    """None if the file was cut off before its game began."""
    try:
        with path.open("rb", buffering=0) as file:
            return _parse(path, file.read())
    except OSError as error:
        raise RefereeError(_unreadable(path, error)) from error
    except (ValueError, RecursionError) as error:
        raise RefereeError(f"Skipped {path}, which is damaged: {error}. It is left as it is.") from error


def record_in(content: bytes) -> Record:
    """The game in a `SavedGame.content`."""
    lines = content.rstrip().split(b"\n")[1:]
    return History.record_of(_all_at_once(lines) or _one_by_one(lines))


def _unreadable(path: object, error: OSError) -> str:
    return f"Skipped {path}: {error.strerror}. Check that you may read it."


def _parse(path: Path, content: bytes) -> SavedGame | None:
    lines = content.removeprefix(b"\xef\xbb\xbf").rstrip().split(b"\n")
    if len(lines) == 1 and _HEADER.startswith(lines[0]):
        return None
    if lines[0] != _HEADER:
        _check_header(path, _record(lines[0]))
    actions = _all_at_once(lines[1:])
    if actions is None:
        if _record(lines[-1]) is None:
            content = content[: content.rstrip().rindex(b"\n") + 1]
            lines.pop()
        actions = _one_by_one(lines[1:])
    if not actions:
        return None
    whole = content if content.endswith(b"\n") else content + b"\n"
    return SavedGame(path, whole, actions, History.record_of(actions), _time(actions[0]))


def _check_header(path: Path, header: dict[str, Any] | None) -> None:
    version = header and header.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise RefereeError(
            f"Skipped {path}: a newer referee wrote it (format {version}). Upgrade to read it."
        )
    if header is None or header.get("kind") != "referee-journal" or version != FORMAT:
        raise ValueError("its first line does not open a journal")


def _all_at_once(lines: list[bytes]) -> list[dict[str, Any]] | None:
    """None unless every line is whole. One call to the parser is three times as quick as one for each."""
    try:
        records = json.loads((b"[%b]" % b",".join(lines)).decode())
    except ValueError:
        return None
    return records if len(records) == len(lines) and set(map(type, records)) <= {dict} else None


def _one_by_one(lines: list[bytes]) -> list[dict[str, Any]]:
    records = []
    for number, line in enumerate(lines, start=2):
        if (record := _record(line)) is not None:
            records.append(record)
        elif line.strip():
            raise ValueError(f"line {number} is not a JSON object")
    return records


def _record(line: bytes) -> dict[str, Any] | None:
    try:
        record = json.loads(line.decode())
    except ValueError:
        return None
    return record if isinstance(record, dict) else None


def _time(action: Mapping[str, Any]) -> datetime:
    text = str(action.get("at"))
    time = datetime.fromisoformat(text.replace("Z", "+00:00"))
    if time.tzinfo is None or not 1900 < time.year < 9000:
        raise ValueError(f"{text!r} is not a usable time with a zone")
    return time
