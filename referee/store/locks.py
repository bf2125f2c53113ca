"""Keeps two referees from changing one small file at once."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


@contextmanager
def changing(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout  # slow to import, and a report changes nothing

    with ExitStack() as held:
        with suppress(Timeout, OSError, NotImplementedError):  # unguarded is better than unwritten
            held.enter_context(FileLock(path.with_name(f".{path.stem}.lock"), timeout=5))
        yield
