"""A camera that is a page in a browser. It sends a whole picture once, and then the tiles that change."""

import threading
import time
from io import BytesIO
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from referee.errors import refusal
from referee.io.frame import LONGEST_SIDE, Frame, decode_jpeg
from referee.io.health import PATIENCE, Health, Trouble

BROWSER = "browser"
TILE, TILES_ACROSS = 80, 16  # whole JPEG blocks, so that packed tiles do not bleed into each other
_Side = Annotated[int, Meta(ge=TILE, le=LONGEST_SIDE)]


class Upload(Struct, frozen=True):
    """What goes with a JPEG. `js/camera/tiles.js` makes both."""

    sender: Annotated[str, Meta(min_length=1, max_length=40)]
    number: int  # grows with each picture, so that one which the network held up is known to be old
    width: _Side
    height: _Side
    checksum: int  # of the camera's whole picture, which repeats only if it is frozen
    after: int | None = None  # the number of the picture that the tiles change; None for a whole one
    tiles: Annotated[str, Meta(pattern=r"^\d{1,3}(-\d{1,3})*$")] = "0"  # their places, row by row
    take: bool = False  # a person chose this camera, so it replaces any other
    still: bool = False  # nothing has moved for a while


Wanted = Literal["tiles", "whole", "nothing"]


class BrowserCamera:
    """Any thread may `put`, and one may `read`. One sender at a time is listened to."""

    most_bytes = 1024 * 1024  # of one picture

    def __init__(self) -> None:
        self.name = ""  # the sender of the frame that was read last
        self._start, self._health = time.monotonic(), Health()
        self._arrived = threading.Condition()
        self._last: Upload | None = None
        self._canvas = np.zeros((0, 0, 3), np.uint8)
        self._last_arrival, self._unread = 0.0, False

    @property
    def now(self) -> float:
        return round(time.monotonic() - self._start, 3)

    @property
    def trouble(self) -> Trouble | None:
        """Nothing is wrong before the first picture, which may be waiting for a person."""
        return self._health.trouble(self.now, self._last_arrival) if self._last else None

    def put(self, upload: Upload, jpeg: bytes) -> Wanted:
        """Gives what the sender should send next. Raises UsageError if the JPEG is not as described."""
        t = self.now
        with self._arrived:
            last, live = self._last, t - self._last_arrival <= PATIENCE
            own = last if last and last.sender == upload.sender else None
            if last and live and not (own or upload.take):
                return "nothing"
            if own and live and upload.number <= own.number:
                return "whole"
            if upload.after is None:
                self._canvas = self.decoded(jpeg, upload.width, upload.height)
            elif own and (own.number, own.width, own.height) == (upload.after, upload.width, upload.height):
                self._canvas = _patched(self._canvas, [*map(int, upload.tiles.split("-"))], jpeg)
            else:
                return "whole"
            self._last, self._last_arrival, self._unread = upload, t, True
            self._arrived.notify()
        return "tiles"

    def decoded(self, picture: bytes, width: int, height: int) -> np.ndarray:
        return _decoded(picture, width, height)

    def read(self, timeout: float = 0.25) -> Frame | None:
        """The newest frame not yet read. None if no usable one came in time."""
        with self._arrived:
            if not (self._arrived.wait_for(lambda: self._unread, timeout) and self._last):
                return None
            frame, upload, self._unread = Frame(self._last_arrival, self._canvas), self._last, False
        self.name = upload.sender
        return frame if self._health.accepts(frame, upload.checksum) else None

    def close(self) -> None:
        with self._arrived:
            self._last, self._unread, self.name = None, False, ""


def _decoded(jpeg: bytes, width: int, height: int) -> np.ndarray:
    """The header is read first, since a small file can unpack to a huge picture."""
    from PIL.JpegImagePlugin import JpegImageFile  # slow to import, and a webcam does not need it

    try:
        as_described = JpegImageFile(BytesIO(jpeg)).size == (width, height)
    except (SyntaxError, OSError, ValueError):
        as_described = False
    if not as_described or (image := decode_jpeg(jpeg)) is None:
        raise refusal("bad_picture")
    return image


def _patched(picture: np.ndarray, tiles: list[int], jpeg: bytes) -> np.ndarray:
    """A copy, since the watcher keeps earlier frames."""
    rows, columns = (-(-side // TILE) for side in picture.shape[:2])
    if max(tiles) >= rows * columns or len(tiles) > rows * columns:
        raise refusal("bad_picture")
    packed = _decoded(jpeg, TILE * min(len(tiles), TILES_ACROSS), TILE * -(-len(tiles) // TILES_ACROSS))
    patched = picture.copy()
    for index, tile in enumerate(tiles):
        place = _tile(patched, tile, columns)
        place[:] = _tile(packed, index, TILES_ACROSS)[: place.shape[0], : place.shape[1]]
    return patched


def _tile(picture: np.ndarray, number: int, columns: int) -> np.ndarray:
    row, column = divmod(number, columns)
    return picture[row * TILE : (row + 1) * TILE, column * TILE : (column + 1) * TILE]
