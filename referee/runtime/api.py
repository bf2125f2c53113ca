"""What stands behind `referee.replay` and `referee.watch`."""

import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import Any

from referee.io.frame import Frame
from referee.io.video import VideoFile
from referee.messages.events import Event
from referee.messages.settings import Settings
from referee.placement import load_profile
from referee.runtime.live import LiveCamera
from referee.runtime.loop import Loop
from referee.runtime.table import Table, with_deck_kind
from referee.score.settings import changed
from referee.text import ENGLISH

Json = dict[str, Any]


def unattended_table(players: int | Sequence[str] | None, profile: str | None, options: Json) -> Table:
    if players is not None:
        options = options | {"players" if isinstance(players, int) else "names": players}
    settings = changed(Settings(), with_deck_kind(options))
    return Table(settings, load_profile(profile) if profile else None, attended=False)


def recording_events(table: Table, path: str) -> Iterator[Json]:
    """A file or model that cannot be used raises RefereeError at once; the frames are read on demand."""
    video, loop = VideoFile(path), Loop(table)

    def frames() -> Iterator[Frame]:
        with closing(video.frames()) as decoded:
            yield from decoded
        for warning in video.warnings:
            warnings.warn(warning, stacklevel=2)

    return events_of(table, loop.run(frames()))


def camera_events(table: Table) -> Iterator[Json]:
    """The camera is opened at the first event that is asked for, and let go when no more are."""
    loop = Loop(table)
    with closing(LiveCamera(table)) as camera:
        yield from events_of(table, loop.run(camera.frames(loop.start_afresh)))


def events_of(table: Table, refereed: Iterable[Frame]) -> Iterator[Json]:
    waiting = deque[Json]()
    table.listen(lambda news: waiting.append(ENGLISH.render(news)) if isinstance(news, Event) else None)
    for _ in refereed:
        while waiting:
            yield waiting.popleft()
    table.close()
    yield from waiting
