"""MKV and WebM. In ours the segment states no length, and each frame is a cluster of its own."""

from typing import BinaryIO

_MAGIC = b"\x1a\x45\xdf\xa3"
_SEGMENT, _CLUSTER = 0x18538067, 0x1F43B675
_INFO, _TIME_SCALE, _MUXER, _WRITER = 0x1549A966, 0x2AD7B1, 0x4D80, 0x5741
_TRACKS, _TRACK, _NUMBER, _UID, _TYPE, _CODEC = 0x1654AE6B, 0xAE, 0xD7, 0x73C5, 0x83, 0x86
_VIDEO, _WIDTH, _HEIGHT = 0xE0, 0xB0, 0xBA
_DOC_TYPE, _DOC_VERSION, _DOC_READ_VERSION = 0x4282, 0x4287, 0x4285
_TIMESTAMP, _BLOCK = 0xE7, 0xA3
_UNKNOWN_LENGTH = b"\x01" + b"\xff" * 7
_KEY_FRAME_OF_TRACK_ONE = b"\x81\x00\x00\x80"


def header(width: int, height: int) -> bytes:
    """The start of a file with one MJPEG track, timed in milliseconds."""
    kind = _element(_DOC_TYPE, b"matroska") + _number(_DOC_VERSION, 2) + _number(_DOC_READ_VERSION, 2)
    info = _number(_TIME_SCALE, 1_000_000) + _element(_MUXER, b"referee") + _element(_WRITER, b"referee")
    track = _number(_NUMBER, 1) + _number(_UID, 1) + _number(_TYPE, 1) + _element(_CODEC, b"V_MJPEG")
    track += _element(_VIDEO, _number(_WIDTH, width) + _number(_HEIGHT, height))
    segment = (
        _id(_SEGMENT) + _UNKNOWN_LENGTH + _element(_INFO, info) + _element(_TRACKS, _element(_TRACK, track))
    )
    return _element(int.from_bytes(_MAGIC, "big"), kind) + segment


def frame(jpeg: bytes, millisecond: int, previous: int) -> bytes:
    block = _element(_BLOCK, _KEY_FRAME_OF_TRACK_ONE + jpeg)
    return _element(_CLUSTER, _number(_TIMESTAMP, millisecond) + block)


def recognises(head: bytes) -> bool:
    return head.startswith(_MAGIC)


def part_length(head: bytes) -> int | None:
    """Bytes from this element to the next one, which is its first child if it states no length."""
    element = _parse(head)
    return None if element is None else element[1] + element[2]


def stated_size(file: BinaryIO) -> tuple[int, int] | None:
    start, position, sides = file.read(1 << 16), 0, dict[int, int]()
    while len(sides) < 2 and (element := _parse(start[position : position + 16].ljust(16, b"\0"))):
        name, header_bytes, length = element
        position += header_bytes
        if name in (_WIDTH, _HEIGHT):
            sides[name] = int.from_bytes(start[position : position + min(length, 8)], "big")
        if name not in (_SEGMENT, _TRACKS, _TRACK, _VIDEO):
            position += length
    return (sides[_WIDTH], sides[_HEIGHT]) if len(sides) == 2 else None


def _parse(head: bytes) -> tuple[int, int, int] | None:
    """An element's id, the length of its header, and that of its content (0 if unstated)."""
    id_bytes = 9 - head[0].bit_length()
    if id_bytes > 4 or not head[id_bytes]:
        return None
    length_bytes = 9 - head[id_bytes].bit_length()
    all_ones = (1 << 7 * length_bytes) - 1
    length = int.from_bytes(head[id_bytes : id_bytes + length_bytes], "big") & all_ones
    return (
        int.from_bytes(head[:id_bytes], "big"),
        id_bytes + length_bytes,
        0 if length == all_ones else length,
    )


def _id(element: int) -> bytes:
    return element.to_bytes((element.bit_length() + 7) // 8, "big")


def _element(element: int, content: bytes) -> bytes:
    return _id(element) + (1 << 28 | len(content)).to_bytes(4, "big") + content


def _number(element: int, value: int) -> bytes:
    return _element(element, value.to_bytes(4, "big"))
