"""The little of each video container that OpenCV leaves to us.

Its writer knows only a fixed frame rate and holds frames back in a buffer. Its reader ends a truncated file
without a word, and decodes a whole frame before it gives the picture's size.
"""

from pathlib import Path
from typing import BinaryIO, Protocol

from referee.io.containers import avi, matroska, mp4


class Container(Protocol):
    """A file written as `header` and then a `frame` at a time is whole after every write."""

    def header(self, width: int, height: int) -> bytes: ...

    def frame(self, jpeg: bytes, millisecond: int, previous: int) -> bytes:
        """`previous` is the millisecond of the frame before, or -1."""

    def recognises(self, head: bytes) -> bool: ...

    def part_length(self, head: bytes) -> int | None:
        """From the 16 bytes that begin a part to the next part, or None if they begin none."""

    def stated_size(self, file: BinaryIO) -> tuple[int, int] | None: ...


BY_SUFFIX: dict[str, Container] = {".mkv": matroska, ".mp4": mp4, ".mov": mp4, ".avi": avi}


def stated_size(path: Path) -> tuple[int, int] | None:
    """The picture's width and height, from the header alone."""
    with path.open("rb") as file:
        container = _container_of(file)
        return container.stated_size(file) if container else None


def is_cut_short(path: Path) -> bool:
    """True if the file's last part claims more bytes than there are."""
    size, position = path.stat().st_size, 0
    with path.open("rb") as file:
        container = _container_of(file)
        while container and position < size:
            file.seek(position)
            length = container.part_length(file.read(16).ljust(16, b"\0"))
            if not length:  # phones add trailers of their own
                break
            position += length
    return position > size


def lacks_index(path: Path) -> bool:
    """True of an MP4 or MOV that ends before its index does."""
    with path.open("rb") as file:
        return _container_of(file) is mp4 and not mp4.has_index(file)


def _container_of(file: BinaryIO) -> Container | None:
    head = file.read(16)
    file.seek(0)
    return next((container for container in BY_SUFFIX.values() if container.recognises(head)), None)
