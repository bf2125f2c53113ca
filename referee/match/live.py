"""Frames from whichever camera is chosen at the moment, on one unbroken clock."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from referee.errors import RefereeError
from referee.io.camera import Camera
from referee.io.frame import Frame
from referee.io.health import Trouble
from referee.match.match import Match
from referee.text import ENGLISH

FIRST_CAMERA = "0"


class LiveCamera:
    def __init__(self, match: Match, fall_back: bool = False) -> None:
        """Raises RefereeError if the chosen camera will not open, unless it may `fall_back` to the first."""
        self._match = match
        self._source = FIRST_CAMERA if match.settings.camera is None else match.settings.camera
        try:
            self._camera = Camera(self._source)
        except RefereeError as error:
            if not fall_back or self._source == FIRST_CAMERA:
                raise
            try:
                self._camera, self._source = Camera(FIRST_CAMERA), FIRST_CAMERA
            except RefereeError:
                raise error from None
            match.notice(f"Using camera {FIRST_CAMERA} this time. {error}")
        with match.changing():
            match.scorer.settings = replace(match.settings, camera=self._source)
        self._offset = 0.0
        self._trouble: Trouble | None = None

    def frames(self, on_switch: Callable[[], None]) -> Iterator[Frame]:
        """Until the match is stopped. Read it on the main thread, where macOS lets a camera be opened."""
        self._match.set_status("starting", "Starting the camera.")
        started = False
        while not self._match.stopped.is_set():
            if self._match.settings.camera != self._source and self._switch():
                on_switch()
            frame = self._camera.read()
            if (trouble := self._camera.trouble) != self._trouble or (frame is not None and not started):
                self._trouble, started = trouble, True
                self._match.set_status(
                    "camera_lost" if trouble else None, ENGLISH.say(trouble.message) if trouble else ""
                )
            if frame is not None:
                yield replace(frame, t=round(frame.t + self._offset, 3)) if self._offset else frame

    def _switch(self) -> bool:
        wanted = self._match.settings.camera or ""
        try:
            camera = Camera(wanted)
        except RefereeError as error:
            self._match.notice(str(error))
            with self._match.changing():
                self._match.choose({"camera": self._source})
            return False
        self._offset += self._camera.now
        self._camera.close()
        self._camera, self._source = camera, wanted
        return True

    def close(self) -> None:
        self._camera.close()
