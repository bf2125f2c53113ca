"""A webcam referee for card games.

`read_photo`, `replay` and `RefereeError` are the public API. Every submodule is private, and may change.
"""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from referee.errors import RefereeError

__all__ = ["RefereeError", "read_photo", "replay"]


def read_photo(path: "str | os.PathLike[str]", deck: str = "standard") -> dict[str, Any]:
    """The face-up cards in a photo, as `referee read --json` gives them."""
    from referee.io.opencv import load_opencv

    load_opencv()
    from referee.match.photo import PhotoReader

    return PhotoReader(deck).read(os.fspath(path)).record


def replay(
    path: "str | os.PathLike[str]", *, players: int | Sequence[str] | None = None, **options: Any
) -> Iterator[dict[str, Any]]:
    """A recording's events, as `referee replay --json` gives them.

    `players` is their number or their names. The options are the command's: `game="table", table=7`.
    """
    from referee.io.opencv import load_opencv

    load_opencv()
    from referee.match.loop import recording_events
    from referee.match.settings import Settings

    if players is not None:
        options["players" if isinstance(players, int) else "names"] = players
    return recording_events(os.fspath(path), Settings().changed(options))
