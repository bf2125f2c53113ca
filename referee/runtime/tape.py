"""Keeps the camera's video: all of it if asked, and always the last seconds, for "that call was wrong"."""

from collections import deque
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from msgspec.structs import asdict, replace

from referee.errors import RefereeError
from referee.io.clip import CLIP_SECONDS, ClipBuffer
from referee.io.frame import Frame, SteadySize
from referee.messages.actions import Action, Names
from referee.messages.phrase import Phrase
from referee.runtime.table import News, Seen, Table
from referee.runtime.trace import RightCall, Trace
from referee.storage import data_folder, save_atomically


class Tape:
    def __init__(self, table: Table, path: Path | None) -> None:
        self._table, self._recorder = table, None
        if path:
            from referee.io.recorder import Recorder  # PyAV is large, and live play seldom needs it

            self._recorder = Recorder(path, self._stopped_recording)
        self._clips, self._size = ClipBuffer(), SteadySize()
        self._seen = deque[Seen]()
        self._saved: tuple[Path, Trace] | None = None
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

    def save_clip(self) -> Path:
        """Writes the video, and its trace beside it. Names are left out, since either may be passed on."""
        if not ((seen := self._seen.copy()) and (view := self._table.view)):
            raise RefereeError(Phrase("camera.no_clip"))
        video = data_folder() / "clips" / f"{datetime.now():%Y-%m-%d-%H%M%S}.mp4"
        profile = replace(view.profile, name="clip", about="", view=None)
        game: list[Action] = [a for a in seen[0].actions[: seen[0].length] if not isinstance(a, Names)]
        looks = [replace(each.look, advice={}) for each in seen]
        self._saved = video, Trace(self._clips.save(video), profile, game, looks)
        self.note_right_call(RightCall())
        return video

    def note_right_call(self, call: RightCall) -> None:
        if self._saved:
            video, trace = self._saved
            save_atomically(video.with_suffix(".json"), replace(trace, **asdict(call)).encoded())

    def close(self) -> None:
        if self._recorder:
            self._recorder.close()

    def _note(self, news: News) -> None:
        if isinstance(news, Seen):
            self._seen.append(news)
            while self._seen[0].look.observation.t < news.look.observation.t - CLIP_SECONDS:
                self._seen.popleft()

    def _stopped_recording(self, message: Phrase) -> None:
        self._table.update(recording=False)
        self._table.notify(message)
