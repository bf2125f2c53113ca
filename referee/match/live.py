"""Frames from whichever camera is chosen at the moment, on one unbroken clock."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from referee.errors import RefereeError
from referee.io.camera import Camera
from referee.io.frame import Frame
from referee.io.health import Trouble
from referee.match.match import Match


class LiveCamera:
    def __init__(self, match: Match, camera: Camera) -> None:
        """`camera` is the one that the match's settings name, already open."""
        self._match = match
        self._camera, self._source = camera, match.settings.camera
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
                self._match.set_status("camera_lost" if trouble else None, trouble.message if trouble else "")
            if frame is not None:
                yield replace(frame, t=round(frame.t + self._offset, 3)) if self._offset else frame

    def _switch(self) -> bool:
        wanted = self._match.settings.camera
        try:
            camera = Camera(wanted or 0)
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
