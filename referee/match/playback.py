"""A recording played at its own pace for people to watch, with pause and a jump to any turn."""

import threading
import time
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from referee.errors import RefereeError, UsageError
from referee.io.frame import Frame
from referee.io.pacing import in_real_time
from referee.io.video import VideoFile
from referee.match.history import History
from referee.match.loop import Loop
from referee.match.match import Match
from referee.match.settings import Json

_IDLE_SECONDS = 0.05


class _Bookmark(NamedTuple):
    t: float
    number: int
    history: History  # the scout's, which goes on growing
    actions: int  # how much of it had happened by then


class Playback:
    """A scout referees the recording ahead of the viewer, so that a jump can pick up the game at any turn."""

    def __init__(self, match: Match, loop: Loop, video: VideoFile) -> None:
        self.paused = False
        self._match, self._loop, self._video = match, loop, video
        self._bookmarks: list[_Bookmark] = []
        self._wanted: _Bookmark | None = None
        self._ended = False
        self._scout = Match(match.settings.changed({"answers": None}), match.profile, attended=False)
        match.playback = self

    def state(self) -> Json:
        turns = [{"index": at, "number": mark.number, "t": mark.t} for at, mark in enumerate(self._bookmarks)]
        return {"paused": self.paused, "ended": self._ended, "duration": self._video.seconds, "turns": turns}

    def jump(self, index: int) -> None:
        if not 0 <= index < len(self._bookmarks):
            raise UsageError("The recording has no such turn.")
        self._wanted = self._bookmarks[index]

    def frames(self, stay_seconds: float) -> Generator[Frame, None, None]:
        """After the last frame it waits `stay_seconds` for a jump back."""
        scouting = threading.Thread(
            target=self._look_ahead, args=(self._video.path,), name="scout", daemon=True
        )
        scouting.start()
        try:
            yield from self._play(self._video, 0.0, stay_seconds)
            while (mark := self._wanted) and not self._match.stopped.is_set():
                self._go_to(mark)
                yield from self._play(VideoFile(self._video.path), mark.t, stay_seconds)
        finally:
            self._scout.stopped.set()
            scouting.join()

    def _play(self, video: VideoFile, start: float, stay_seconds: float) -> Iterator[Frame]:
        with closing(video.frames(start=start)) as frames:
            for frame in in_real_time(frames, start):
                yield frame
                while self.paused and not self._interrupted():
                    time.sleep(_IDLE_SECONDS)
                if self._interrupted():
                    return
        with self._match.changing():
            self._ended = True
            self._match.scorer.close()
        while (stay_seconds := stay_seconds - _IDLE_SECONDS) > 0 and not self._interrupted():
            time.sleep(_IDLE_SECONDS)

    def _interrupted(self) -> bool:
        return self._wanted is not None or self._match.stopped.is_set()

    def _go_to(self, mark: _Bookmark) -> None:
        match, chosen = self._match, self._match.settings
        history = History.of([mark.history.start, *mark.history.actions[: mark.actions]])
        history.add({"action": "names", "names": list(chosen.names)})
        with match.changing():
            self._wanted, self._ended = None, False
            match.saving = False  # or turns would be counted twice
            match.scorer.advance(mark.t, held=False)
            match.scorer.carry_on(history)
        self._loop.start_afresh()

    def _look_ahead(self, path: Path) -> None:
        self._scout.on_event(self._bookmark)
        # A fault in the recording is reported when the viewer reaches it.
        with suppress(RefereeError), closing(VideoFile(path).frames()) as frames:
            for _ in Loop(self._scout).run(frames):
                pass

    def _bookmark(self, event: Json) -> None:
        if event["event"] == "turn":
            history = self._scout.scorer.history
            with self._match.changing():
                self._bookmarks.append(_Bookmark(event["t"], event["turn"], history, len(history.actions)))
