"""What a video file's structure tells and OpenCV does not.

It ends a truncated file without a word, and decodes a whole frame before it gives the picture's size.
"""

import struct
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from referee.io import matroska

_MP4_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
_MP4_LATER_BOXES = (b"moof", b"mfra", b"sidx", b"styp", b"skip", b"uuid", b"meta")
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


def stated_size(path: Path) -> tuple[int, int] | None:
    """The picture's width and height, from the header of an MP4, MOV, AVI, MKV or WebM file."""
    with path.open("rb") as file:
        start = file.read(1 << 16).ljust(72, b"\0")
        if is_mp4(start):
            return _mp4_size(file, path.stat().st_size)
    if start.startswith(b"RIFF") and start[24:28] == b"avih":
        return struct.unpack("<II", start[64:72])
    return matroska.stated_size(start) if start.startswith(matroska.MAGIC) else None


def _mp4_size(file: BinaryIO, end: int) -> tuple[int, int] | None:
    position = 0
    while position < end:
        file.seek(position)
        length, kind = _box(file.read(16).ljust(16, b"\0"))
        if length < 8:
            break
        if kind == b"tkhd" and position + length <= end:
            file.seek(position + length - 8)
            width, height = struct.unpack(">HxxHxx", file.read(8))
            if width:  # a sound track has none
                return width, height
        position += 8 if kind in (b"moov", b"trak") else length
    return None


def _measure_for(head: bytes) -> Callable[[bytes], int | None] | None:
    if is_mp4(head):
        return _box_length
    if head.startswith(b"RIFF"):
        return _riff_length
    return matroska.element_length if head.startswith(matroska.MAGIC) else None


def _box(head: bytes) -> tuple[int, bytes]:
    length, kind, long_length = struct.unpack(">I4sQ", head)
    return long_length if length == 1 else length, kind


def _box_length(head: bytes) -> int | None:
    length, kind = _box(head)
    return length if kind in _MP4_FIRST_BOXES + _MP4_LATER_BOXES else None


def _riff_length(head: bytes) -> int | None:
    return 8 + int.from_bytes(head[4:8], "little") if head.startswith(b"RIFF") else None
