"""Whether a video file was cut short. Decoders end such a file without a word, but its sizes tell."""

import struct
from collections.abc import Callable
from pathlib import Path

from referee.io import matroska

_MP4_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
_MOST_PARTS = 2_000_000


def is_mp4(head: bytes) -> bool:
    """MOV, M4V and 3GP too."""
    return head[4:8] in _MP4_FIRST_BOXES


def is_cut_short(path: Path) -> bool:
    """True if the last part of an MP4, MOV, AVI, MKV or WebM file claims more bytes than there are."""
    size = path.stat().st_size
    with path.open("rb") as file:
        part_length = _measure_for(file.read(16))
        position = 0
        for _ in range(_MOST_PARTS):
            if part_length is None or position >= size:
                break
            file.seek(position)
            length = part_length(file.read(16).ljust(16, b"\0"))
            if not length:  # not a part: phones add trailers of their own
                break
            position += length
    return position > size


def _measure_for(head: bytes) -> Callable[[bytes], int | None] | None:
    if is_mp4(head):
        return _box_length
    if head.startswith(b"RIFF"):
        return _riff_length
    return matroska.element_length if head.startswith(matroska.MAGIC) else None


def _box_length(head: bytes) -> int | None:
    length, kind, long_length = struct.unpack(">I4sQ", head)
    if kind not in (*_MP4_FIRST_BOXES, b"moof", b"mfra", b"sidx", b"styp", b"skip", b"uuid", b"meta"):
        return None
    return long_length if length == 1 else length


def _riff_length(head: bytes) -> int | None:
    return 8 + int.from_bytes(head[4:8], "little") if head.startswith(b"RIFF") else None
