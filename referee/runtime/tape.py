"""Keeps the camera's video: all of it if asked, and always the last seconds, for "that call was wrong"."""

from collections import deque
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from referee.io.frame import Frame, SteadySize
from referee.io.recorder import ClipBuffer, Recorder
from referee.messages.events import Event
from referee.messages.phrase import Phrase
from referee.runtime.table import Table
from referee.storage import data_folder
from referee.text import ENGLISH


class Tape:
    def __init__(self, table: Table, path: Path | None) -> None:
        self._table = table
        self._recorder = Recorder(path, self._stopped_recording) if path else None
        self._clips, self._size = ClipBuffer(), SteadySize()
        self._events: deque[Event] = deque(maxlen=10)
        table.update(recording=path is not None)
        table.listen(lambda news: self._events.append(news) if isinstance(news, Event) else None)

    def keeping(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        for frame in frames:
            image = self._size.fit(frame.image)  # one file has one size, whichever camera is chosen
            kept = frame if image is frame.image else Frame(frame.t, image)
            self._clips.add(kept)
            if self._recorder:
                self._recorder.add(kept)
            yield frame

    def save_clip(self) -> Path:
        """The notes say what was read. They leave out the children's names, since a clip may be passed on."""
        view, state = self._table.view, self._table.state
        notes = {
            "settings": _without(ENGLISH.render(state.settings), "names", "camera"),
            "profile": state.profile,
            "events": [_without(event, "message") for event in ENGLISH.render(list(self._events))],
            "cards": ENGLISH.render(view.cards if view else []),
        }
        return self._clips.save(data_folder() / "clips" / f"{datetime.now():%Y-%m-%d-%H%M%S}", notes)

    def close(self) -> None:
        if self._recorder:
            self._recorder.close()

    def _stopped_recording(self, message: Phrase) -> None:
        self._table.update(recording=False)
        self._table.notify(message)


def _without(fields: dict[str, object], *names: str) -> dict[str, object]:
    return {name: value for name, value in fields.items() if name not in names}
