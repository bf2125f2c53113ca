"""MP4 and MOV. Ours is fragmented: the index comes first and is empty, and each frame brings its own."""

import os
import struct
from collections.abc import Iterator
from typing import BinaryIO

_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
_LATER_BOXES = (b"moof", b"mfra", b"sidx", b"styp", b"skip", b"uuid", b"meta")
_TICKS_PER_SECOND = 1000
_TRACK = 1
_ONE = 0x10000  # in 16.16 fixed point
_UPRIGHT = struct.pack(">9I", _ONE, 0, 0, 0, _ONE, 0, 0, 0, 1 << 30)
_ENABLED, _SELF_CONTAINED, _OFFSETS_FROM_FRAGMENT, _HAS_OFFSET_AND_SIZE = 3, 1, 0x20000, 0x201  # flags


def header(width: int, height: int) -> bytes:
    picture = struct.pack(">6xH16xHHII4xH32xHh", 1, width, height, 72 * _ONE, 72 * _ONE, 1, 24, -1)
    tables = _box(b"stsd", struct.pack(">4xI", 1), _box(b"jpeg", picture)) + _box(b"stsz", bytes(12))
    tables += b"".join(_box(kind, bytes(8)) for kind in (b"stts", b"stsc", b"stco"))
    place = _box(b"dref", struct.pack(">4xI", 1), _box(b"url ", struct.pack(">I", _SELF_CONTAINED)))
    media = _box(
        b"mdia",
        _box(b"mdhd", struct.pack(">12xI8x", _TICKS_PER_SECOND)),
        _box(b"hdlr", struct.pack(">8x4s13x", b"vide")),
        _box(b"minf", _box(b"vmhd", struct.pack(">I8x", 1)), _box(b"dinf", place), _box(b"stbl", tables)),
    )
    track = struct.pack(">I8xI24x36sHxxHxx", _ENABLED, _TRACK, _UPRIGHT, width, height)
    movie = struct.pack(">12xI4xI12x36s24xI", _TICKS_PER_SECOND, _ONE, _UPRIGHT, _TRACK + 1)
    defaults = _box(b"mvex", _box(b"trex", struct.pack(">4xIII8x", _TRACK, 1, 1)))
    index = _box(b"moov", _box(b"mvhd", movie), _box(b"trak", _box(b"tkhd", track), media), defaults)
    return _box(b"ftyp", b"iso5", bytes(4), b"iso5") + index


def frame(jpeg: bytes, millisecond: int, previous: int) -> bytes:
    def fragment(picture_offset: int) -> bytes:
        track = _box(
            b"traf",
            _box(b"tfhd", struct.pack(">II", _OFFSETS_FROM_FRAGMENT, _TRACK)),
            _box(b"tfdt", struct.pack(">4xI", millisecond)),
            _box(b"trun", struct.pack(">IIII", _HAS_OFFSET_AND_SIZE, 1, picture_offset, len(jpeg))),
        )
        return _box(b"moof", _box(b"mfhd", struct.pack(">4xI", millisecond + 1)), track)

    return fragment(len(fragment(0)) + 8) + _box(b"mdat", jpeg)


def recognises(head: bytes) -> bool:
    return head[4:8] in _FIRST_BOXES


def part_length(head: bytes) -> int | None:
    length, kind = _parse(head)
    return length if kind in _FIRST_BOXES + _LATER_BOXES else None


def stated_size(file: BinaryIO) -> tuple[int, int] | None:
    for kind, end in _whole_boxes(file):
        if kind == b"tkhd":
            file.seek(end - 8)
            width, height = struct.unpack(">HxxHxx", file.read(8))
            if width:  # a sound track has none
                return width, height
    return None


def has_index(file: BinaryIO) -> bool:
    """Most cameras write it last. It holds the decoder's settings and every frame's place and time."""
    return any(kind == b"moov" for kind, _ in _whole_boxes(file))


def _whole_boxes(file: BinaryIO) -> Iterator[tuple[bytes, int]]:
    """The kind and end of each box, going into the index and its tracks."""
    position, size = 0, file.seek(0, os.SEEK_END)
    while position < size:
        file.seek(position)
        length, kind = _parse(file.read(16).ljust(16, b"\0"))
        if length < 8:
            break
        if position + length <= size:
            yield kind, position + length
        position += 8 if kind in (b"moov", b"trak") else length


def _parse(head: bytes) -> tuple[int, bytes]:
    length, kind, long_length = struct.unpack(">I4sQ", head)
    return long_length if length == 1 else length, kind


def _box(kind: bytes, *parts: bytes) -> bytes:
    return b"".join((struct.pack(">I4s", 8 + sum(map(len, parts)), kind), *parts))
