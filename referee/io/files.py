"""The checks that every input file gets first."""

import stat
from pathlib import Path

from referee.errors import RefereeError


def first_bytes(path: Path, count: int = 4096) -> bytes:
    """The start of a file, or RefereeError if it is missing, empty, locked or not a file."""
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            kind = "a folder" if stat.S_ISDIR(mode) else "not an ordinary file"
            raise RefereeError(f"{path} is {kind}. Name a file.")
        with path.open("rb") as file:
            head = file.read(count)
    except FileNotFoundError:
        raise RefereeError(f"There is no file {path}. Check the name and the folder.") from None
    except OSError as error:
        raise RefereeError(
            f"Cannot read {path}: {error.strerror}. Check its name and permissions."
        ) from error
    if not head:
        raise RefereeError(f"{path} is empty. Copy or save it again.")
    return head
