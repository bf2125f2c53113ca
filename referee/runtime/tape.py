"""Keeps the camera's video: all of it if asked, and always the last seconds, for "that call was wrong"."""

from collections import deque
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from referee.io.clip import CLIP_SECONDS, ClipBuffer
from referee.io.frame import Frame, SteadySize
from referee.messages.actions import AddTurn, Hands, Names
from referee.messages.events import Keep
from referee.messages.phrase import Phrase
from referee.placement import Profile
from referee.runtime.table import News, Seen, Table
from referee.runtime.trace import FORMAT, Trace
from referee.storage import data_folder, save_atomically


class Tape:
    def __init__(self, table: Table, path: Path | None) -> None:
        self._table, self._recorder = table, None
        if path:
            from referee.io.recorder import Recorder  # PyAV is large, and live play seldom needs it

            self._recorder = Recorder(path, self._stopped_recording)
        self._clips, self._size = ClipBuffer(), SteadySize()
        self._seen = deque[tuple[Seen, list[Hands]]]()  # each look, with the calls that it led to
        table.update(recording=path is not None)
        table.listen(self._note)

    def keeping(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        for frame in frames:
            image = self._size.fit(frame.image)  # one file has one size, whichever camera is chosen
            kept = frame if image is frame.image else Frame(frame.t, image)
            self._clips.add(kept)
            if self._recorder:
                self._recorder.add(kept)
            yield frame

    def save_clip(self, right: Hands | None = None) -> Path:
        """Writes the video, and its trace beside it. Names are left out, since either may be passed on."""
        seen = self._seen.copy()
        video = data_folder() / "clips" / f"{datetime.now():%Y-%m-%d-%H%M%S}.mp4"
        starts_at = self._clips.save(video)
        game = seen[0][0].actions[: seen[0][0].length] if seen else []
        profile = self._table.view.profile if self._table.view else Profile()
        trace = Trace(
            FORMAT,
            starts_at,
            [hands for _, calls in seen for hands in calls],
            right,
            replace(profile, name="clip", about="", view=None),
            [action for action in game if not isinstance(action, Names)],
            [replace(each.look, advice={}) for each, _ in seen],
        )
        save_atomically(video.with_suffix(".json"), trace.encoded())
        return video

    def close(self) -> None:
        if self._recorder:
            self._recorder.close()

    def _note(self, news: News) -> None:
        match news:
            case Seen(look):
                self._seen.append((news, []))
                while self._seen[0][0].look.observation.t < look.observation.t - CLIP_SECONDS:
                    self._seen.popleft()
            case Keep(action=AddTurn(hands=hands, by="camera")) if self._seen:
                self._seen[-1][1].append(hands)

    def _stopped_recording(self, message: Phrase) -> None:
        self._table.update(recording=False)
        self._table.notify(message)
