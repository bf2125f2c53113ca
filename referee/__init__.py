"""A webcam referee for card games.

The names in `__all__` are the public API. Every submodule is private, and may change.
"""

import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, BinaryIO

from referee.errors import RefereeError

if TYPE_CHECKING:
    import numpy as np

__version__ = "0.2.0"
__all__ = ["RefereeError", "__version__", "read_photo", "replay", "watch"]

# The functions import what they need, so that `import referee` and `referee --help` stay quick.


def read_photo(
    path: "str | os.PathLike[str] | BinaryIO | np.ndarray", deck: str = "standard"
) -> dict[str, Any]:
    """The face-up cards in a photo, as `referee read --json` gives them. An array is BGR, as in OpenCV."""
    from referee.io.opencv import load_opencv

    load_opencv()
    from referee.runtime.photo import PhotoReader

    return PhotoReader(deck).read(path).record


def replay(
    path: "str | os.PathLike[str]",
    *,
    players: int | Sequence[str] | None = None,
    profile: str | None = None,
    **options: Any,
) -> Iterator[dict[str, Any]]:
    """A recording's events, as `referee replay --json` gives them.

    `players` is their number or their names. The options are the command's: `game="table", table=7`.
    """
    from referee.io.opencv import load_opencv

    load_opencv()
    from referee.runtime.api import recording_events, unattended_table

    return recording_events(unattended_table(players, profile, options | {"camera": None}), os.fspath(path))


def watch(
    camera: int | str = 0,
    *,
    players: int | Sequence[str] | None = None,
    profile: str | None = None,
    **options: Any,
) -> Iterator[dict[str, Any]]:
    """Live events from a webcam's number or a stream's address, for as long as they are asked for."""
    from referee.io.opencv import load_opencv

    load_opencv()
    from referee.runtime.api import camera_events, unattended_table

    return camera_events(unattended_table(players, profile, options | {"camera": str(camera)}))
