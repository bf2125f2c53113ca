"""The checks that every input file gets first."""

import stat
from pathlib import Path

from referee.errors import RefereeError
from referee.messages.phrase import Phrase


def first_bytes(path: Path) -> bytes:
    """The start of a file, or RefereeError if it is missing, empty, locked or not a file."""
    try:
        if stat.S_ISREG(mode := path.stat().st_mode):
            with path.open("rb") as file:
                if head := file.read(16):
                    return head
    except OSError as error:
        fault = "missing" if isinstance(error, FileNotFoundError) else "unreadable"
        raise RefereeError(Phrase(f"files.input.{fault}", file=path, cause=error.strerror)) from error
    fault = {stat.S_IFREG: "empty", stat.S_IFDIR: "folder"}.get(stat.S_IFMT(mode), "special")
    raise RefereeError(Phrase(f"files.input.{fault}", file=path))
