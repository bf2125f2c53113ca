"""AVI. It has no timestamps, so ours has a slot for each millisecond, and most slots are empty."""

import struct
from typing import BinaryIO

_UNSTATED = b"\xff\xff\xff\xff"
_SLOTS_PER_SECOND = 1000


def header(width: int, height: int) -> bytes:
    main = struct.pack("<I20xI4xII16x", 1_000_000 // _SLOTS_PER_SECOND, 1, width, height)
    stream = struct.pack("<4s4s12xII24xHH", b"vids", b"MJPG", 1, _SLOTS_PER_SECOND, width, height)
    bitmap = struct.pack("<IIIHH4s20x", 40, width, height, 1, 24, b"MJPG")
    streams = _chunk(b"LIST", b"strl" + _chunk(b"strh", stream) + _chunk(b"strf", bitmap))
    headers = _chunk(b"LIST", b"hdrl" + _chunk(b"avih", main) + streams)
    return b"RIFF" + _UNSTATED + b"AVI " + headers + b"LIST" + _UNSTATED + b"movi"


def frame(jpeg: bytes, millisecond: int, previous: int) -> bytes:
    return _chunk(b"00dc", b"") * (millisecond - previous - 1) + _chunk(b"00dc", jpeg)


def recognises(head: bytes) -> bool:
    return head[:4] == b"RIFF" and head[8:12] == b"AVI "


def part_length(head: bytes) -> int | None:
    if head[:4] not in (b"RIFF", b"LIST", b"JUNK", b"00dc", b"01wb"):
        return None
    length = int.from_bytes(head[4:8], "little")
    return 12 if head[4:8] == _UNSTATED else 8 + length + length % 2


def stated_size(file: BinaryIO) -> tuple[int, int] | None:
    start = file.read(72)
    return struct.unpack("<II", start[64:]) if len(start) == 72 and start[24:28] == b"avih" else None


def _chunk(kind: bytes, content: bytes) -> bytes:
    return kind + struct.pack("<I", len(content)) + content + bytes(len(content) % 2)
