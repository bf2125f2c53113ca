"""Keeps the camera's video: all of it if asked, and always the last seconds, for "that call was wrong"."""

from collections import deque
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from referee.io.frame import Frame, SteadySize
from referee.io.recorder import ClipBuffer, Recorder
from referee.match.match import Match
from referee.match.settings import Json
from referee.storage import data_folder
from referee.text import ENGLISH


class Tape:
    def __init__(self, match: Match, path: Path | None) -> None:
        self._match = match
        self._recorder = (
            Recorder(path, lambda why: self._stopped_recording(ENGLISH.say(why))) if path else None
        )
        self._clips, self._size = ClipBuffer(), SteadySize()
        self._events: deque[Json] = deque(maxlen=10)
        match.recording = path is not None
        match.on_event(self._note)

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
        with self._match.changing():
            view, state, events = self._match.view(), self._match.state(), list(self._events)
        settings = {key: value for key, value in state["settings"].items() if key not in ("names", "camera")}
        notes = {"settings": settings, "profile": state["profile"], "events": events}
        name = f"{datetime.now():%Y-%m-%d-%H%M%S}"
        return self._clips.save(data_folder() / "clips" / name, notes | {"cards": view.cards if view else []})

    def close(self) -> None:
        if self._recorder:
            self._recorder.close()

    def _note(self, event: Json) -> None:
        self._events.append({key: value for key, value in event.items() if key != "message"})

    def _stopped_recording(self, message: str) -> None:
        self._match.recording = False
        self._match.notice(message)
