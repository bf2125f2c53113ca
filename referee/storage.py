"""Files: where the referee keeps its own, what is checked of an input, and writing without loss."""

import atexit
import hashlib
import os
import re
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from referee.errors import RefereeError, UsageError
from referee.messages.phrase import Phrase

HOME_VARIABLE = "REFEREE_HOME"
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_LONGEST_NAME = 40  # characters, which stays under 255 bytes in any script


def config_folder() -> Path:
    """The folder for settings. It may not exist yet."""
    home = os.environ.get(HOME_VARIABLE)
    return Path(home, "config") if home else platformdirs.user_config_path("referee", appauthor=False)


def data_folder() -> Path:
    """The folder for what play leaves behind. It may not exist yet."""
    home = os.environ.get(HOME_VARIABLE)
    return Path(home, "data") if home else platformdirs.user_data_path("referee", appauthor=False)


def safe_name(name: str) -> str:
    """A file name that is legal everywhere. Only names that differ in case or spacing alone share one."""
    folded = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    words = re.findall(r"[^\W_]+", folded)
    plain = "-".join(words)[:_LONGEST_NAME]
    if plain and plain.replace("-", " ") == folded and not _WINDOWS_DEVICES.fullmatch(plain):
        return plain
    return f"{plain}_{hashlib.sha256(folded.encode(errors='replace')).hexdigest()[:8]}"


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


def cannot_write(path: Path, error: OSError) -> RefereeError:
    return RefereeError(Phrase("files.output.unwritable", file=path, cause=error.strerror or error))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a spare path with the same suffix, which takes the place of `path` if the block ends well."""
    target = Path(os.path.realpath(path))
    spare = target.with_name(f".{os.urandom(6).hex()}{path.suffix}")

    def discard() -> None:
        with suppress(OSError):
            spare.unlink()

    atexit.register(discard)  # the program may end while one of the page's threads is writing
    try:
        if target.exists() and not target.is_file():
            raise RefereeError(Phrase("files.output.special", file=path))
        target.parent.mkdir(parents=True, exist_ok=True)
        spare.touch()
        yield spare
        with spare.open("rb+") as file:
            os.fsync(file.fileno())
        spare.replace(target)
    except BrokenPipeError:  # the block's own output, which has nothing to do with this file
        raise
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        discard()
        atexit.unregister(discard)


def save_atomically(path: Path, content: bytes | str, private: bool = False) -> None:
    """Write a whole file or leave the old one as it was. Text is saved as UTF-8, and folders are made."""
    with replacing(path) as spare:
        if private:
            spare.chmod(0o600)
        spare.write_bytes(content.encode() if isinstance(content, str) else content)


def refuse_to_overwrite(out: Path, *inputs: Path) -> None:
    """Raise UsageError if `out` is one of the inputs, under any spelling or link."""
    for given in inputs:
        with suppress(OSError):
            if out.samefile(given):
                raise UsageError(Phrase("files.output.is_input", file=out))
