"""The public Python functions."""

import os
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import Any

from referee.errors import refusal
from referee.io.browser import BROWSER
from referee.io.frame import Frame
from referee.io.photos import PhotoSource
from referee.io.video import VideoFile
from referee.messages.events import Event
from referee.messages.settings import Settings
from referee.placement import load_profile
from referee.runtime.ear import with_sound
from referee.runtime.live import LiveCamera
from referee.runtime.loop import Loop
from referee.runtime.photo import PhotoReader
from referee.runtime.table import Table, with_deck_kind
from referee.score.settings import changed
from referee.text import ENGLISH

Json = dict[str, Any]
Players = int | Sequence[str] | None


def read_photo(path: PhotoSource, deck: str = "standard") -> Json:
    """The face-up cards in a photo, as `referee read --json` gives them. An array is BGR, as in OpenCV."""
    return PhotoReader(deck).read(path).record


def replay(
    path: str | os.PathLike[str], *, players: Players = None, profile: str | None = None, **options: Any
) -> Iterator[Json]:
    """A recording's events, as `referee replay --json` gives them. A bad file or option raises at once.

    `players` is their number or their names. The options are the command's: `game="table", table=7`.
    """
    table = _unattended_table(players, profile, options | {"camera": None})
    video, loop = VideoFile(os.fspath(path)), Loop(table)

    def frames() -> Iterator[Frame]:
        yield from with_sound(video.frames(), video.path, table)
        for warning in video.warnings:
            warnings.warn(ENGLISH.say(warning), stacklevel=2)

    return events_of(table, loop.run(frames()))


def watch(
    camera: int | str = 0, *, players: Players = None, profile: str | None = None, **options: Any
) -> Iterator[Json]:
    """Live events from a webcam's number or a stream's address. The camera is open while they are wanted."""
    if camera == BROWSER:
        raise refusal("browser_needs_page")
    table = _unattended_table(players, profile, options | {"camera": str(camera)})
    loop = Loop(table)

    def events() -> Iterator[Json]:
        with closing(LiveCamera(table)) as live:
            yield from events_of(table, loop.run(live.frames(loop.start_afresh)))

    return events()


def _unattended_table(players: Players, profile: str | None, options: Json) -> Table:
    if players is not None:
        options = options | {"players" if isinstance(players, int) else "names": players}
    settings = changed(Settings(), with_deck_kind(options))
    return Table(settings, load_profile(profile) if profile else None, attended=False)


def events_of(table: Table, refereed: Iterable[Frame]) -> Iterator[Json]:
    waiting = deque[Json]()
    table.listen(lambda news: waiting.append(ENGLISH.render(news)) if isinstance(news, Event) else None)
    for _ in refereed:
        while waiting:
            yield waiting.popleft()
    table.close()
    yield from waiting
